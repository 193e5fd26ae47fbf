import { isDeepStrictEqual } from "node:util";
import { SumeruError } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";
import { metaSchema, nodeTypes } from "../ocas/types.ts";
import type { Store } from "../store.ts";

export const putPayload = (db: Connection, json: string): number =>
  db.insert("INSERT INTO payloads (json) VALUES (?)", json);

/** Stores a node once, and gives its payload's id. */
export function putNode(db: Connection, hash: string, type: string, json: string): number {
  const added = db.run("INSERT OR IGNORE INTO payloads (hash, type, json) VALUES (?, ?, ?)", hash, type, json);
  if (added.changes > 0) return Number(added.lastInsertRowid);
  const known = db.get<{ id: number; type: string; json: string }>(
    "SELECT id, type, json FROM payloads WHERE hash = ?",
    hash,
  );
  const isSame = (other: string) => other === json || isDeepStrictEqual(JSON.parse(other), JSON.parse(json));
  if (known?.type === type && isSame(known.json)) return known.id;
  throw new SumeruError("record_error", `The record already holds other content under the hash ${hash}.`);
}

export function findNode(db: Connection, hash: string): ReturnType<Store["node"]> {
  const typeOf = (wanted?: string) => nodeTypes.find((type) => type.hash === wanted);
  const schema = typeOf(hash)?.schema;
  if (schema) return { name: "@ocas/schema", type: metaSchema, payload: schema };

  const row = db.get<{ type: string; json: string }>(
    `SELECT type, json FROM payloads p WHERE hash = ? AND EXISTS (
      SELECT 1 FROM events e JOIN sessions s ON s.key = e.session WHERE e.payload = p.id AND e.id <= s.last_event)`,
    hash,
  );
  const type = typeOf(row?.type);
  return row && type ? { name: type.schema.title, type: type.hash, payload: JSON.parse(row.json) } : null;
}
