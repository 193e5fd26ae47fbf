// Only `append` counts usage, so a fork or an import adds none.
import type { ClosingEvent, Reply, Tokens } from "@sumeru/core";
import type { Connection } from "../database/connection.ts";

const addTokens = `input_tokens = input_tokens + CAST(@input AS INTEGER),
  output_tokens = output_tokens + CAST(@output AS INTEGER)`;
const addCost = "cost_usd = coalesce(cost_usd + @costUsd, cost_usd, @costUsd)";

export function countTurn(db: Connection, key: number, runId: string, { input, output }: Tokens): void {
  db.run(`UPDATE runs SET ${addTokens} WHERE session = @key AND id = @runId`, { key, runId, input, output });
}

/** A run counts what its summary says. One that has no summary counts its turns' tokens. */
export function countRun(db: Connection, key: number, closing: ClosingEvent): void {
  const summary = closing.event === "done" ? closing.value : null;
  const ofTurns = "SELECT input_tokens AS input, output_tokens AS output FROM runs WHERE session = ? AND id = ?";
  const { input = 0, output = 0 } = summary?.tokens
    ? { input: summary.tokens.in, output: summary.tokens.out }
    : (db.get<Tokens>(ofTurns, key, closing.runId) ?? {});
  const values = { key, day: closing.at.slice(0, 10), input, output, costUsd: closing.value.costUsd };
  db.run(`UPDATE sessions SET ${addTokens}, ${addCost} WHERE key = @key`, values);
  db.run(
    `INSERT INTO usage SELECT @day, gateway, 1, CAST(@input AS INTEGER), CAST(@output AS INTEGER), @costUsd
    FROM sessions WHERE key = @key ON CONFLICT DO UPDATE SET runs = runs + 1, ${addTokens}, ${addCost}`,
    values,
  );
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
