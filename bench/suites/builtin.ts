// The built-in agent against opencode, and what its idle sessions cost.
//
// Both follow the same script from one instant fake model, so all the time is the agents' own. Each is a warm server,
// asked over HTTP for a whole result: Sumeru with its record, and `opencode serve` with titles and snapshots off. They
// take turns, in changing order, each in a folder of its own. A first answer is timed from the request for a new
// session. A loop is 20 responses with one tool call each, and then the answer. The figures are medians, and every
// tool's result is checked. Memory is the growth of a warm server's resident size over 200 sessions that have each
// read a file and answered: at once, and after 22 idle seconds.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { builtinGateway } from "@sumeru/test/builtin";
import { script, startFakeModel } from "@sumeru/test/fake-model";
import { basePath, scratch, startHouse } from "@sumeru/test/house";
import { opencodeEnv, opencodeProgram } from "@sumeru/test/opencode";
import { execa } from "execa";
import { median, memoryOf, report, timed } from "../report.ts";

const mark = "forty-two";
/** Work that one side does after its answer must not run into the other side's time. */
const pauseMs = 200;

function project() {
  const folder = scratch();
  writeFileSync(join(folder, "notes.txt"), `${mark}\n${"A line of the project's notes.\n".repeat(300)}`);
  return folder;
}

async function startSumeru(model) {
  const cwd = project();
  const house = await startHouse({ gateways: { builtin: builtinGateway(model, { cwd, permissions: "allow" }) } });
  return {
    pid: house.pid,
    read: { name: "read", input: { path: join(cwd, "notes.txt") } },
    async ask(content) {
      const path = `${await house.open("builtin")}/messages`;
      return (await house.call("POST", path, { content }, { accept: "application/json" })).value.output;
    },
  };
}

async function startOpencode(model) {
  const cwd = project();
  const env = { HOME: scratch(), PATH: basePath, ...opencodeEnv(model, { permission: "allow", snapshot: false }) };
  const options = { cwd, env, extendEnv: false, reject: false, stdin: "ignore" };
  const child = execa(await opencodeProgram(), ["serve", "--hostname", "127.0.0.1", "--port", "0"], options);
  let url = null;
  while (!url) url = /http:\S+/.exec(await once(child.stdout, "data", { signal: AbortSignal.timeout(60_000) }))?.[0];
  const post = async (path, body) => {
    const headers = { "content-type": "application/json" };
    return (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  return {
    pid: child.pid,
    read: { name: "read", input: { filePath: join(cwd, "notes.txt") } },
    async ask(text) {
      const { id } = await post("/session", {});
      const { parts } = await post(`/session/${id}/message`, { parts: [{ type: "text", text }] });
      return parts.findLast(({ type }) => type === "text")?.text;
    },
    stop: () => child.kill() && child,
  };
}

export default async function builtin() {
  let results = 0;
  const respond = ({ messages }) => {
    results = messages.filter(({ role, text }) => role === "tool" && text.includes(mark)).length;
  };
  const model = await startFakeModel({ keepRequests: false, respond });
  async function follow(side, steps) {
    const answer = await side.ask(script(...steps, "Done."));
    if (answer !== "Done." || results !== steps.length) throw new Error(`Got ${answer} after ${results} tool results`);
  }

  const ours = await startSumeru(model);
  const theirs = await startOpencode(model);
  async function compare(name, rounds, stepsFor) {
    const times = new Map([ours, theirs].map((side) => [side, []]));
    for (let round = -2; round < rounds; round++) {
      for (const side of round % 2 ? [ours, theirs] : [theirs, ours]) {
        const time = await timed(() => follow(side, stepsFor(side)));
        if (round >= 0) times.get(side).push(time);
        await sleep(pauseMs);
      }
    }
    const [our, their] = [...times.values()].map(median);
    report(`${name}: builtin`, our, "ms");
    report(`${name}: opencode`, their, "ms");
    report(`${name}: speed against opencode`, their / our, "×", { atLeast: 2 });
  }
  // Each call differs, since opencode stops at the third that is the same.
  const twenty = (step) => Array.from({ length: 20 }, (_, at) => step(at));
  try {
    await compare("First answer", 15, () => []);
    await compare("20 commands", 5, () => twenty((at) => ({ run: `echo ${mark} ${at}` })));
    await compare("20 reads", 5, ({ read }) =>
      twenty((at) => ({ call: { ...read, input: { ...read.input, limit: 500 + at } } })),
    );
  } finally {
    await theirs.stop();
  }

  const idle = await startSumeru(model);
  await follow(idle, [{ call: idle.read }]);
  const before = memoryOf(idle.pid);
  for (let count = 0; count < 200; count++) await follow(idle, [{ call: idle.read }]);
  report("The server after one session", before, "MiB", { atMost: 100 });
  report("200 sessions add, as the last one ends", memoryOf(idle.pid) - before, "MiB");
  await sleep(22_000);
  report("200 idle sessions add", memoryOf(idle.pid) - before, "MiB", { atMost: 50 });
  model.close();
}
