// A run's first turn, which is mostly the user's message. The turns between two of them may be many and large.
import type { Connection } from "../database/connection.ts";
import type { TurnKey } from "./contract.ts";

export const sessionKey = "(SELECT key FROM sessions WHERE id = @sessionId)";

const ofOpening = (column: string) => `(
  SELECT ${column} FROM events INDEXED BY log
  WHERE session = r.session AND id > r.first_event AND run_id = r.id AND name = 'turn' ORDER BY id LIMIT 1)`;

export const openingOf = (db: Connection, turn: TurnKey): number =>
  db.value<number | undefined>(
    `SELECT ${ofOpening("turn")} FROM events e CROSS JOIN runs r ON r.session = e.session AND r.id = e.run_id
    WHERE e.session = ${sessionKey} AND e.turn = @index`,
    turn,
  ) ?? turn.index;

export const latestMessages = (db: Connection, sessionId: string, count: number): string[] =>
  db.column(
    `SELECT json ->> 'content' FROM (
      SELECT * FROM runs WHERE session = ${sessionKey} AND origin = 'message' ORDER BY first_event DESC LIMIT @count
    ) r CROSS JOIN payloads p ON p.id = ${ofOpening("payload")} ORDER BY r.first_event DESC`,
    { sessionId, count },
  );
