import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Session, SumeruClient } from "@sumeru/client";
import { type HistoryItem, messageOf } from "@sumeru/core";
import { note } from "../terminal/output.ts";

interface Saved {
  versions: Record<string, string>;
  /** The session written last. A house that lacks it has other data by now, such as an older backup's. */
  witness?: Pick<Session, "id" | "turns">;
}

/** What one house has been given. It only saves reading: the house itself keeps out duplicates. */
export class Checkpoint {
  private constructor(
    private readonly file: string,
    private readonly saved: Saved,
  ) {}

  static async open(client: SumeruClient): Promise<Checkpoint> {
    const name = `ingest-${createHash("sha256").update(client.url).digest("hex").slice(0, 16)}.json`;
    const file = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sumeru", name);
    try {
      const { versions = {}, witness }: Saved = JSON.parse(readFileSync(file, "utf8"));
      const holds = witness && (await client.session(witness.id)).turns >= witness.turns;
      if (holds) return new Checkpoint(file, { versions, witness });
    } catch {
      // All is read again.
    }
    return new Checkpoint(file, { versions: {} });
  }

  has({ key, version }: HistoryItem): boolean {
    return this.saved.versions[key] === version;
  }

  add({ key, version }: HistoryItem): void {
    this.saved.versions[key] = version;
  }

  witness({ id, turns }: Session, wasWritten: boolean): void {
    if (wasWritten || !this.saved.witness) this.saved.witness = { id, turns };
  }

  save(): void {
    const draft = `${this.file}.${process.pid}`;
    try {
      mkdirSync(dirname(this.file), { recursive: true });
      writeFileSync(draft, JSON.stringify(this.saved), { mode: 0o600 });
      renameSync(draft, this.file);
    } catch (error) {
      note(`The next ingest will read all again: ${messageOf(error)}`);
    }
  }
}
