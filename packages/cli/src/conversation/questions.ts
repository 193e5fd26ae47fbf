import { type Answer, type EventValue, type SumeruClient, SumeruError } from "@sumeru/client";
import { CommandError } from "../exit-codes.ts";
import { confirm, hasKeyboard } from "../terminal/keyboard.ts";
import { stderr } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";
import { openQuestion, question } from "./event-printer.ts";

export type Policy = "ask" | Answer | "wait";

/** Answers one run's permission questions. */
export class Questions {
  /** The tools that were denied only because nobody could be asked. */
  readonly #unasked = new Set<string>();

  constructor(
    private readonly client: SumeruClient,
    private readonly sessionId: string,
    private readonly policy: Policy = "ask",
  ) {}

  /** `settled` aborts when somebody else has answered, or the run has ended. */
  async answer(asked: EventValue<"permission">, settled: AbortSignal): Promise<void> {
    const decision = settled.aborted ? null : await this.#decide(asked, settled);
    if (!decision) return;
    await this.client.answer(this.sessionId, asked.requestId, decision).catch((error: unknown) => {
      if (!(error instanceof SumeruError && error.code === "not_found")) throw error;
    });
  }

  /** A script must not take undone work for success. */
  assertAllAsked(): void {
    if (this.#unasked.size === 0) return;
    const cause = `The agent was denied ${[...this.#unasked].join(", ")}, since there is no terminal to ask on`;
    throw new CommandError(
      `${cause}, so that work was not done. Pass --permissions allow, deny or wait.`,
      "permission",
    );
  }

  async #decide(asked: EventValue<"permission">, settled: AbortSignal): Promise<Answer | null> {
    const { yellow } = stderr.style;
    if (this.policy === "allow" || this.policy === "deny") return this.policy;
    if (this.policy === "wait") {
      stderr.line(yellow(openQuestion(this.sessionId, asked)));
      return null;
    }
    stderr.line(yellow(question(asked)));
    if (!hasKeyboard()) {
      this.#unasked.add(oneLine(asked.tool));
      return "deny";
    }
    const allowed = await confirm("Allow?", settled);
    // At a prompt the terminal sends Ctrl-C as a key.
    if (allowed === "interrupt") process.emit("SIGINT");
    return typeof allowed === "string" ? null : allowed ? "allow" : "deny";
  }
}
