import { SumeruError } from "@sumeru/core";
import type { Importer } from "./bundles/transfer.ts";
import type { Connection } from "./database/connection.ts";
import { findNode } from "./log/payloads.ts";
import { findMove, findSession, isShared, listSessions } from "./log/sessions.ts";
import { usage } from "./log/usage.ts";
import { ask } from "./search/ask.ts";
import type { SharedStore } from "./store.ts";
import type { Thread } from "./threads/thread.ts";

/** Every way of finding something in the record, narrowed to some gateways. */
export function sharedStore(db: Connection, search: Thread, importer: Importer, gateways: string[]): SharedStore {
  const shared = JSON.stringify(gateways);
  const isHidden = (id: string): boolean =>
    Boolean(db.get(`SELECT 1 FROM sessions s WHERE id = @id AND NOT (${isShared})`, { id, shared }));
  const holdsNode = `SELECT 1 FROM payloads p JOIN events e ON e.payload = p.id JOIN sessions s ON s.key = e.session
    WHERE hash = @hash AND e.id <= s.last_event AND ${isShared}`;
  return {
    session: (id) => (isHidden(id) ? null : findSession(db, id)),
    move(id) {
      const move = findMove(db, id);
      return move && gateways.includes(move.gateway) ? move : null;
    },
    sessions: (gateway, page) => (gateways.includes(gateway) ? listSessions(db, gateway, page, "NOT captured") : []),
    node(hash) {
      const node = findNode(db, hash);
      return node?.name === "@ocas/schema" || db.get(holdsNode, { hash, shared }) ? node : null;
    },
    search: (query) => ask(db, search, { ...query, sharedGateways: gateways }),
    usage: (days) => usage(db, days).filter(({ gateway }) => gateways.includes(gateway)),
    importBundle: (bundle) =>
      importer(bundle, ({ id, gateway }) => {
        if (gateways.includes(gateway) && !isHidden(id)) return;
        const wayOut = "Import it on the node itself.";
        throw new SumeruError("forbidden", `This node takes only sessions of the gateways that it shares. ${wayOut}`);
      }),
  };
}
