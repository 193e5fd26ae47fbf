// A house that has been in use. At size 10 it has ten times the sessions, each long one ten times the turns, and each
// big output ten times the bytes: 1,500 sessions, 4,000 turns and 5 MB.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ProjectMemory, SumeruClient } from "@sumeru/client";
import { textTurn } from "@sumeru/core";
import { openStore } from "@sumeru/store";
import { basePath, scratch, startHouse } from "@sumeru/test/house";
import { gateway } from "../../test/support/acp-script.ts";
import { corpus } from "../record/corpus.ts";

/** Each is in one turn of the house, whatever its size. */
export const rare = { english: "marzipan", chinese: "鳳梨酥" };
export const fact = `The ${rare.english} cluster is drained on Thursdays, and ${rare.chinese} is its password hint.`;

/** A message, two turns of reasoning with three tool calls between them, and an answer in Markdown. */
function runOf(text, isChinese, outputOf = () => text.code(1 + text.below(12))) {
  const runId = `run_${text.below(2 ** 32)}_${text.below(2 ** 32)}`;
  const event = (name, value) => ({ event: name, runId, value });
  const said = (role, content, more) => event("turn", { ...textTurn(role, content), ...more });
  const working = (tools) => {
    const calls = tools.map((tool) => ({ id: `call_${text.below(2 ** 32)}`, tool, input: { path: text.path() } }));
    const toolCalls = calls.map((call) => ({
      ...call,
      output: outputOf(),
      isError: false,
      durationMs: 7,
      exitCode: 0,
    }));
    const more = { reasoning: text.prose(2, isChinese), toolCalls, tokens: { input: 4000, output: 80 } };
    return [...calls.map((call) => event("tool", call)), said("assistant", "", more)];
  };
  return [
    event("run", { runId, origin: "message" }),
    said("user", text.prose(2, isChinese)),
    ...working(["Grep", "Read"]),
    ...working(["Bash"]),
    said("assistant", `${text.prose(3, isChinese)}\n\n\`\`\`ts\n${text.code(3)}\n\`\`\``),
    event("done", { turnCount: 3, tokens: { in: 8000, out: 160 }, durationMs: 900, costUsd: 0.01 }),
  ];
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function fill(store, size, project, text) {
  async function add(runs, { cwd = project } = {}) {
    const { id } = await store.createSession({ gateway: "demo", config: { cwd }, project: cwd });
    await store.append(id, runs.flat());
    const { turns } = store.session(id);
    return { id, turns, messages: runs.map(([, { value }]) => value.content) };
  }
  async function saved(session) {
    const file = join(scratch(), "bundle.tar.gz");
    await pipeline((await store.exportSession(session.id, "bundle")).body, createWriteStream(file));
    return { ...session, file };
  }
  const talk = (runs, isChinese) => times(runs, (at) => runOf(text, isChinese ?? at % 2 === 0));

  const noted = talk(1);
  noted[0][1].value.content = fact;
  await add(noted);
  const elsewhere = (at) => (at % 3 ? `/work/project-${at % (10 * size)}` : project);
  await Promise.all(times(150 * size, (at) => add(talk(2, at % 2 === 0), { cwd: elsewhere(at) })));
  const pool = text.prose(100, true) + text.code(4000);
  const bigOutput = () => times(5 * size, () => pool.slice(text.below(1000)).slice(0, 100_000)).join("\n");
  const outputs = [bigOutput(), "ok", "ok"];
  return {
    sessions: 150 * size,
    long: await saved(await add(talk(100 * size))),
    chinese: await saved(await add(talk(25 * size, true))),
    big: await saved(await add([runOf(text, false, () => outputs.shift())])),
    short: await add(talk(3)),
  };
}

export async function openWorld(size) {
  const [dataDir, project, text] = [join(scratch(), "data"), scratch(), corpus(20_270_102 + size)];
  const store = await openStore(dataDir);
  const recorded = await fill(store, size, project, text).finally(() => store.close());
  const gateways = {
    demo: { adapter: "demo", memory: true },
    other: { adapter: "demo" },
    // `demo` reads the record itself, and so gets no handover.
    acp: gateway(),
    replay: { adapter: "replay", config: { bundle: recorded.chinese.file } },
  };
  const house = await startHouse({ gateways }, { dataDir });
  const client = new SumeruClient({ url: house.url });
  const memory = new ProjectMemory(client, project);
  // Building the indexes would otherwise compete with what is timed.
  const settle = async () => {
    while (!(await client.search({ q: "xyzzy" })).totalIsExact);
    await memory.recall("xyzzy");
  };
  await settle();
  const env = { HOME: house.home, PATH: basePath, SUMERU_URL: house.url };
  return { size, text, project, house, client, memory, env, settle, ...recorded };
}
