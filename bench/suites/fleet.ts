// Real houses on Debian's nats-server, all on this machine's loopback.
//
// Messages: one demo session is sent messages in turn directly and through another node, and each is timed to the end
// of its stream. The same is done for a long history, for which the way through NATS costs more.
// Trials: `sumeru scene run --fleet` is timed as a whole, first with one node and then with four, each of which runs
// two at once. The built-in agent runs one command in the sandbox, and then waits ten seconds for a fake model.
// The four share this machine's cores, so with a shorter wait their own work would set the pace.
// Many nodes: 50 join, each with one session. Then come the calls that involve them all, and what they cost when idle.
// `npm run bench -- fleet messages` runs one part: messages, trials or nodes.
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { builtinGateway } from "@sumeru/test/builtin";
import { script, startFakeModel } from "@sumeru/test/fake-model";
import { answerOf, basePath, cleanUp, scratch, sumeru } from "@sumeru/test/house";
import { startNats } from "@sumeru/test/nats";
import { execa } from "execa";
import { median, memoryOf, percentile, report, timed } from "../report.ts";

export default async function fleet([only]) {
  for (const [name, part] of Object.entries({ messages, trials, nodes })) {
    if (only && only !== name) continue;
    const nats = await startNats();
    try {
      await part(nats);
    } finally {
      await nats.stop();
      await cleanUp();
    }
  }
}

/** The times of each piece of work, taken in turn, after a tenth as many rounds to warm up. */
async function inTurn(rounds, ...works) {
  const times = works.map(() => []);
  for (let round = -Math.ceil(rounds / 10); round < rounds; round++) {
    for (const [at, work] of works.entries()) {
      const ms = await timed(work);
      if (round >= 0) times[at].push(ms);
    }
  }
  return times;
}

async function messages(nats) {
  const [front, owner] = await Promise.all([nats.node("front"), nats.node("owner")]);
  const bothWays = (rounds, work) =>
    inTurn(
      rounds,
      () => work(owner, ""),
      () => work(front, "/nodes/owner"),
    );

  const session = await owner.open();
  const [direct, remote] = await bothWays(600, async (house, at) =>
    answerOf(await house.send(at + session, "/say hi")),
  );
  report("a message, directly, p50", median(direct), "ms");
  report("a message through another node adds, p50", median(remote) - median(direct), "ms", { atMost: 5 });
  report("a message through another node adds, p95", percentile(remote, 0.95) - percentile(direct, 0.95), "ms");

  const long = await owner.open();
  for (let sent = 0; sent < 3; sent++) await owner.send(long, `/say ok\n${randomBytes(3_750_000).toString("base64")}`);
  const reads = await bothWays(7, async (house, at) =>
    (await house.request("GET", `${at}${long}/messages`)).arrayBuffer(),
  );
  report("a history of 15 MB, directly", median(reads[0]), "ms");
  report("a history of 15 MB through another node", median(reads[1]), "ms");
}

async function trials(nats) {
  const model = await startFakeModel({ keepRequests: false });
  const options = {
    config: { gateways: { agent: builtinGateway(model) } },
    fleet: { share: ["agent"], trials: true, lab: { parallel: 2, offline: true } },
  };
  const scene = scratch();
  const task = script({ run: "echo done > done.txt" }, { say: "Done.", delayMs: 10_000 });
  writeFileSync(
    join(scene, "scene.yaml"),
    JSON.stringify({ name: "wait", task, checks: [{ run: "test -s done.txt" }] }),
  );
  const { home } = await nats.node("n1", options);
  const run = (out) =>
    timed(async () => {
      const args = [sumeru, "scene", "run", scene, "--fleet", "--repeat", "16", "--json", "--out", out];
      const { stdout } = await execa(process.execPath, args, {
        cwd: home,
        env: { HOME: home, PATH: basePath },
        extendEnv: false,
      });
      if (JSON.parse(stdout).arms[0].passed !== 16) throw new Error(`Not every trial passed: ${stdout}`);
    });

  const one = await run("one");
  await Promise.all(["n2", "n3", "n4"].map((name) => nats.node(name, options)));
  const four = await run("four");
  model.close();
  report("16 trials on one node", one / 1000, "s");
  report("16 trials on four nodes", four / 1000, "s");
  report("four nodes are faster by", one / four, "×", { atLeast: 3.4 });
}

const cpuMsOf = (pid) => {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10;
};

async function nodes(nats) {
  const houses = [];
  while (houses.length < 50)
    houses.push(...(await Promise.all([0, 1].map((at) => nats.node(`n${houses.length + at}`)))));
  const [front] = houses;
  const memory = median(houses.map(({ pid }) => memoryOf(pid)));
  for (const house of houses) {
    await house.send(await house.open(), "/say 部署完成");
    await house.get("/sessions?q=部署");
  }
  const expecting = (wanted, get) => async () => {
    const found = await get();
    if (found !== wanted) throw new Error(`Expected ${wanted}, and got ${found}`);
  };
  const [listing, searching, placing] = await inTurn(
    20,
    expecting(50, async () => (await front.get("/nodes")).length),
    expecting(50, async () => (await front.get("/sessions?q=部署&scope=fleet")).total),
    expecting(201, async () => (await front.call("POST", "/fleet/gateways/demo/sessions")).status),
  );
  report("50 nodes: list them", median(listing), "ms");
  report("50 nodes: search them all", median(searching), "ms");
  report("50 nodes: open a session on the least loaded", median(placing), "ms");
  report("50 nodes: memory of one, as it joins", memory, "MiB");
  report("50 nodes: memory of NATS", memoryOf(nats.child.pid), "MiB");

  const before = cpuMsOf(nats.child.pid);
  await houses.pop().stop("SIGKILL");
  const dropping = await timed(async () => {
    await sleep(7000);
    while ((await front.get("/nodes")).length === 50) await sleep(500);
  });
  report("50 nodes: a killed one drops out in", dropping / 1000, "s", { atMost: 15 });
  report("50 nodes: NATS meanwhile takes, of one core", ((cpuMsOf(nats.child.pid) - before) / dropping) * 100, "%");
}
