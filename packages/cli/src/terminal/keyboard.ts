import { closeSync, openSync } from "node:fs";
import { createInterface, type Interface } from "node:readline";
import { ReadStream } from "node:tty";
import { showStatus, stderr } from "./output.ts";

const markPastes = { on: "\x1b[?2004h", off: "\x1b[?2004l" };

/** Whether a person can be asked. Stdin may be a pipe that brought the message, while they are still there. */
export function hasKeyboard(): boolean {
  try {
    if (stderr.isTerminal && !process.stdin.isTTY) closeSync(openSync("/dev/tty", "r"));
    return stderr.isTerminal;
  } catch {
    return false;
  }
}

interface Prompt {
  prompt: string;
  /** Earlier entries, the latest first. New ones are added to it. */
  history?: string[];
  /** Text to begin with. It is kept up to date, so that a prompt that is withdrawn can be put up again. */
  draft?: { text: string };
  signal?: AbortSignal;
}

export type Entry = { text: string } | "interrupt" | "end" | "withdrawn";

/** Reads one entry. A paste is one entry however many lines it has, and a line that ends in `\` goes on. */
export function readEntry({ prompt, history = [], draft, signal }: Prompt): Promise<Entry> {
  if (signal?.aborted) return Promise.resolve("withdrawn");
  const input = process.stdin.isTTY ? process.stdin : new ReadStream(openSync("/dev/tty", "r"));
  showStatus(null);
  const editor: Interface = createInterface({ input, output: process.stderr, prompt, history, historySize: 500 });
  const lines: string[] = [];
  let pasting = false;

  return new Promise((resolve) => {
    const withdraw = (): void => finish("withdrawn");
    const end = (): void => finish("end");
    const watchPastes = (_: string, key?: { name?: string }): void => {
      if (key?.name?.startsWith("paste-")) pasting = key.name === "paste-start";
    };
    const finish = (entry: Entry): void => {
      if (draft) draft.text = typeof entry === "string" ? [...lines, editor.line].join("\n") : "";
      signal?.removeEventListener("abort", withdraw);
      input.off("keypress", watchPastes);
      editor.off("close", end).close();
      if (input !== process.stdin) input.destroy();
      process.stderr.write(markPastes.off + (typeof entry === "string" ? "\n" : ""));
      resolve(entry);
    };
    let submission: NodeJS.Immediate | undefined;
    editor.on("line", (line) => {
      const goesOn = !pasting && line.endsWith("\\");
      lines.push(goesOn ? line.slice(0, -1) : line);
      editor.setPrompt("  ");
      clearImmediate(submission);
      if (pasting || goesOn) return editor.prompt();
      // Lines that arrive in one read are a paste too, from a terminal that does not mark them.
      submission = setImmediate(() => editor.line === "" && finish({ text: lines.join("\n") }));
    });
    editor.on("SIGINT", () => finish("interrupt")).on("close", end);
    input.on("keypress", watchPastes);
    signal?.addEventListener("abort", withdraw);
    process.stderr.write(markPastes.on);
    editor.prompt();
    pasting = true;
    if (draft?.text) editor.write(draft.text);
    pasting = false;
  });
}

/** Asks until the answer is yes or no, so that a message typed ahead is not taken for one. */
export async function confirm(question: string, signal?: AbortSignal): Promise<boolean | "interrupt" | "withdrawn"> {
  for (;;) {
    const entry = await readEntry({ prompt: `${stderr.style.bold(question)} [y/n] `, signal });
    if (typeof entry === "string") return entry === "end" ? false : entry;
    // NFKC, for the full-width letters of a Chinese input method.
    const answer = entry.text.normalize("NFKC").trim().toLowerCase();
    if (["y", "yes", "是"].includes(answer)) return true;
    if (["n", "no", "否"].includes(answer)) return false;
  }
}
