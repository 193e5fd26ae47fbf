import type { Recalled, RecallMethod } from "@sumeru/core";
import type { RecallQuery, Scope, Store, TurnKey } from "@sumeru/store";
import type { Masker } from "./captured-messages.ts";
import type { MemorySettings } from "./config.ts";

export interface Surroundings {
  store: Store;
  settings: MemorySettings;
  /** Those that have memory on. */
  gateways: string[];
  secrets: Masker;
  logger: { warn(details: object, message: string): void };
  dataDir: string;
  /** Where running processes are noted. */
  ledger: string;
}

export interface Query extends Omit<RecallQuery, "meaning"> {
  method: RecallMethod;
  /** How long it may wait for the latest turns to become recallable, and again for a service. */
  patienceMs: number;
}

/** Where recall comes from. The record is the source for each, and has the last word on what may be recalled. */
export interface Backend {
  start(): void;
  /** The session has new turns. */
  notice(scope: Scope, sessionId: string): void;
  recall(scope: Scope, query: Query): Promise<Recalled[]>;
  /** The turns that a memory's id stands for, if it is one of the back end's own making. */
  turnsBehind?(id: string): TurnKey[] | undefined;
  stop(): Promise<void>;
}

/** Waits for work that goes on by itself, but no longer than this. Says whether it ended. */
export async function endsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  return Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
}
