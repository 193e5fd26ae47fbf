import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf, SetupError } from "@sumeru/core";
import { Connection, hasSqliteCode, privateFile } from "./connection.ts";
import { migrations } from "./migrations.ts";

/** "SMRU", in the database's header. */
const applicationId = 0x534d5255;

/** A checkpoint writes a page once however often it has changed, but messages wait behind its sync. */
const checkpointPages = 2000;

export const recordFile = (dataDir: string): string => join(dataDir, "record.db");

/** For a backup or an index in the making. Nothing in it outlives a start. */
export const scratchFolder = (dataDir: string): string => join(dataDir, "record.tmp");

interface OwnedRecord {
  db: Connection;
  /** The record is new or a restored backup, so what was derived from an earlier one is void. */
  isNewHere: boolean;
  release(): void;
}

/** Takes the data directory for this process, and opens its record for writing in the newest format. */
export function ownRecord(dataDir: string, steps = migrations): OwnedRecord {
  const opened: Connection[] = [];
  const open = (file: string) => {
    opened.unshift(new Connection(privateFile(file), { timeout: 0 }));
    return opened[0] as Connection;
  };
  const release = () => {
    for (const connection of opened) connection.close();
  };
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    // The operating system drops this lock however the process ends.
    open(join(dataDir, "lock")).raw.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    const db = open(recordFile(dataDir));
    const format = formatOf(db, steps.length);
    const isNewHere = db.value<string>("PRAGMA journal_mode") !== "wal";
    // A restored backup has whatever mode its download had.
    chmodSync(recordFile(dataDir), 0o600);
    db.raw.exec(`
      PRAGMA busy_timeout = 5000;
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA fullfsync = ON; -- On macOS, a plain fsync stops at the drive's cache.
      PRAGMA secure_delete = ON;
      PRAGMA temp_store = MEMORY;
      PRAGMA cache_size = -12000;
      PRAGMA wal_autocheckpoint = ${2 * checkpointPages}; -- A busy house has called checkpoint() well before.
      PRAGMA cache_spill = 8000; -- pages. What the journal holds must fit, to be done again on a full disk.
      PRAGMA journal_size_limit = ${4096 * 2 * checkpointPages}`);
    if (format < steps.length) migrate(db, steps, format);
    return { db, isNewHere, release };
  } catch (error) {
    release();
    throw cannotOpen(dataDir, error);
  }
}

export function cannotOpen(dataDir: string, error: unknown): SetupError {
  const cause = hasSqliteCode(error, "BUSY")
    ? "it is in use by another process. Stop that one, or choose another --data-dir"
    : messageOf(error);
  return new SetupError(`Cannot open the data directory ${dataDir}: ${cause}.`, { cause: error });
}

function formatOf(db: Connection, newest: number): number {
  const isEmpty = db.value("SELECT count(*) FROM sqlite_schema") === 0;
  if (!isEmpty && db.value("PRAGMA application_id") !== applicationId) {
    throw new Error("its record.db is another program's database");
  }
  const format = db.value("PRAGMA user_version");
  if (format > newest) {
    throw new Error(`its record has format ${format}, and this Sumeru reads up to format ${newest}. Upgrade Sumeru`);
  }
  return format;
}

function migrate(db: Connection, steps: string[], format: number): void {
  db.transaction(() => {
    for (const step of steps.slice(format)) db.raw.exec(step);
    db.raw.exec(`PRAGMA application_id = ${applicationId}; PRAGMA user_version = ${steps.length}`);
  });
}

/** A further connection to the record, for a worker. */
export function readRecord(dataDir: string): Connection {
  const db = new Connection(recordFile(dataDir), { readonly: true });
  // Each commit empties a reader's cache, so a large one would only take memory.
  db.raw.pragma("cache_size = -2000");
  return db;
}

/** It throws inside a transaction. */
export const isCheckpointDue = (db: Connection): boolean =>
  (db.get<{ log: number }>("PRAGMA wal_checkpoint(NOOP)")?.log ?? 0) >= checkpointPages;

/** For a worker: copies the WAL into the database, which would otherwise hold up the event loop in some commit. */
export function checkpoint(dataDir: string): void {
  const db = new Connection(recordFile(dataDir), { fileMustExist: true });
  try {
    db.raw.exec("PRAGMA checkpoint_fullfsync = ON; PRAGMA wal_checkpoint(PASSIVE)");
  } finally {
    db.close();
  }
}
