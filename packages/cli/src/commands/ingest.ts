import { existsSync, realpathSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { type History, type HistoryItem, messageOf, type PastConversation } from "@sumeru/core";
import { type ClientOptions, connect } from "../connection/connect.ts";
import { CommandError } from "../exit-codes.ts";
import { reportFailure } from "../failure.ts";
import { Checkpoint } from "../ingest/checkpoint.ts";
import { ingestItems, reportUnread, type Tally } from "../ingest/ingestion.ts";
import { counted, number } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { oneLine } from "../terminal/safe-text.ts";
import { printTable } from "../terminal/table.ts";

const histories = {
  "claude-code": () => import("@sumeru/adapter-claude-code/history"),
  hermes: () => import("@sumeru/adapter-hermes/history"),
} satisfies Record<string, () => Promise<{ default: History }>>;

type Agent = keyof typeof histories;
type Source = { agent: Agent; folder: string; items: HistoryItem[] };
type Filter = (conversation: PastConversation) => boolean;

interface IngestOptions extends ClientOptions {
  from?: string;
  folder?: string;
  dryRun?: boolean;
}

export default async function ingest(named: Agent | undefined, options: IngestOptions): Promise<void> {
  const agents = named ? [named] : (Object.keys(histories) as Agent[]);
  const sources = (await Promise.all(agents.map((agent) => sourceOf(agent, options)))).flat();
  if (options.from && !process.exitCode && sources.every(({ items }) => items.length === 0)) {
    const expected = "Name the folder that holds Claude Code's projects/ or Hermes's state.db.";
    throw new CommandError(`There is no history in ${options.from}. ${expected}`, "notFound");
  }
  const isWanted = filterFor(options.folder);
  if (options.dryRun) return preview(sources, isWanted, options);

  const client = connect(options);
  // A wrong URL or token is then one error, and not one for each transcript.
  await client.instance();
  const checkpoint = await Checkpoint.open(client);
  const reports = [];
  for (const { agent, folder, items } of sources) {
    const tally = await withProgress(
      agent,
      (progress) => ingestItems(agent, items, { client, checkpoint, progress, isWanted }),
      { total: items.length },
    ).finally(() => checkpoint.save());
    reports.push({ agent, folder, ...tally });
    if (!options.json)
      stdout.line(oneLine(`${agent}: ${items.length > 0 ? summary(tally) : `no history in ${folder}`}`));
  }
  if (options.json) stdout.json(reports);
}

/** One agent's damaged history does not hold up the other's. */
async function sourceOf(agent: Agent, { from, json }: IngestOptions): Promise<Source | []> {
  const history: History = (await histories[agent]()).default;
  const folder = from ? resolve(from) : history.folder(process.env as Record<string, string>);
  try {
    return { agent, folder, items: history.items(folder) };
  } catch (error) {
    process.exitCode = reportFailure(new CommandError(`Cannot read ${folder}: ${messageOf(error)}`), json);
    return [];
  }
}

function filterFor(folder: string | undefined): Filter {
  if (!folder) return () => true;
  const root = join(existsSync(folder) ? realpathSync(folder) : resolve(folder), sep);
  return ({ project }) => (project + sep).startsWith(root);
}

function summary({ sessions, turns, unchanged, purged, failed }: Tally): string {
  return [
    turns > 0 ? `added ${counted(turns, "turn")} in ${counted(sessions, "session")}` : "nothing new",
    unchanged > 0 && `${number(unchanged)} unchanged`,
    purged > 0 && `${number(purged)} purged before`,
    failed > 0 && `${number(failed)} failed`,
  ]
    .filter(Boolean)
    .join(", ");
}

const skipping = (item: HistoryItem) => (error: unknown) => {
  reportUnread(item, error);
  return [];
};

async function preview(sources: Source[], isWanted: Filter, { json }: IngestOptions): Promise<void> {
  const rows = new Map<string, { agent: Agent; folder: string; conversations: number; turns: number }>();
  for (const { agent, items } of sources) {
    for (const item of items) {
      for (const { project: folder, messages } of (await item.read().catch(skipping(item))).filter(isWanted)) {
        const row = rows.get(agent + folder) ?? { agent, folder, conversations: 0, turns: 0 };
        rows.set(agent + folder, { ...row, conversations: row.conversations + 1, turns: row.turns + messages.length });
      }
    }
  }
  if (json) return stdout.json([...rows.values()]);
  if (rows.size === 0) return note("There is no history.");
  printTable(
    [...rows.values()],
    [
      { title: "AGENT", cell: ({ agent }) => agent },
      { title: "FOLDER", cell: ({ folder }) => folder },
      { title: "CONVERSATIONS", cell: ({ conversations }) => number(conversations), align: "right" },
      { title: "TURNS", cell: ({ turns }) => number(turns), align: "right" },
    ],
  );
}
