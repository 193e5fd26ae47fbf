import picocolors from "picocolors";
import { escaped } from "./safe-text.ts";
import { fit } from "./width.ts";

type Style = ReturnType<typeof picocolors.createColors>;

const eraseLine = "\r\x1b[K";
/** Stdout and stderr usually share one screen, so they share what is on its last line. */
const screen = { status: false, midLine: false };

/** Stdout or stderr. It writes what it is given: pass text from outside through safe-text.ts first. */
export class Output {
  #style: Style | undefined;

  constructor(private readonly name: "stdout" | "stderr") {}

  get isTerminal(): boolean {
    return process[this.name].isTTY === true;
  }

  /** Infinite for a file or a pipe, where nothing is cut to fit. */
  get columns(): number {
    return this.isTerminal ? process[this.name].columns || 80 : Number.POSITIVE_INFINITY;
  }

  get style(): Style {
    const { NO_COLOR, FORCE_COLOR } = process.env;
    this.#style ??= picocolors.createColors(!NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : this.#isCapable));
    return this.#style;
  }

  get #isCapable(): boolean {
    return this.isTerminal && process.env.TERM !== "dumb";
  }

  write(text: string): void {
    if (text === "") return;
    if (screen.status) process.stderr.write(eraseLine);
    screen.status = false;
    if (this.isTerminal) screen.midLine = !text.endsWith("\n");
    process[this.name].write(text);
  }

  /** Node keeps in memory what a pipe has no room for, and drops it on exit. */
  flushed(): Promise<unknown> {
    return new Promise((resolve) => process[this.name].write("", resolve));
  }

  /** Writes whole lines. On a screen they begin below any text that is still streaming. */
  line(text = ""): void {
    this.write(`${this.isTerminal && screen.midLine ? "\n" : ""}${text}\n`);
  }

  /** Ends streamed text with a newline, unless a line in between has done so. */
  endLine(): void {
    if (!this.isTerminal || screen.midLine) this.write("\n");
  }

  json(value: unknown): void {
    this.line(escaped(JSON.stringify(value, null, this.isTerminal ? 2 : undefined)));
  }

  jsonLine(value: unknown): void {
    this.line(escaped(JSON.stringify(value)));
  }
}

/** For answers. */
export const stdout = new Output("stdout");
/** For progress, notes and errors. */
export const stderr = new Output("stderr");

/** Shows one passing line on a terminal, which the next output erases. Null erases it now. */
export function showStatus(text: string | null): void {
  if (!stderr.isTerminal || process.env.TERM === "dumb" || screen.midLine || (text === null && !screen.status)) return;
  process.stderr.write(eraseLine + (text === null ? "" : stderr.style.dim(fit(text, stderr.columns - 1))));
  screen.status = text !== null;
}

/** A remark beside the answer. */
export function note(text: string): void {
  stderr.line(stderr.style.dim(text));
}
