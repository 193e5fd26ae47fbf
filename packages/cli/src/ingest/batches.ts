import { maxMessageBytes, type PastMessage } from "@sumeru/core";

/** The rest of a request's limit is left for its other fields. */
const requestBytes = maxMessageBytes - 2 ** 16;
/** The house reads a request in one go, so most are far smaller than they may be. */
const usualBytes = 2 ** 20;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** The messages as requests that the house accepts. */
export function* batchesOf(messages: PastMessage[]): Generator<PastMessage[]> {
  let batch: PastMessage[] = [];
  let total = 0;
  for (let message of messages) {
    let bytes = bytesOf(message);
    for (let longest = requestBytes; bytes > requestBytes && longest > 100; longest /= 2) {
      message = shortened(message, Math.floor(longest));
      bytes = bytesOf(message);
    }
    if (batch.length > 0 && total + bytes > usualBytes) {
      yield batch;
      [batch, total] = [[], 0];
    }
    batch.push(message);
    total += bytes;
  }
  if (batch.length > 0) yield batch;
}

function shortened(message: PastMessage, longest: number): PastMessage {
  return JSON.parse(JSON.stringify(message), (_, value) =>
    typeof value === "string" && value.length > longest
      ? `${value.slice(0, longest).toWellFormed()}\n[The rest was too long to record.]`
      : value,
  );
}
