import type { EventValue, StreamEvent, Summary, Turn } from "@sumeru/client";
import { dollars, duration, number } from "../terminal/format.ts";
import { type Output, stdout } from "../terminal/output.ts";
import { oneLine, SafePieces, safe } from "../terminal/safe-text.ts";
import { toolResult, toolStart, wholeInput } from "./tool-calls.ts";

export interface Printer {
  print(event: StreamEvent): void;
}

interface PrinterOptions {
  /** Where all but the agent's answer goes, or null to leave it out. */
  aside: Output | null;
  verbose?: boolean;
  /** The session is somebody else's to steer, so its open questions and failures are only shown. */
  onlooking?: { sessionId: string };
}

/** Shows events as a conversation. */
export class EventPrinter implements Printer {
  readonly #pieces = new SafePieces();
  #streaming: { kind: "text" | "reasoning"; output: Output; midLine: boolean } | null = null;
  #lastCall: string | null = null;

  constructor(private readonly options: PrinterOptions) {}

  print(event: StreamEvent): void {
    if (event.event === "delta") this.#stream(event.value);
    if (event.event === "delta" || event.event === "heartbeat") return;
    // Another run can be queued in the middle of a sentence.
    if (event.event !== "run") this.#endText();
    const { aside } = this.options;
    const text = aside && this.#describe(event, aside);
    if (text) aside.line(text);
  }

  #stream({ kind, text }: EventValue<"delta">): void {
    const output = kind === "text" ? stdout : this.options.verbose && this.options.aside;
    if (!output) return;
    if (this.#streaming?.kind !== kind) this.#endText();
    this.#streaming ??= { kind, output, midLine: false };
    this.#write(this.#pieces.next(text));
  }

  #write(text: string): void {
    if (!this.#streaming || text === "") return;
    const { kind, output } = this.#streaming;
    output.write(kind === "text" ? text : text.replace(/.+/g, (line) => output.style.dim(line)));
    this.#streaming.midLine = !text.endsWith("\n");
  }

  #endText(): void {
    this.#write(this.#pieces.end());
    if (this.#streaming?.midLine) this.#streaming.output.endLine();
    this.#streaming = null;
  }

  #describe({ event, value }: StreamEvent, output: Output): string | null {
    const { dim, red, yellow } = output.style;
    const { verbose = false, onlooking } = this.options;
    switch (event) {
      case "run":
        return value.origin === "agent" ? dim("The agent goes on by itself.") : null;
      case "queued":
        return dim(`Queued: ${oneLine(value.content)}`);
      case "turn":
        return this.#turn(value, output);
      case "tool":
        this.#lastCall = value.id;
        return toolStart(value, output, verbose);
      case "permission":
        if (value.decision) return dim(`  ${oneLine(value.tool)}: ${decisions[value.decision]}`);
        return onlooking ? yellow(openQuestion(onlooking.sessionId, value)) : null;
      case "retry":
        return yellow(`The model failed, and the agent tries again: ${oneLine(value.message)}`);
      case "done":
        return dim(summaryOf(value));
      case "suspend":
        return onlooking ? yellow(`Suspended after ${duration(value.elapsedMs)}.`) : null;
      case "error":
        return onlooking ? red(safe(`${value.error}: ${value.message}`)) : null;
      default:
        return null;
    }
  }

  #turn({ role, content, toolCalls }: Turn, output: Output): string {
    if (role === "user") return `\n${output.style.bold(safe(content).trimEnd().replace(/^/gm, "> "))}`;
    if (role === "system") return output.style.dim(safe(content));
    const calls = toolCalls ?? [];
    const named = calls.length > 1 || calls[0]?.id !== this.#lastCall;
    return calls.flatMap((call) => toolResult(call, output, this.options.verbose ?? false, named) ?? []).join("\n");
  }
}

export const jsonLines: Printer = { print: (event) => event.event === "heartbeat" || stdout.jsonLine(event) };

const decisions = { allow: "allowed", deny: "denied", cancelled: "no longer asked for" };

export function question({ tool, input }: EventValue<"permission">): string {
  return `The agent asks to use ${oneLine(tool)}:\n${wholeInput(input)}`;
}

export function openQuestion(sessionId: string, asked: EventValue<"permission">): string {
  return `${question(asked)}\nAnswer with: sumeru answer ${oneLine(`${sessionId} ${asked.requestId}`)} allow (or deny)`;
}

function summaryOf({ durationMs, tokens, costUsd }: Summary): string {
  const used = tokens && `${number(tokens.in)} tokens in, ${number(tokens.out)} out`;
  return [`Done in ${duration(durationMs)}`, used, costUsd !== null && dollars(costUsd)].filter(Boolean).join(" · ");
}

/** For those who watch a whole session, so all of it goes to stdout. */
export function onlooker(sessionId: string, { json, verbose }: { json?: boolean; verbose?: boolean }): Printer {
  return json ? jsonLines : new EventPrinter({ aside: stdout, verbose, onlooking: { sessionId } });
}
