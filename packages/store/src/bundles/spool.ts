import { type Connection, scratchDatabase } from "../database/connection.ts";

const chunkCharacters = 256 * 1024;

/** Text that is written now and read once later, in bounded memory: a tar entry needs its size before its bytes. */
export class Spool {
  /** Most texts are too short to need it. */
  #db: Connection | undefined;
  #pending = "";
  #bytes = 0;

  write(text: string): void {
    this.#pending += text;
    this.#bytes += Buffer.byteLength(text);
    if (this.#pending.length < chunkCharacters) return;
    this.#db ??= scratchDatabase("CREATE TABLE chunks (bytes BLOB)");
    this.#db.run("INSERT INTO chunks VALUES (?)", Buffer.from(this.#pending));
    this.#pending = "";
  }

  get bytes(): number {
    return this.#bytes;
  }

  *chunks(): Generator<Uint8Array> {
    if (this.#db) {
      for (const id of this.#db.column("SELECT rowid FROM chunks")) {
        yield this.#db.value<Buffer>("SELECT bytes FROM chunks WHERE rowid = ?", id);
      }
    }
    yield Buffer.from(this.#pending);
  }

  close(): void {
    this.#db?.close();
  }
}
