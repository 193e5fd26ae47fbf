import type { Connection } from "../database/connection.ts";
import type { Commit } from "../writing/queue.ts";
import type { Stretch, StretchStore } from "./contract.ts";
import { openingOf, sessionKey } from "./openings.ts";
import { feedsMemory, scopeValues, sessionInScope, turnInScope } from "./scope.ts";

export function stretchStore(db: Connection, commit: Commit): StretchStore {
  return {
    openingOf: (turn) => openingOf(db, turn),
    owed: (service, gateways) =>
      db.all(
        `SELECT id AS sessionId, project FROM sessions s WHERE project IS NOT NULL AND ${feedsMemory} AND turns > coalesce(
          (SELECT max(next) FROM stretches WHERE session = s.key AND service = @service AND delivered), forked_at + 1, 0
        ) ORDER BY active_at`,
        { service, gateways: JSON.stringify(gateways) },
      ),
    find(service, sessionId, first) {
      const row = db.get<Stretch>(
        `SELECT first, next, delivered FROM stretches WHERE session = ${sessionKey} AND service = @service
        AND first = coalesce(@first, first) ORDER BY first DESC LIMIT 1`,
        { service, sessionId, first },
      );
      return row ? { ...row, sessionId, delivered: Boolean(row.delivered) } : null;
    },
    async save(service, stretch) {
      const sql =
        "REPLACE INTO stretches SELECT key, @service, @first, @next, @delivered FROM sessions WHERE id = @sessionId";
      await commit(() => db.run(sql, { ...stretch, service, delivered: Number(stretch.delivered) }));
    },
    isIntact(scope, { sessionId, first, next }) {
      const opening = openingOf(db, { sessionId, index: first });
      const memories = db.value(
        `SELECT count(*) FROM sessions s CROSS JOIN events e ON e.session = s.key
        WHERE s.id = @sessionId AND e.turn >= @opening AND e.turn < @next AND (e.turn = @opening OR e.turn >= @first)
        AND ${turnInScope}`,
        { sessionId, opening, first, next, ...scopeValues(scope) },
      );
      return memories === next - first + (opening < first ? 1 : 0);
    },
    wasSent: (turn) =>
      db.get(`SELECT 1 FROM stretches WHERE session = ${sessionKey} AND first <= @index AND next > @index`, turn) !==
      undefined,
    agents: (scope) =>
      db.column(
        `SELECT gateway FROM sessions s WHERE ${sessionInScope} GROUP BY gateway ORDER BY max(active_at) DESC`,
        scopeValues(scope),
      ),
  };
}
