import type { AcpSession } from "@sumeru/adapter-acp";
import type { Run } from "@sumeru/core";
import { wasCommand } from "./commands.ts";
import { type StoredConversation, tokensBetween } from "./database.ts";
import { lastProblem, retryReader } from "./log.ts";
import { Relay } from "./relay.ts";
import { StoredCalls } from "./stored-calls.ts";
import type { Subagents } from "./subagents.ts";
import { checkAnswered } from "./verdict.ts";

const logPollMs = 250;

interface Exchange {
  session: AcpSession;
  stored: StoredConversation;
  subagents: Subagents;
  run: Run;
}

/** Sends one message, and throws unless Hermes answers it. */
export async function prompt({ session, stored, subagents, run }: Exchange, content: string): Promise<void> {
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
      calls.read();
      if (wasCommand(content, calls.messages)) return;
      relay.finish();
      subagents.expect(calls.messages);
    });
    if (!wasCommand(content, calls.messages)) {
      checkAnswered(calls.messages, () => relay.take() || lastProblem(session.stderr()));
    }
  } catch (error) {
    // It was the next response that failed.
    if (relay.isComplete && !run.signal.aborted) relay.endTurn();
    throw error;
  } finally {
    relay.release();
  }
  relay.endTurn(tokensBetween(before, stored.totals()));
}
