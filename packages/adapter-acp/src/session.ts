import { setTimeout as sleep } from "node:timers/promises";
import type { AuthMethod } from "@agentclientprotocol/sdk";
import type { AgentSession, Run, SessionContext } from "@sumeru/core";
import { type Choice, choose } from "./choices.ts";
import type { AcpConfig } from "./config.ts";
import { connect } from "./connection.ts";
import { dialectOf } from "./dialect.ts";
import { explain, needsLogin } from "./failure.ts";
import { LateResults } from "./late-results.ts";
import { type Listener, RunListener } from "./listener.ts";
import { initialize, newSession, resumeSession } from "./opening.ts";
import { answer } from "./permission.ts";
import { type Conversation, cancel, prompt } from "./prompt.ts";
import { readState, type State } from "./state.ts";
import { isWork, Unprompted } from "./unprompted.ts";

/** Some agents go on replaying the history after they have answered `session/load`. This much silence ends it. */
const replayQuietMs = 100;

export interface AcpSession extends AgentSession {
  /** The agent's own id for the conversation. */
  sessionId: string;
  /** The model that the conversation had before the config's was set. */
  earlierModel: Choice | undefined;
  stderr(): string;
  /** Between two prompts of a run, gives it what the agent asks and says. `wait` is aborted if either ends. */
  attend<Result>(run: Run, wait: (signal: AbortSignal) => Promise<Result>): Promise<Result>;
}

export async function startSession(context: SessionContext<AcpConfig>): Promise<AcpSession> {
  const { config, launch, signal } = context;
  signal.throwIfAborted();
  const resumed = readState(context.state);
  let saved = context.state;
  let totalCostUsd = resumed?.costUsd;
  /** The part of that total which runs have been charged with. */
  let chargedUsd = totalCostUsd;
  let earlierModel: Choice | undefined;
  let logins: AuthMethod[] | undefined;
  let replayedCount = 0;
  /** Set by the first message. What comes before is a replay or a greeting, and no part of the conversation. */
  let begun: Conversation | undefined;
  let prompted: RunListener | undefined;
  let unprompted: Unprompted | undefined;
  const late = new LateResults((call) => listenerFor(true)?.lateResult(call));

  function listenerFor(startsWork: boolean): Listener | undefined {
    if (prompted || !begun) return prompted;
    if (unprompted && !unprompted.isOver) return unprompted;
    if (!startsWork) return undefined;
    const work = new Unprompted(begun.dialect, () => cancel(conversation));
    context.startRun((run) => work.record(run).finally(() => charge(run)));
    unprompted = work;
    return work;
  }

  const connection = connect(launch, config.command, {
    update({ sessionId, update }) {
      if (!begun && (isWork(update) || update.sessionUpdate === "user_message_chunk")) replayedCount++;
      if (sessionId !== begun?.sessionId) return;
      if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD") totalCostUsd = update.cost.amount;
      if (!late.takes(update)) listenerFor(isWork(update))?.update(update);
    },
    permission: async (...question) => listenerFor(true)?.permission(...question) ?? answer("cancelled", []),
  });

  async function open(): Promise<Conversation> {
    const hello = await initialize(connection);
    logins = hello.authMethods;
    const request = () =>
      resumed ? resumeSession(connection, hello, launch.cwd, resumed.sessionId) : newSession(connection, launch.cwd);
    const opened = await request().catch(async (error: unknown) => {
      if (!needsLogin(error) || !config.authMethod) throw error;
      await connection.agent.request("authenticate", { methodId: config.authMethod });
      return request();
    });
    earlierModel = await choose(connection, opened, "model", config.model);
    await choose(connection, opened, "mode", config.mode);
    for (let seen = -1; opened.replayed && seen !== replayedCount; await sleep(replayQuietMs)) seen = replayedCount;
    connection.closed.throwIfAborted();
    const { sessionId } = opened;
    return { connection, sessionId, dialect: dialectOf(hello.agentInfo?.name) };
  }

  const close = (): Promise<void> => connection.close();
  signal.addEventListener("abort", close);
  const conversation = await open()
    .catch(async (error: unknown) => {
      const cause = await explain(error, connection, logins);
      await close();
      throw cause;
    })
    .finally(() => signal.removeEventListener("abort", close));
  // Told at once, before the cause is known, so that no message is sent to an agent that has gone.
  connection.closed.addEventListener("abort", () => context.exited());
  void connection.ended.then((error) => unprompted?.end(error));

  function save(): void {
    const state = JSON.stringify({ sessionId: conversation.sessionId, costUsd: chargedUsd } satisfies State);
    if (state !== saved) context.saveState(state);
    saved = state;
  }

  function charge(run: Run): void {
    if (totalCostUsd === undefined) return;
    // A total that has fallen belongs to an agent that counts from each start.
    run.emit({ type: "cost", usd: totalCostUsd - (chargedUsd && chargedUsd <= totalCostUsd ? chargedUsd : 0) });
    chargedUsd = totalCostUsd;
    save();
  }

  async function listen<Result>(run: Run, work: (listener: RunListener) => Promise<Result>): Promise<Result> {
    begun = conversation;
    unprompted?.end();
    prompted = new RunListener(run, conversation.dialect);
    try {
      const result = await work(prompted);
      late.expect(prompted.responses.unfinished);
      return result;
    } catch (error) {
      throw await explain(error, connection, logins);
    } finally {
      prompted = undefined;
      charge(run);
    }
  }

  save();
  return {
    sessionId: conversation.sessionId,
    earlierModel,
    send: (content, run) =>
      listen(run, async (listener) => ({ tokens: await prompt(conversation, content, listener) })),
    attend: (run, wait) => listen(run, () => wait(AbortSignal.any([run.signal, connection.closed]))),
    close,
    stderr: connection.stderr,
    hasBackgroundWork: () => unprompted?.isOver === false,
  };
}
