import type { Readable } from "node:stream";
import { lineSplitter } from "./lines.ts";

/** In characters. With more than this unread, the pipe is left to fill, which slows the writer. */
const maxUnread = 2 ** 20;
/** More reads than this in a millisecond are a flood. */
const floodReads = 8;

/** A pipe's lines, as one list for all that has come since the last. It ends with the pipe, and never throws. */
export function readOutput(pipe: Readable, onEndlessLine: () => void): AsyncGenerator<string[], void> {
  const split = lineSplitter(onEndlessLine);
  let unread: string[] = [];
  let size = 0;
  let isOver = false;
  let wake: (() => void) | undefined;

  function take(piece: string): void {
    for (const line of split(piece)) {
      unread.push(line);
      size += line.length;
    }
    if (size > maxUnread) pipe.pause();
    wake?.();
  }
  pipe.setEncoding("utf8").on("data", take);
  pipe.once("close", () => {
    isOver = true;
    take("\n");
  });
  gatherFloods(pipe);

  return (async function* () {
    while (unread.length > 0 || !isOver) {
      if (unread.length === 0) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      const lines = unread;
      if (size > maxUnread) pipe.resume();
      unread = [];
      size = 0;
      yield lines;
    }
  })();
}

/** Lets a flood gather for a millisecond at a time. Waking for each line would take a whole core, and slow the writer. */
function gatherFloods(pipe: Readable): void {
  let [reads, since] = [0, 0];
  pipe.on("data", () => {
    const now = performance.now();
    if (now - since > 1) [reads, since] = [0, now];
    if (++reads !== floodReads) return;
    pipe.pause();
    setTimeout(() => {
      // While it is paused, this passes on all that it holds as one piece.
      pipe.read();
      pipe.resume();
    }, 1);
  });
}
