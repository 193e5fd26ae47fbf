import { randomUUID } from "node:crypto";
import { closeSync, fdatasyncSync, fstatSync, ftruncateSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const chunkBytes = 256 * 1024;
/** This much needs no disk, which may be full. */
const heldCharacters = 2 * 2 ** 20;

/** Text that is written now and read once later, in bounded memory: a tar entry needs its size before its bytes. */
export class Spool {
  /** A file without a name. */
  #file: number | undefined;
  #pending = "";
  #bytes = 0;

  write(text: string): void {
    this.#pending += text;
    this.#bytes += Buffer.byteLength(text);
    if (this.#pending.length < (this.#file === undefined ? heldCharacters : chunkBytes)) return;
    this.#file ??= namelessFile();
    writeFileSync(this.#file, this.#pending);
    // Left to itself, the system would flush it all at once, and a message's own sync would wait behind that.
    fdatasyncSync(this.#file);
    this.#pending = "";
  }

  get bytes(): number {
    return this.#bytes;
  }

  *chunks(): Generator<Uint8Array> {
    const end = Buffer.from(this.#pending);
    for (let at = 0; this.#file !== undefined && at < this.#bytes - end.length; at += chunkBytes) {
      const chunk = Buffer.allocUnsafe(chunkBytes);
      yield chunk.subarray(0, readSync(this.#file, chunk, 0, chunkBytes, at));
    }
    yield end;
  }

  close(): void {
    if (this.#file === undefined) return;
    // Freeing it all at once can hold the disk up too.
    for (let size = fstatSync(this.#file).size - chunkBytes; size > 0; size -= chunkBytes)
      ftruncateSync(this.#file, size);
    closeSync(this.#file);
    this.#file = undefined;
  }
}

function namelessFile(): number {
  const path = join(tmpdir(), `sumeru-${randomUUID()}`);
  const file = openSync(path, "wx+", 0o600);
  rmSync(path);
  return file;
}
