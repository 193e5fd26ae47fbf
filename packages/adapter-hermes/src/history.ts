// Hermes's own history: the state.db of its home, and of each profile there.
import { existsSync, readdirSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type History, type HistoryItem, isAbandoned } from "@sumeru/core";
import Database from "better-sqlite3";
import { homeOf } from "./home.ts";
import { type MessageRow, pastMessages } from "./past-messages.ts";
import { parseJson } from "./tool-result.ts";

/** The project of the sessions that had no folder, such as a chat app's. No folder's recall sees them. */
const withoutFolder = "hermes";

interface SessionRow {
  id: string;
  source: string;
  parent_session_id: string | null;
  end_reason: string | null;
  model_config: string | null;
  cwd?: string | null;
  count: number;
  lastId: number | null;
  lastAt: number | null;
}

export default {
  folder: (env) => homeOf(["hermes", "--profile=default"], { cwd: process.cwd(), env, wrapper: [], ledger: "" }),
  items(folder) {
    const profiles = join(folder, "profiles");
    const homes = [folder, ...(existsSync(profiles) ? readdirSync(profiles) : []).map((name) => join(profiles, name))];
    return homes
      .map((home) => join(home, "state.db"))
      .filter(existsSync)
      .flatMap((file) => {
        try {
          return itemsIn(file);
        } catch (error) {
          // It is named when its turn comes, and the other profiles go on.
          return { key: file, version: "unreadable", read: () => Promise.reject(error) };
        }
      });
  },
} satisfies History;

function itemsIn(file: string): HistoryItem[] {
  const database = new Database(file, { readonly: true, timeout: 5000 });
  // Columns come and go with Hermes's versions, so few are named.
  const sessions = database
    .prepare<[], SessionRow>(
      `SELECT s.*, count(m.id) AS count, max(m.id) AS lastId, max(m.timestamp) AS lastAt
      FROM sessions s LEFT JOIN messages m ON m.session_id = s.id GROUP BY s.id ORDER BY s.started_at`,
    )
    .all();
  const rowsOf = database.prepare<[string], MessageRow>("SELECT * FROM messages WHERE session_id = ? ORDER BY id");
  const rows = (chain: SessionRow[] = []) => chain.flatMap(({ id }) => rowsOf.all(id));

  const chains = chainsOf(sessions);
  return [...new Set(chains.values())].map((chain) => {
    const [first] = chain;
    const hasEnded = chain.every(({ lastAt }) => isAbandoned((lastAt ?? 0) * 1000));
    const { cwd, _branched_from: source } = settingsOf(first);
    const project =
      [first.cwd, cwd].find((folder) => typeof folder === "string" && isAbsolute(folder)) ?? withoutFolder;
    return {
      key: `${file} ${first.id}`,
      version: [...chain.flatMap(({ count, lastId }) => [count, lastId]), hasEnded].join(" "),
      async read() {
        const messages = pastMessages(rows(chain), rows(chains.get(source ?? "")), hasEnded);
        return [{ project, conversation: first.id, messages }];
      },
    };
  });
}

const settingsOf = (session: SessionRow): { cwd?: string; _branched_from?: string; _delegate_from?: string } =>
  Object(parseJson(session.model_config ?? "{}"));

type Chain = [SessionRow, ...SessionRow[]];

/** Each session's conversation, which goes on in a child after a compaction. A subagent's is left out. */
function chainsOf(oldestFirst: SessionRow[]): Map<string, Chain> {
  const chains = new Map<string, Chain>();
  for (const session of oldestFirst) {
    const { _branched_from, _delegate_from } = settingsOf(session);
    if (_delegate_from || session.source === "subagent") continue;
    const chain = chains.get(session.parent_session_id ?? "");
    const parent = chain?.find(({ id }) => id === session.parent_session_id);
    const goesOn = chain && parent?.end_reason === "compression" && !_branched_from;
    if (goesOn) chain.push(session);
    chains.set(session.id, goesOn ? chain : [session]);
  }
  return chains;
}
