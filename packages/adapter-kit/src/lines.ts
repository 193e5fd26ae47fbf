import { type Readable, Transform } from "node:stream";

/** In UTF-16 code units. The largest message, echoed with every character escaped, still fits. */
export const maxLineLength = 64 * 2 ** 20;

/**
 * Turns decoded text into lists of lines, one list for each piece that completes any. Blank lines are dropped.
 * Node's readline will not do: it also splits at U+2028, which is legal inside a JSON string.
 */
export function splitLines(onEndlessLine: () => void, limit = maxLineLength): Transform {
  let open = "";
  let overrun = false;
  const batch = (lines: string[]): string[] | undefined => {
    const filled = lines.filter((line) => line.trim());
    return filled.length ? filled : undefined;
  };
  return new Transform({
    objectMode: true,
    transform(piece: string, _encoding, done) {
      if (overrun) return done();
      // Only the new piece is searched, so a long line costs linear time.
      const lines = piece.split("\n");
      lines[0] = open + lines[0];
      overrun = lines[0].length > limit;
      open = overrun ? "" : (lines.pop() ?? "");
      if (overrun) onEndlessLine();
      done(null, overrun ? undefined : batch(lines));
    },
    flush: (done) => done(null, batch([open])),
  });
}

/** More reads than this in a millisecond are a flood. */
const floodReads = 8;

/** Lets a flood gather for a millisecond at a time. Waking for each line would take a whole core, and slow the writer. */
export function gatherFloods(stream: Readable): void {
  let [reads, since] = [0, 0];
  stream.on("data", () => {
    const now = performance.now();
    if (now - since > 1) [reads, since] = [0, now];
    if (++reads !== floodReads) return;
    stream.pause();
    setTimeout(() => {
      // While it is paused, this passes on all that it holds as one piece.
      stream.read();
      stream.resume();
    }, 1);
  });
}
