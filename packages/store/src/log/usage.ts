// Only `append` counts usage, so a fork or an import adds none.
import type { ClosingEvent, Reply, Tokens } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";

const addTokens =
  "input_tokens = input_tokens + CAST(? AS INTEGER), output_tokens = output_tokens + CAST(? AS INTEGER)";
const addToRun = `UPDATE runs SET ${addTokens} WHERE session = ? AND id = ?`;
const addToSession = `UPDATE sessions SET ${addTokens}, cost_usd = coalesce(cost_usd + ?, cost_usd, ?) WHERE key = ?`;
const addToDay = `INSERT INTO usage SELECT ?, gateway, 1, CAST(? AS INTEGER), CAST(? AS INTEGER), ? FROM sessions
  WHERE key = ? ON CONFLICT DO UPDATE SET runs = runs + 1,
    input_tokens = input_tokens + excluded.input_tokens, output_tokens = output_tokens + excluded.output_tokens,
    cost_usd = coalesce(cost_usd + excluded.cost_usd, cost_usd, excluded.cost_usd)`;

export function countTurn(db: Connection, key: number, runId: string, { input, output }: Tokens): void {
  db.run(addToRun, input, output, key, runId);
}

/** A run counts what its summary says. One that has no summary counts its turns' tokens. */
export function countRun(db: Connection, key: number, closing: ClosingEvent): void {
  const summary = closing.event === "done" ? closing.value : null;
  const ofTurns = "SELECT input_tokens AS input, output_tokens AS output FROM runs WHERE session = ? AND id = ?";
  const { input = 0, output = 0 } = summary?.tokens
    ? { input: summary.tokens.in, output: summary.tokens.out }
    : (db.get<Tokens>(ofTurns, key, closing.runId) ?? {});
  const { costUsd = null } = closing.value;
  if (input || output || costUsd !== null) db.run(addToSession, input, output, costUsd, costUsd, key);
  db.run(addToDay, closing.at.slice(0, 10), input, output, costUsd, key);
}

/** The last `days` days, today included, oldest first. */
export function usage(db: Connection, days: number): Reply<"usage"> {
  return db
    .all<Omit<Reply<"usage">[number], "tokens"> & Tokens>(
      `SELECT day, gateway, runs, input_tokens AS input, output_tokens AS output, cost_usd AS costUsd
      FROM usage WHERE day > date('now', ?) ORDER BY day, gateway`,
      `-${days} days`,
    )
    .map(({ input, output, ...row }) => ({ ...row, tokens: { input, output } }));
}
