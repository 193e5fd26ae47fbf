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
import { mayBeCommand, refuseUnsafeCommand } from "./commands.ts";
import { StoredConversation } from "./database.ts";
import { homeOf } from "./home.ts";
import { lastProblem, retryReader } from "./log.ts";
import { Relay } from "./relay.ts";
import { StoredCalls } from "./stored-calls.ts";
import { checkAnswered } from "./verdict.ts";

const logPollMs = 250;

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
  return {
    ...session,
    async send(content, run) {
      refuseUnsafeCommand(content);
      const stored = StoredConversation.open(file, session.sessionId);
      if (!stored) {
        throw new SumeruError(
          "adapter_error",
          `Hermes's session is not in ${file}. Set HERMES_HOME in this gateway's env to the folder that Hermes uses.`,
        );
      }
      return await send(session, stored, content, run).finally(() => stored.close());
    },
  };
}

async function send(session: AcpSession, stored: StoredConversation, content: string, run: Run): Promise<RunResult> {
  const before = stored.totals();
  const calls = new StoredCalls(stored, before.lastMessageId);
  const relay = new Relay(run, calls);
  const newRetries = retryReader(session.stderr);
  const poll = setInterval(() => {
    for (const retry of newRetries()) relay.emit(retry);
  }, logPollMs);
  const relayed: Run = {
    signal: run.signal,
    askPermission: (request) => run.askPermission(request),
    emit: (event) => relay.emit(event),
  };
  try {
    await session.send(content, relayed).finally(() => {
      clearInterval(poll);
      relay.finish();
    });
    const isCommand = calls.messages.length === 0 && mayBeCommand(content);
    if (!isCommand) checkAnswered(calls.messages, () => relay.take() || lastProblem(session.stderr()));
  } catch (error) {
    // It was the next response that failed.
    if (relay.isComplete && !run.signal.aborted) relay.endTurn();
    throw error;
  } finally {
    relay.release();
    const { costUsd } = stored.totals();
    if (costUsd !== null) run.emit({ type: "cost", usd: costUsd - (before.costUsd ?? 0) });
  }
  const after = stored.totals();
  const tokens = { input: after.input - before.input, output: after.output - before.output };
  relay.endTurn(tokens);
  if (after.archived > before.archived) run.emit({ type: "note", text: "Hermes compacted its context." });
  return { tokens };
}
