// Each feature of a house, and how each interface asks for it:
// - http: calls it, and gives something truthy only if the reply is right
// - cli: the arguments, and a text that the output must hold
// - mcp: the tool, its input, and a text that the result must hold
// - console: the address, and a selector for what must be painted
// `before` is not timed, and what it gives is their second argument.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { claudeHistory } from "../hook/histories.ts";
import { flat, linear } from "./compare.ts";
import { fact, rare } from "./world.ts";

async function count(items, sizeOf = () => 1) {
  let total = 0;
  for await (const item of items) total += sizeOf(item);
  return total;
}
const bytesOf = async (download) => count((await download).body, ({ length }) => length);
const turn = (index) => `[aria-label="Turn ${index}"]`;
const middle = ({ long }) => long.turns / 2;
const logPage = (client, { id }, query) => client.call("GET", `/sessions/${id}/log`, { query });
const shapes = { long: "a long session", big: "a big output" };
const forShapes = (feature) => Object.entries(shapes).flatMap(([shape, words]) => feature(shape, words));

const reading = [
  {
    name: "latest sessions",
    grows: flat,
    http: async ({ client }) => (await client.search()).results.length === 50,
    cli: () => [["sessions"], "ses_"],
    console: () => ["/search", ".session-row"],
  },
  {
    name: "last page of a gateway's sessions",
    grows: linear,
    http: async ({ client, sessions }) => (await client.sessions("demo", { offset: sessions - 50 })).length === 50,
  },
  {
    name: "status and usage",
    grows: flat,
    http: async ({ client }) => (await client.gateways()).length && (await client.usage()),
    cli: () => [["status"], "demo"],
    console: () => ["/", ".home:has(.figures) .session-row"],
  },
  {
    name: "end of a long session",
    grows: flat,
    http: async ({ client, long }) => (await logPage(client, long, { limit: 50 })).events.length > 50,
    console: ({ long }) => [`/sessions/${long.id}`, turn(long.turns - 1)],
  },
  {
    name: "middle of a long session",
    grows: flat,
    http: async (world) => (await world.client.history(world.long.id, { offset: middle(world), limit: 50 })).turns[49],
    cli: (world) => [["show", world.long.id, "--from", `${middle(world)}`, "-n", "50"], `#${middle(world) + 49}`],
    mcp: (world) => ["read_session", { session: world.long.id, from: middle(world) }, `turn ${middle(world)}`],
    console: (world) => [`/sessions/${world.long.id}/turns/${middle(world)}`, turn(middle(world))],
  },
  ...forShapes((shape, words) => ({
    name: `all of ${words}`,
    grows: linear,
    http: async ({ client, [shape]: { id, turns } }) => (await count(client.turns(id))) === turns,
    cli: ({ [shape]: { id, turns } }) => [["show", "-v", id], `#${turns - 1}`],
    console: ({ [shape]: { id } }) => [`/sessions/${id}/timeline`, "progress[data-done=true]"],
  })),
  {
    name: "a page with a big output",
    grows: linear,
    http: async ({ client, big }) => (await logPage(client, big, { offset: 0, limit: 50 })).events.length,
    cli: ({ big }) => [["show", big.id], "#3"],
    mcp: ({ big }) => ["read_session", { session: big.id }, "Grep"],
    console: ({ big }) => [`/sessions/${big.id}/turns/1`, turn(1)],
  },
  {
    name: "stream of a long session",
    grows: linear,
    async http({ client, long }) {
      for await (const { value } of client.follow(long.id)) if (value.index === long.turns - 1) return true;
    },
  },
];

const queries = [
  ["a rare word", flat, rare.english],
  ["a rare Chinese word", flat, rare.chinese],
  ["a common word", linear, "error"],
  ["a common Chinese word", linear, "问题"],
  ["a phrase", linear, '"throw new Error"'],
  ["two letters", linear, "re"],
];
const searching = [
  ...queries.map(([words, grows, q]) => ({
    name: `search for ${words}`,
    grows,
    http: async ({ client }) => (await client.search({ q })).total,
    cli: () => [["search", q], "<<"],
    mcp: () => ["search", { query: q }, "<<"],
    console: () => [`/search?${new URLSearchParams({ q })}`, "mark"],
  })),
  ...forShapes((shape, words) => ({
    name: `search in ${words}`,
    grows: linear,
    http: async ({ client, [shape]: { id } }) => (await client.search({ q: "文件", session: id })).total,
    cli: ({ [shape]: { id } }) => [["search", "文件", "--session", id], "<<"],
  })),
  {
    name: "search by folder and tool",
    grows: linear,
    http: async ({ client, project }) => (await client.search({ folder: project, tool: "grep" })).total,
  },
];

const note = ({ text }) => `${text.prose(1, true)} ${randomUUID()}`;
const question = `When is the ${rare.english} cluster drained?`;
const remembering = [
  {
    name: "memory list",
    grows: linear,
    http: async ({ memory }) => (await memory.list()).results.length === 50,
    cli: () => [["memory", "list"], "ses_"],
    console: ({ project }) => [`/memory?${new URLSearchParams({ project })}`, ".memory-row"],
  },
  {
    name: "memory projects",
    grows: linear,
    http: async ({ client }) => (await client.call("GET", "/memory/projects")).length,
    cli: () => [["memory", "projects"], "project-1"],
  },
  ...[
    ["a fact", question, fact],
    ["common Chinese", "这个文件的测试有问题", "问题"],
  ].map(([words, q, expected]) => ({
    name: `recall of ${words}`,
    grows: linear,
    http: async ({ memory }) => JSON.stringify(await memory.recall(q)).includes(expected),
    cli: () => [["memory", "search", q], expected],
    mcp: () => ["recall", { query: q }, expected],
    console: ({ project }) => [`/memory?${new URLSearchParams({ project, q })}`, ".memory-row"],
  })),
  {
    name: "memory add",
    grows: flat,
    http: (world) => world.memory.add(note(world)),
    cli: (world) => [["memory", "add", note(world)], "ses_"],
  },
  {
    name: "memory forget",
    // It searches the project for repeats.
    grows: linear,
    before: (world) => world.memory.add(note(world)),
    http: async ({ memory }, { id }) => (await memory.forget([id])).forgotten.length === 1,
    cli: (_, { id }) => [["memory", "forget", "--json", id], id],
  },
  {
    name: "capture of a conversation",
    grows: linear,
    before: ({ text, size }) =>
      Array.from({ length: 100 * size }, (_, at) => ({
        role: at % 2 ? "assistant" : "user",
        content: text.prose(3, at % 4 < 2),
      })),
    async http({ client }, messages) {
      const json = { project: "captured", conversation: randomUUID(), messages };
      return (await client.call("POST", "/memory/capture", { json })).turns === messages.length;
    },
  },
  {
    name: "ingest of new conversations",
    grows: linear,
    async before(world) {
      world.claude ??= await claudeHistory(world.house.home, world.text);
      for (let at = 0; at < 5 * world.size; at++) world.claude.session("/work/ingested", 10);
    },
    cli: ({ size }) => [["ingest", "claude-code"], `in ${5 * size} sessions`],
  },
];

const continuing = [
  {
    name: "a message",
    grows: flat,
    before: ({ client }) => client.createSession("other"),
    http: async ({ client }, { id }) => (await client.ask(id, "/say 好的")).output === "好的",
    cli: (_, { id }) => [["send", "--session", id, "/say 好的"], "好的"],
  },
  {
    name: "fork of a long session",
    grows: linear,
    http: async ({ client, long }) => (await client.fork(long.id, { gateway: "other" })).turns === long.turns,
    cli: ({ long }) => [["fork", long.id, "--gateway", "other"], "ses_"],
  },
  {
    name: "handover of a long session",
    grows: flat,
    before: ({ client, long }) => client.fork(long.id, { gateway: "acp" }),
    http: async ({ client }, { id }) => (await client.ask(id, "/say 好的")).turns[0].role === "system",
    cli: (_, { id }) => [["send", "--json", "--session", id, "/say 好的"], '"system"'],
  },
  {
    name: "replay of a Chinese session",
    grows: linear,
    async http({ client, chinese }) {
      const { id } = await client.createSession("replay");
      for (const message of chinese.messages) await client.ask(id, message);
      return (await client.session(id)).turns === chinese.turns;
    },
    cli: ({ chinese }) => [["replay", chinese.file, "--speed", "1000000"], chinese.messages.at(-1)],
    console: ({ chinese }) => [`/sessions/${chinese.id}/replay`, turn(0)],
  },
];

const restore = ({ client }, { file }) => client.import(readFileSync(file));
const moving = [
  ...forShapes((shape, words) =>
    ["bundle", "markdown", "atif"].map((format) => ({
      name: `export of ${words} as ${format}`,
      grows: linear,
      http: ({ client, [shape]: { id } }) => bytesOf(client.export(id, { format })),
      cli: ({ [shape]: { id } }) => [["export", id, "--format", format, "-fo", "exported"], "exported"],
    })),
  ),
  ...Object.entries({ chinese: "a Chinese session", big: shapes.big }).flatMap(([shape, words]) => [
    {
      name: `purge of ${words}`,
      grows: linear,
      before: (world) => restore(world, world[shape]).then(world.settle),
      http: async ({ client, [shape]: { id } }) => (await client.purge(id)).keptBy.length === 0,
      cli: ({ [shape]: { id } }) => [["purge", "--yes", id], ""],
    },
    {
      name: `import of ${words}`,
      grows: linear,
      before: (world) => restore(world, world[shape]).then(({ id }) => world.client.purge(id)),
      http: async (world) => (await restore(world, world[shape])).turns === world[shape].turns,
      cli: ({ [shape]: { id, file } }) => [["import", file], id],
    },
  ]),
];

const keeping = [
  {
    name: "verify",
    grows: linear,
    http: async ({ client }) => (await client.verify()).ok,
    cli: () => [["verify"], ""],
  },
  {
    name: "backup",
    grows: linear,
    http: ({ client }) => bytesOf(client.backup()),
    cli: () => [["backup", "-f", "copy"], "copy"],
  },
  { name: "reindex", grows: linear, http: ({ client }) => client.reindex() },
];

/** Those that only read come first, so that they find the house as it was made. */
export const houseFeatures = { reading, searching, remembering, continuing, moving, keeping };
