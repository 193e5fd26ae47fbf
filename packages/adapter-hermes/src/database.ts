import { existsSync } from "node:fs";
import type { Tokens } from "@sumeru/core";
import Database from "better-sqlite3";
import type { MessageRow } from "./past-messages.ts";

/** A row of Hermes's `messages`. */
export interface Message {
  id: number;
  role: string;
  content: string | null;
  /** JSON, in the form of OpenAI's chat completions. */
  toolCalls: string | null;
  toolCallId: string | null;
  finishReason: string | null;
}

/** A row of Hermes's `async_delegations`: the subagents of one call. */
interface Delegation {
  id: string;
  /** JSON, or null while they work. */
  result: string | null;
}

interface Model {
  provider: string | null;
  name: string | null;
}

/** Subagents are counted too. */
interface Totals extends Tokens {
  /** Null if Hermes has no price for the model. */
  costUsd: number | null;
  /** It rises each time Hermes compacts the conversation. */
  archived: number;
  lastMessageId: number;
}

export const tokensBetween = (before: Tokens, after: Tokens): Tokens => ({
  input: after.input - before.input,
  output: after.output - before.output,
});

/** With `compression.in_place: false`, each compaction ends the session and goes on in a child. */
const chain = `WITH RECURSIVE chain AS (
  SELECT * FROM sessions WHERE id = @id
  UNION SELECT child.* FROM chain JOIN sessions child ON child.parent_session_id = chain.id
  WHERE chain.end_reason = 'compression' AND child.source = chain.source
), subagents AS (
  SELECT child.* FROM chain JOIN sessions child ON child.parent_session_id = chain.id WHERE child.source = 'subagent'
  UNION SELECT child.* FROM subagents JOIN sessions child ON child.parent_session_id = subagents.id
)`;
const inChain = "session_id IN (SELECT id FROM chain)";
const isArchived = "(compacted = 1 OR session_id IN (SELECT id FROM chain WHERE end_reason = 'compression'))";

/** One conversation in Hermes's state.db, which is only ever read. */
export class StoredConversation {
  private constructor(
    private readonly database: Database.Database,
    private readonly id: string,
  ) {}

  /** Null if the file does not hold it. */
  static open(file: string, id: string): StoredConversation | null {
    if (!existsSync(file)) return null;
    // Hermes keeps it in WAL mode, where a reader waits only while the file is being recovered.
    const database = new Database(file, { readonly: true, timeout: 1000 });
    try {
      if (database.prepare("SELECT 1 FROM sessions WHERE id = ?").get(id)) return new StoredConversation(database, id);
    } catch (error) {
      database.close();
      throw error;
    }
    database.close();
    return null;
  }

  /** Whether the conversation has gone on in a child session. Hermes would load only what came before. */
  hasMoved(): boolean {
    return this.#rows("SELECT 1 FROM chain WHERE end_reason = 'compression'").length > 0;
  }

  totals(): Totals {
    const [totals] = this.#rows<Totals>(`SELECT
      total(input_tokens + cache_read_tokens + cache_write_tokens) AS input,
      total(output_tokens) AS output,
      sum(iif(cost_status = 'unknown', NULL, estimated_cost_usd)) AS costUsd,
      (SELECT count(*) FROM messages WHERE ${inChain} AND ${isArchived}) AS archived,
      (SELECT coalesce(max(id), 0) FROM messages) AS lastMessageId
      FROM (SELECT * FROM chain UNION ALL SELECT * FROM subagents)`);
    return totals as Totals;
  }

  /** In order. Compaction writes the messages that it keeps a second time, and those copies of calls are left out. */
  messagesAfter(after: number): Message[] {
    return this.#rows<Message>(
      `SELECT id, role, content, tool_calls AS toolCalls, tool_call_id AS toolCallId, finish_reason AS finishReason
      FROM messages new WHERE +${inChain} AND id > @after AND (tool_calls IS NULL OR NOT EXISTS (
        SELECT 1 FROM messages WHERE ${inChain} AND ${isArchived} AND id < new.id
        AND tool_calls ->> '$[0].id' = new.tool_calls ->> '$[0].id'
      )) ORDER BY id`,
      { after },
    );
  }

  /** The rows of each subagent that has begun since that message, in the order in which they began. */
  subagentsAfter(after: number): MessageRow[][] {
    const query = `SELECT id FROM subagents WHERE (SELECT min(id) FROM messages WHERE session_id = subagents.id) > @after
      ORDER BY started_at`;
    const rowsOf = this.database.prepare<[string], MessageRow>(
      "SELECT * FROM messages WHERE session_id = ? ORDER BY id",
    );
    return this.#rows<{ id: string }>(query, { after }).map(({ id }) => rowsOf.all(id));
  }

  delegations(ids: string[]): Delegation[] {
    const query = `SELECT delegation_id AS id, result_json AS result FROM async_delegations
      WHERE delegation_id IN (SELECT value FROM json_each(?)) ORDER BY dispatched_at`;
    return this.database.prepare<[string], Delegation>(query).all(JSON.stringify(ids));
  }

  model(): Model | undefined {
    return this.#rows<Model>("SELECT model_config ->> '$.provider' AS provider, model AS name FROM chain")[0];
  }

  close(): void {
    this.database.close();
  }

  #rows<Row>(query: string, values = {}): Row[] {
    return this.database.prepare<object, Row>(`${chain} ${query}`).all({ id: this.id, ...values });
  }
}
