import type { Secrets } from "../secrets.ts";

/** A shorter start of a secret is as likely to be ordinary text, and gives little away. */
const tellingLength = 8;

/** Text that arrives in chunks, masked as it comes. Reading its end costs no more than that end's length. */
export class GrowingText {
  readonly #chunks: string[] = [];
  #length = 0;
  #held = "";

  constructor(private readonly secrets: Secrets) {}

  add(chunk: string): void {
    const { safe, held } = this.secrets.maskSoFar(this.#held + chunk);
    // Half of a surrogate pair waits for its other half, since alone it is not text.
    const whole = held === "" && /[\ud800-\udbff]/.test(safe.slice(-1)) ? safe.length - 1 : safe.length;
    this.#held = safe.slice(whole) + held;
    this.#chunks.push(safe.slice(0, whole));
    this.#length += whole;
  }

  /** As `String.prototype.slice`, over what is safe to show so far. */
  slice(offset: number): string {
    let first = this.#chunks.length;
    let start = this.#length;
    while (start > offset) start -= this.#chunks[--first]?.length ?? start;
    return this.#chunks
      .slice(first)
      .join("")
      .slice(offset - start);
  }

  /** The whole text. If it was cut short in the middle of a secret, the start of that secret is masked too. */
  finish(cutShort: boolean): string {
    const end = cutShort && this.#held.length >= tellingLength ? "[secret]" : this.secrets.mask(this.#held);
    return this.slice(0) + end;
  }
}
