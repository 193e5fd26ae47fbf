import { isoTime, SetupError } from "@sumeru/core";
import pino, { type Logger } from "pino";

/** Lines gather for this long, so that a busy house makes one write for many. */
const gatherMs = 50;

/** JSON lines on stderr. A log that is full or unread drops lines, so that it never stops the house. */
export function createLogger(level = "info"): Logger {
  const levels = [...Object.keys(pino.levels.values), "silent"];
  if (!levels.includes(level)) throw new SetupError(`"${level}" is no log level. Choose from: ${levels.join(", ")}.`);
  const destination = pino.destination({ dest: 2, sync: false, maxLength: 4 * 1024 * 1024 });
  destination.on("error", () => undefined);
  let gathered = "";
  const flush = (): void => {
    if (gathered) destination.write(gathered);
    gathered = "";
  };
  // Ahead of the library's own listener, which writes out what it holds.
  process.prependListener("exit", flush);
  const write = (line: string): void => {
    if (!gathered) setTimeout(flush, gatherMs).unref();
    gathered += line;
  };
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, timestamp: () => `,"time":"${isoTime()}"`, formatters }, { write });
}
