// The benchmark's stores. Each is made once, through the store's own API, and kept under .programs/.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { textTurn } from "@sumeru/core";
import { openStore } from "@sumeru/store";
import { scratch } from "@sumeru/test/house";
import { installOnce } from "@sumeru/test/programs";
import Database from "better-sqlite3";
import { execa } from "execa";
import { migrations } from "../../packages/store/src/database/migrations.ts";
import { indexVersion } from "../../packages/store/src/search/index-file.ts";
import { corpus } from "./corpus.ts";

const turnsPerSession = 40;
const yearMs = 365 * 24 * 3600_000;

/** The data directory that `fill` makes, with the facts that it gives. */
async function cached(name, fill) {
  const folder = await installOnce(
    `record-${name}-format-${migrations.length}-index-${indexVersion}`,
    async (folder) => {
      console.log(`  Making the store "${name}", once. It takes some minutes.`);
      const store = await openStore(join(folder, "data"));
      writeFileSync(join(folder, "facts.json"), JSON.stringify(await fill(store, folder)));
      // A search waits only so long for the index.
      while (!(await store.search({ q: "xyzzy", offset: 0, limit: 1 })).totalIsExact);
      await store.close();
    },
  );
  return { folder, dataDir: join(folder, "data"), ...JSON.parse(readFileSync(join(folder, "facts.json"), "utf8")) };
}

async function copyOf(store) {
  const dataDir = join(scratch(), "data");
  cpSync(store.dataDir, dataDir, { recursive: true });
  // Otherwise the server's first checkpoint would wait for the whole copy to reach the disk.
  await execa("sync", ["-f", dataDir]);
  return { ...store, dataDir };
}

const toolCall = (tool, input, output) => ({
  id: "1",
  tool,
  input,
  output,
  isError: false,
  durationMs: 9,
  exitCode: null,
});

function runOf(runId, turns) {
  const toolStarts = ({ toolCalls }) =>
    (toolCalls ?? []).map(({ id, tool, input }) => ({ event: "tool", runId, value: { id, tool, input } }));
  return [
    { event: "run", runId, value: { runId, origin: "message" } },
    ...turns.flatMap((value) => [...toolStarts(value), { event: "turn", runId, value }]),
    { event: "done", runId, value: { turnCount: turns.length - 1, tokens: null, durationMs: 1, costUsd: null } },
  ];
}

/** A message, two turns with a tool call, and an answer. */
function exchange({ prose, code, path, below, random }, isChinese, timestamp) {
  const turn = (role, sentences, toolCalls = null) => ({
    ...textTurn(role, prose(sentences, isChinese)),
    timestamp,
    toolCalls,
  });
  const output = () => code(Math.ceil(3 / (random() + 0.01) ** 0.7));
  return [
    turn("user", 1 + below(3)),
    turn("assistant", 1, [toolCall("Read", { file_path: path() }, output())]),
    turn("assistant", 1, [toolCall(below(20) ? "Bash" : "Task", { command: `npm test ${path()}` }, output())]),
    turn("assistant", 2 + below(8)),
  ];
}

const textOf = ({ content, toolCalls }) =>
  [content, ...(toolCalls ?? []).flatMap(({ input, output }) => [...Object.values(input), output])].join("\n");

/** A year of sessions, a third of them in Chinese, and beside them the same text in one plain FTS5 table. */
export const storeOfTurns = (turns) =>
  cached(`${turns}-turns`, async (store, folder) => {
    const plain = new Database(join(folder, "plain.db"));
    plain.exec("CREATE VIRTUAL TABLE turns USING fts5(text, content = ''); BEGIN");
    const insert = plain.prepare("INSERT INTO turns (text) VALUES (?)");
    const text = corpus(1);
    const sessions = turns / turnsPerSession;
    let textBytes = 0;

    async function addSession(number) {
      const timestamp = new Date(Date.UTC(2026, 0) + (yearMs * number) / sessions).toISOString();
      const runs = Array.from({ length: turnsPerSession / 4 }, () => exchange(text, number % 3 === 0, timestamp));
      for (const words of runs.flat().map(textOf)) {
        insert.run(words);
        textBytes += Buffer.byteLength(words);
      }
      const config = { cwd: `/work/project-${number % 100}` };
      const { id } = await store.createSession({ gateway: number % 5 ? "demo" : "other", config });
      await store.append(
        id,
        runs.flatMap((run, position) => runOf(`run_${id.slice(4, -1)}${position}`, run)),
      );
    }
    for (let first = 0; first < sessions; first += 50) {
      await Promise.all(Array.from({ length: 50 }, (_, step) => addSession(first + step)));
    }
    plain.exec("INSERT INTO turns (turns) VALUES ('optimize'); COMMIT").close();
    return { textBytes };
  }).then(copyOf);

/**
 * One session of a billion bytes of text, in tool outputs of 3 kB to 2 MB. It is used in place: after a copy of this
 * size, a virtual disk can stall every program's sync for 200 ms, even a minute later.
 */
export const storeOfHugeSession = () =>
  cached("one-gigabyte", async (store) => {
    const text = corpus(2);
    const pool = text.code(400_000);
    const { id } = await store.createSession({ gateway: "demo", config: {} });
    for (let [run, bytes] = [0, 0]; bytes < 1e9; run++) {
      const outputs = Array.from({ length: 20 }, () => {
        const [start, length] = [text.below(pool.length - 2e6), Math.floor(3000 / (text.random() + 0.0015))];
        bytes += length;
        return pool.slice(start, start + length);
      });
      const answers = outputs.map((output) => ({
        ...textTurn("assistant", ""),
        toolCalls: [toolCall("Read", {}, output)],
      }));
      await store.append(id, runOf(`run_${run}`, [textTurn("user", text.prose(2)), ...answers]));
    }
    return { id };
  });
