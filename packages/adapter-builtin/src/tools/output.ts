export const outputLimit = 50 * 1024;
const half = outputLimit / 2;
/** Room for the notes that a tool adds to output which it has already cut. */
const noteRoom = 1024;

/** Keeps the start and the end of any amount of output, since a command's verdict usually comes last. */
export class BoundedOutput {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #size = 0;

  add(chunk: Buffer): this {
    const room = half - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(room).subarray(-half)]).subarray(-half);
    this.#size += chunk.length;
    return this;
  }

  toString(): string {
    if (this.#size <= outputLimit) return Buffer.concat([this.#head, this.#tail]).toString();
    const note = `[Output cut at 50 KB: ${this.#size - outputLimit} bytes are left out here.]`;
    // Either cut may have split a character.
    return `${`${this.#head}`.replace(/\uFFFD$/, "")}\n${note}\n${`${this.#tail}`.replace(/^\uFFFD+/, "")}`;
  }
}

/** Bounds the output of a tool that does not do so itself. */
export function clip(output: string): string {
  return Buffer.byteLength(output) > outputLimit + noteRoom
    ? `${new BoundedOutput().add(Buffer.from(output))}`
    : output;
}
