// What Sumeru adds to Claude Code, and what its long-lived process saves.
//
// The real Claude Code answers from an instant fake model, so all the time is the program's and Sumeru's. Three
// conversations take turns, in changing order, with the same flags and the same messages, so that their histories
// grow alike: one through Sumeru as SSE, one with a warm process driven directly, and one that starts
// `claude --print --resume` for each message. Each is timed from the message to its closing event or `result` line,
// so the last is not charged for its exit. The figures are medians. Memory is the server's own, without its agents.
import { randomUUID } from "node:crypto";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { claudeGateway } from "@sumeru/test/claude-code";
import { startFakeModel } from "@sumeru/test/fake-model";
import { scratch, startHouse } from "@sumeru/test/house";
import { check, driveDirectly } from "../peer/direct.ts";
import { median, memoryOf, report, timed } from "../report.ts";

const warmUps = 10;
const rounds = 60;
/** Work that one side does after its answer must not run into the next side's time. */
const pauseMs = 40;

export default async function claudeCode() {
  const model = await startFakeModel({ keepRequests: false });
  const house = await startHouse({ gateways: { claude: await claudeGateway(model, { cwd: scratch() }) } });
  await sleep(1000);
  report("Idle server, after its start", memoryOf(house.pid), "MiB", { atMost: 100 });

  const url = `${house.url}${await house.open("claude")}/messages`;
  const agent = new Agent({ keepAlive: true });
  async function throughSumeru(content) {
    const response = await new Promise((resolve, reject) => {
      const options = { method: "POST", agent, headers: { "content-type": "application/json" } };
      request(url, options, resolve).on("error", reject).end(JSON.stringify({ content }));
    });
    const events = await text(response);
    check(events.includes("event: done") ? events : null);
  }
  const warm = (await driveDirectly(model))(`--session-id=${randomUUID()}`);
  const startCold = await driveDirectly(model);
  const coldId = randomUUID();

  const sides = [
    { name: "through Sumeru", time: (content) => timed(() => throughSumeru(content)) },
    { name: "to a warm process, directly", time: (content) => timed(() => warm.send(content)) },
    {
      name: "to a process for each message",
      async time(content, round) {
        const start = performance.now();
        const cold = startCold(`${round ? "--resume" : "--session-id"}=${coldId}`);
        await cold.send(content);
        const elapsed = performance.now() - start;
        await cold.end();
        return elapsed;
      },
    },
  ].map((side) => ({ ...side, times: [] }));

  try {
    for (let round = 0; round < warmUps + rounds; round++) {
      // The two warm sides take turns at following the cold one, which leaves the processor's caches cold too.
      for (const index of round % 2 ? [0, 1, 2] : [1, 0, 2]) {
        sides[index].times.push(await sides[index].time(`Message ${round}`, round));
        await sleep(pauseMs);
      }
    }
  } finally {
    await warm.end();
    agent.destroy();
    model.close();
  }
  const medians = sides.map(({ times }) => median(times.slice(warmUps)));
  for (const [index, { name }] of sides.entries()) report(`A follow-up ${name}`, medians[index], "ms");
  const [sumeru, direct, cold] = medians;
  report("Faster than a process for each message", cold / sumeru, "times", { atLeast: 8 });
  report("Against a warm process", sumeru / direct, "times", { atMost: 1.3 });
  report(`Idle server, after ${warmUps + rounds} messages`, memoryOf(house.pid), "MiB", { atMost: 100 });
}
