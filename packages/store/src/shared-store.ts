import { SumeruError, type Tokens } from "@sumeru/core";
import type { Importer } from "./bundles/transfer.ts";
import type { Connection } from "./database/connection.ts";
import { findNode } from "./log/payloads.ts";
import { findMove, findSession, findTip, isShared, listSessions } from "./log/sessions.ts";
import { usage } from "./log/usage.ts";
import { ask } from "./search/ask.ts";
import type { SharedStore } from "./store.ts";
import type { Thread } from "./threads/thread.ts";

/** Usage is kept by a gateway's name, under which captured sessions count too. */
const capturedUsage = `SELECT date(e.at / 1000, 'unixepoch') AS day, gateway, count(*) AS runs,
    sum(r.input_tokens) AS input, sum(r.output_tokens) AS output
  FROM sessions s JOIN runs r ON r.session = s.key JOIN events e ON e.session = s.key AND e.id = r.closing_event
  WHERE s.id IS NOT NULL AND captured AND gateway IN (SELECT value FROM json_each(@shared)) GROUP BY day, gateway`;

/** Every way of finding something in the record, narrowed to some gateways. */
export function sharedStore(db: Connection, search: Thread, importer: Importer, gateways: string[]): SharedStore {
  const shared = JSON.stringify(gateways);
  const isHidden = (id: string): boolean =>
    Boolean(db.get(`SELECT 1 FROM sessions s WHERE id = @id AND NOT (${isShared})`, { id, shared }));
  const holdsNode = `SELECT 1 FROM payloads p JOIN events e ON e.payload = p.id JOIN sessions s ON s.key = e.session
    WHERE hash = @hash AND e.id <= s.last_event AND ${isShared}`;
  return {
    session: (id) => (isHidden(id) ? null : findSession(db, id)),
    tip: (id) => (isHidden(id) ? null : findTip(db, id)),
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
    usage(days) {
      const captured = db.all<{ day: string; gateway: string; runs: number } & Tokens>(capturedUsage, { shared });
      return usage(db, days).flatMap((row) => {
        const {
          runs = 0,
          input = 0,
          output = 0,
        } = captured.find(({ day, gateway }) => day === row.day && gateway === row.gateway) ?? {};
        const tokens = { input: row.tokens.input - input, output: row.tokens.output - output };
        return gateways.includes(row.gateway) && row.runs > runs ? { ...row, runs: row.runs - runs, tokens } : [];
      });
    },
    importBundle: (bundle) =>
      importer(bundle, ({ id, gateway }) => {
        if (gateways.includes(gateway) && !isHidden(id)) return;
        const wayOut = "Import it on the node itself.";
        throw new SumeruError("forbidden", `This node takes only sessions of the gateways that it shares. ${wayOut}`);
      }),
  };
}
