// Numbered notes of what the record has not committed yet, one line each: `CHECKSUM ID TEXT`. A note takes one write to
// put on disk, where the same change to the record takes a page of every table and index that it touches.
import { closeSync, existsSync, fdatasync, openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { checksum } from "../ocas/hash.ts";

/** The file is made whole and then written over, so that a write changes no size and needs no free room. */
export const journalBytes = 1024 * 1024;

export const journalFile = (dataDir: string): string => join(dataDir, "journal");

const sync = promisify(fdatasync);

export class Journal {
  #descriptor: number | undefined;
  #end = 0;

  constructor(
    private readonly file: string,
    private readonly isDurable: boolean,
  ) {}

  /** The notes from the file's start, as far as they are whole and follow each other. The rest is older, or torn. */
  read(): { id: number; text: string }[] {
    const notes: { id: number; text: string }[] = [];
    for (const line of existsSync(this.file) ? readFileSync(this.file, "utf8").split("\n") : []) {
      const [, sum, body = "", id = "", text = ""] = /^(\w+) ((\d+) (.*))$/s.exec(line) ?? [];
      if (sum !== checksum(body) || Number(id) !== (notes.at(-1)?.id ?? Number(id) - 1) + 1) break;
      notes.push({ id: Number(id), text });
    }
    return notes;
  }

  /** Lets the next note take the place of all those before it. */
  rewind(): void {
    this.#end = 0;
  }

  /** Resolves when the note is on disk, or to false if it has no room here. One call at a time. */
  async add(id: number, text: string): Promise<boolean> {
    const body = `${id} ${text}`;
    const line = Buffer.from(`${checksum(body)} ${body}\n`);
    if (this.#end + line.length > journalBytes) return false;
    this.#descriptor ??= await this.#open();
    if (writeSync(this.#descriptor, line, 0, line.length, this.#end) < line.length) return false;
    if (this.isDurable) await sync(this.#descriptor);
    this.#end += line.length;
    return true;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  remove(): void {
    this.close();
    rmSync(this.file, { force: true });
    this.#end = 0;
  }

  async #open(): Promise<number> {
    await writeFile(this.file, Buffer.alloc(journalBytes), { mode: 0o600 });
    for (const path of this.isDurable ? [this.file, dirname(this.file)] : []) {
      const handle = await open(path);
      await handle.sync().finally(() => handle.close());
    }
    return openSync(this.file, "r+");
  }
}
