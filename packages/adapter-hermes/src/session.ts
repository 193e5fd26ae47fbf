import { join } from "node:path";
import { type AcpConfig, type AcpSession, readState, startAcpSession } from "@sumeru/adapter-acp";
import {
  type AgentSession,
  CannotResume,
  type Run,
  type RunResult,
  type SessionContext,
  SumeruError,
} from "@sumeru/core";
import { refuseUnsafeCommand } from "./commands.ts";
import { StoredConversation, tokensBetween } from "./database.ts";
import { homeOf } from "./home.ts";
import { prompt } from "./prompt.ts";
import { refuseOtherProvider } from "./provider.ts";
import { Subagents } from "./subagents.ts";

export async function startSession(context: SessionContext<AcpConfig>): Promise<AgentSession> {
  const file = join(homeOf(context.config.command, context.launch), "state.db");
  const state = readState(context.state);
  if (state) {
    const stored = StoredConversation.open(file, state.sessionId);
    const canLoad = stored && !stored.hasMoved();
    stored?.close();
    if (!canLoad) throw new CannotResume("Hermes no longer has the conversation");
  }
  const session = await startAcpSession(context);

  async function withStored<Result>(use: (stored: StoredConversation) => Promise<Result>): Promise<Result> {
    const stored = StoredConversation.open(file, session.sessionId);
    if (stored) return await use(stored).finally(() => stored.close());
    throw new SumeruError(
      "adapter_error",
      `Hermes's session is not in ${file}. Set HERMES_HOME in this gateway's env to the folder that Hermes uses.`,
    );
  }

  const { model } = context.config;
  try {
    if (model) await withStored((stored) => refuseOtherProvider(session, stored, model));
  } catch (error) {
    await session.close();
    throw error;
  }
  return { ...session, send: (content, run) => withStored((stored) => send(session, stored, content, run)) };
}

async function send(session: AcpSession, stored: StoredConversation, content: string, run: Run): Promise<RunResult> {
  refuseUnsafeCommand(content);
  const before = stored.totals();
  const subagents = new Subagents(stored, run, before.lastMessageId);
  const exchange = { session, stored, subagents, run };
  try {
    await prompt(exchange, content);
    while (subagents.areAwaited) {
      const reports = await session.attend(run, (signal) => subagents.reports(signal));
      subagents.note();
      await prompt(exchange, reports);
    }
  } finally {
    // Nothing else stops them. The next message resumes the conversation.
    if (subagents.areAwaited) await session.close();
    subagents.note();
    const { costUsd } = stored.totals();
    if (costUsd !== null) run.emit({ type: "cost", usd: costUsd - (before.costUsd ?? 0) });
  }
  const after = stored.totals();
  if (after.archived > before.archived) run.emit({ type: "note", text: "Hermes compacted its context." });
  return { tokens: tokensBetween(before, after) };
}
