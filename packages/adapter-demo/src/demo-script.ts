import { randomUUID } from "node:crypto";
import { setImmediate as nextTick, setTimeout as sleep } from "node:timers/promises";
import { type Run, type RunResult, type SessionContext, SumeruError } from "@sumeru/core";
import type { DemoConfig } from "./demo.ts";

const stepPattern = /^\/(say|think|tool|broken|ask|sleep|burst|recall|fail|later)(?: ([^\r\n]*))?$/gm;
const quotedLength = 2000;
const mostChunks = 1_000_000;
const longestSleepMs = 24 * 3600_000;

/** Plays the message's steps in order. A message without any is answered with a notice and a quote. */
export async function play(
  message: string,
  run: Run,
  context: SessionContext<DemoConfig>,
  closed: AbortSignal,
): Promise<RunResult> {
  const performance = new Performance(run, context, closed);
  for (const [, step = "", argument = ""] of message.matchAll(stepPattern)) await performance.step(step, argument);
  if (!performance.hasAnswered) {
    const quoted = message.length > quotedLength ? `${message.slice(0, quotedLength).toWellFormed()}…` : message;
    const name = context.config.model ? `, playing ${context.config.model}` : "";
    await performance.step("say", `This is Sumeru's demo agent${name}, with no model behind it. You said: ${quoted}`);
  }
  return {};
}

class Performance {
  hasAnswered = false;
  #turns = 0;

  constructor(
    private readonly run: Run,
    private readonly context: SessionContext<DemoConfig>,
    private readonly closed: AbortSignal,
  ) {}

  async step(step: string, argument: string): Promise<void> {
    const { signal } = this.run;
    signal.throwIfAborted();
    if (this.#turns >= (this.context.config.maxTurns ?? Number.POSITIVE_INFINITY)) {
      throw new SumeruError("max_turns", `The demo agent stopped after ${this.#turns} turns. Raise maxTurns.`);
    }
    switch (step) {
      case "say":
        return this.#say("text", argument);
      case "think":
        return this.#say("reasoning", argument);
      case "tool":
      case "broken":
      case "ask":
        return this.#useTool(step, argument);
      case "sleep":
        return sleep(amount(argument, longestSleepMs), undefined, { signal });
      case "burst":
        return this.#burst(amount(argument, mostChunks));
      case "recall": {
        const earlier = [...this.context.getTurns()].slice(0, -1).filter(({ role }) => role === "user");
        return this.#say("text", `Earlier you said: ${earlier.map(({ content }) => content).join(" | ") || "nothing"}`);
      }
      case "later":
        return this.#speakLater(argument);
      default:
        throw new Error(argument || "The demo agent failed, as it was asked to.");
    }
  }

  async #say(type: "text" | "reasoning", text: string): Promise<void> {
    const { delayMs } = this.context.config;
    for (const word of delayMs > 0 ? text.split(/(?<= )/) : [text]) {
      this.run.emit({ type, text: word });
      if (delayMs > 0) await sleep(delayMs, undefined, { signal: this.run.signal });
    }
    this.hasAnswered ||= type === "text" && text !== "";
  }

  async #useTool(kind: "tool" | "broken" | "ask", text: string): Promise<void> {
    const call = { id: `demo_${randomUUID()}`, tool: "echo", input: { text } };
    this.run.emit({ type: "tool-start", ...call });
    const refused = kind === "ask" && (await this.run.askPermission(call)) !== "allow";
    const output = refused ? "Permission was not given." : text;
    this.run.emit({ type: "tool-update", id: call.id, output, isError: refused || kind === "broken" });
    this.run.emit({ type: "turn-end" });
    this.#turns++;
    this.hasAnswered = false;
  }

  async #burst(chunks: number): Promise<void> {
    for (let sent = 0; sent < chunks; sent++) {
      this.run.emit({ type: "text", text: `chunk ${sent} ` });
      this.hasAnswered = true;
      if (sent % 1000 === 999) await nextTick(undefined, { signal: this.run.signal });
    }
  }

  #speakLater(argument: string): void {
    const [delay = "", ...script] = argument.split(" ");
    const speak = (): void => this.context.startRun((run) => play(script.join(" "), run, this.context, this.closed));
    sleep(amount(delay, longestSleepMs), undefined, { signal: this.closed }).then(speak, () => undefined);
  }
}

function amount(text: string, most: number): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= most) return Number(text);
  throw new Error(`This step of the demo script needs a whole number up to ${most}, not "${text}".`);
}
