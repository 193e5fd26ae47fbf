import { type AgentSession, type Run, type RunResult, type SessionContext, SumeruError } from "@sumeru/core";
import type { Config } from "./config.ts";
import { diskOf } from "./disk/index.ts";
import { type Cut, noteOf, tighter } from "./history/cut.ts";
import { History } from "./history/history.ts";
import { withoutKeys } from "./key.ts";
import { ContextFull } from "./model/failure.ts";
import { Model } from "./model/model.ts";
import type { Reply } from "./model/reply.ts";
import { systemPrompt } from "./prompt/system-prompt.ts";
import type { Toolbox } from "./tools/toolbox.ts";

/** The loop: ask the model, run the tools that it calls, and ask again. */
export class BuiltinSession implements AgentSession {
  readonly #closed = new AbortController();
  #work: Promise<unknown> = Promise.resolve();
  /** Spares a follow-up the reading of the record, and costs an idle session nothing. */
  #history: WeakRef<History> | undefined;

  constructor(
    private readonly context: SessionContext<Config>,
    private readonly toolbox: Toolbox,
  ) {}

  /** The message itself is taken from the record, like all else that the model sees. */
  send(_content: string, run: Run): Promise<RunResult> {
    const signal = AbortSignal.any([run.signal, this.#closed.signal]);
    const work = this.#loop({ signal, emit: run.emit, askPermission: run.askPermission });
    this.#work = work.catch(() => {});
    return work;
  }

  async close(): Promise<void> {
    this.#closed.abort(new SumeruError("cancelled", "The agent was closed."));
    await this.#work;
  }

  async #loop(run: Run): Promise<RunResult> {
    const { config, getTurns, recorded } = this.context;
    const history = this.#history?.deref() ?? new History();
    await history.catchUp(getTurns);
    this.#history = new WeakRef(history);

    const launch = { ...this.context.launch, env: withoutKeys(config, this.context.launch.env) };
    const disk = diskOf(launch, run.signal);
    const { system, skillFolders } = await systemPrompt(launch, disk, history.firstDay);
    const model = new Model(config, this.context.launch.env, run, system, this.toolbox.definitions);

    for (let turn = 0; turn < config.maxTurns; turn++) {
      const { calls, tokens, hasText } = await this.#ask(model, history, run);
      if (turn === 0 && !hasText && calls.length === 0) {
        throw new SumeruError("adapter_error", "The model gave an empty answer. Try again.");
      }
      for (const call of calls) await this.toolbox.run(call, run, { launch, disk, skillFolders });
      run.emit({ type: "turn-end", tokens });
      if (calls.length === 0) return {};
      // The turn is read back as the record has it, masked, so the model sees now what it will see after a resume.
      await recorded();
      await history.catchUp(getTurns);
    }
    const wayOut = "Send another message to go on, or raise maxTurns.";
    throw new SumeruError("max_turns", `The agent was not done after ${config.maxTurns} turns. ${wayOut}`);
  }

  /** Leaves out more and more until the request fits. Only a cut that helped is recorded, and so lasts. */
  async #ask(model: Model, history: History, run: Run): Promise<Reply> {
    const cutMore = (cut: Cut) => tighter(cut, history.turns, (tried) => history.size(tried));
    const contextTokens = await model.contextTokens();
    let { cut } = history;
    while (contextTokens && history.tokens(cut, model.fixedBytes) > 0.8 * contextTokens) {
      const next = cutMore(cut);
      if (!next) break;
      cut = next;
    }
    for (;;) {
      try {
        const reply = await model.ask(history.messages(cut));
        if (cut !== history.cut) run.emit({ type: "note", text: noteOf(cut) });
        return reply;
      } catch (error) {
        const next = error instanceof ContextFull && cutMore(cut);
        if (!next) throw error;
        cut = next;
      }
    }
  }
}
