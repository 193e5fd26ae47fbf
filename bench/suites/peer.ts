// Sumeru beside sandbox-agent 0.4.2, which puts the same agents behind HTTP but records nothing.
// `npm run bench -- peer PART` runs one part: start, burst or messages.
//
// start     A new session of the real Claude Code, up to its first answer from an instant fake model. All run the same
//           binary; the peer through claude-agent-acp, on Node 22. The targets are judged against the peer's faster
//           way, a new session in an adapter process that already runs. Claude Code by itself is the floor for any
//           server. Sessions come a second apart, which readies a spare.
// burst     A mock ACP agent writes 20,000 chunks, one by one. Sumeru is timed until its reader has the whole run,
//           which is on disk by then; the peer only until it answers the prompt. Then the chunks are made longer than
//           any socket buffer, and the reader stalls for two seconds.
// messages  The mock echoes short messages: 3,200 a round in 16 sessions at once, and then 200 a round in one. Three
//           rounds go first unmeasured, since the client, the agents and Sumeru are all compiled as they run.
//
// The sides take turns in changing order, with one client. The figures are medians, and every answer is checked.
import { setTimeout as sleep } from "node:timers/promises";
import { agentCommand, burstText, gateway, steps } from "@sumeru/test/acp-script";
import { claudeEnv, claudeGateway, claudeProgram } from "@sumeru/test/claude-code";
import { defaultAnswer, startFakeModel } from "@sumeru/test/fake-model";
import { scratch, startHouse } from "@sumeru/test/house";
import { npmProgram } from "@sumeru/test/programs";
import { driveDirectly } from "../peer/direct.ts";
import { startPeer } from "../peer/sandbox-agent.ts";
import { openInSumeru } from "../peer/sumeru.ts";
import { median, report, timed } from "../report.ts";

/** Each side's results, without the first `warmUps`. */
async function inTurns(sides, { warmUps, rounds }) {
  const results = sides.map(() => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const offset of sides.keys()) {
      const index = (round + offset) % sides.length;
      results[index].push(await sides[index]());
    }
  }
  return results.map((list) => list.slice(warmUps));
}

async function check(streamed, expected) {
  const text = await streamed();
  if (text !== expected) throw new Error(`The answer was ${JSON.stringify(text.slice(0, 200))}`);
}

async function start() {
  const model = await startFakeModel({ keepRequests: false });
  const cwd = scratch();
  const gateways = {
    spare: await claudeGateway(model, { cwd }),
    cold: await claudeGateway(model, { cwd, spare: false }),
  };
  const house = await startHouse({ gateways });
  const adapter = await npmProgram("@agentclientprotocol/claude-agent-acp@0.117.1", "claude-agent-acp");
  const env = { ...claudeEnv(model), CLAUDE_CODE_EXECUTABLE: await claudeProgram() };
  const peer = await startPeer([await npmProgram("node@22.24.0", "node"), adapter], env);

  const firstAnswer = (open) => async () => {
    const begun = performance.now();
    const session = await open();
    const streamed = await session.prompt("Hello");
    const elapsed = performance.now() - begun;
    await check(streamed, defaultAnswer);
    await session.close();
    await sleep(1000);
    return elapsed;
  };
  const startDirectly = await driveDirectly(model);
  const directly = (headStartMs) => async () => {
    const begun = performance.now();
    const claude = startDirectly();
    if (headStartMs) await sleep(headStartMs);
    const answering = await timed(() => claude.send("Hello"));
    const elapsed = headStartMs ? answering : performance.now() - begun;
    await claude.end();
    return elapsed;
  };
  try {
    const running = await peer.connect();
    const ways = {
      "Sumeru with a spare": firstAnswer(() => openInSumeru(house, "spare")),
      "Sumeru without": firstAnswer(() => openInSumeru(house, "cold")),
      "sandbox-agent, in a running adapter": firstAnswer(() => running.open(cwd)),
      "sandbox-agent, in a new adapter": firstAnswer(async () => (await peer.connect()).open(cwd)),
      "Claude Code alone, started beforehand": directly(1000),
      "Claude Code alone": directly(0),
    };
    const times = (await inTurns(Object.values(ways), { warmUps: 2, rounds: 9 })).map(median);
    for (const [index, way] of Object.keys(ways).entries()) report(`To a first answer: ${way}`, times[index], "ms");
    const [spare, cold, theirs] = times;
    report("A new session, faster with a spare", theirs / spare, "times", { atLeast: 6 });
    report("A new session, faster without", theirs / cold, "times", { atLeast: 2 });
  } finally {
    await Promise.all([peer.stop(), house.stop()]);
    model.close();
  }
}

/** Hands `measure` a way to open a session with the mock in each server. */
async function withMock(measure) {
  const house = await startHouse({ gateways: { mock: gateway() } });
  const peer = await startPeer(agentCommand());
  try {
    await measure([() => openInSumeru(house, "mock"), async () => (await peer.connect()).open(house.home)]);
  } finally {
    await Promise.all([peer.stop(), house.stop()]);
  }
}

async function burst(openers) {
  const sessions = await Promise.all(openers.map((open) => open()));
  const burstOf = (step, stallMs) => (session) => async () => {
    const begun = performance.now();
    const streamed = await session.prompt(steps(step), stallMs);
    const rate = (step.burst / (performance.now() - begun)) * 1000;
    const [text, whole] = [await streamed(), burstText(step)];
    if (text.length >= whole.length && text !== whole) throw new Error("The burst arrived changed");
    await sleep(100);
    return { rate, lost: 100 * (1 - text.length / whole.length) };
  };
  function reportLoss(name, [ours, theirs]) {
    report(`${name}: Sumeru, most lost`, Math.max(...ours.map(({ lost }) => lost)), "%", { atMost: 0 });
    report(`${name}: sandbox-agent, median lost`, median(theirs.map(({ lost }) => lost)), "%");
  }

  const results = await inTurns(sessions.map(burstOf({ burst: 20_000 })), { warmUps: 3, rounds: 15 });
  const [ours, theirs] = results.map((list) => median(list.map(({ rate }) => rate)));
  report("A burst of 20,000 chunks: Sumeru", ours, "chunks/s");
  report("A burst of 20,000 chunks: sandbox-agent", theirs, "chunks/s");
  report("A burst, against the peer's rate", ours / theirs, "times", { atLeast: 2 });
  reportLoss("A burst", results);
  const stalled = burstOf({ burst: 20_000, padding: "text ".repeat(100) }, 2000);
  reportLoss("A stalled reader", await inTurns(sessions.map(stalled), { warmUps: 0, rounds: 1 }));
}

async function messages(openers) {
  /** How many messages a second the sessions get through, and the median milliseconds of one. */
  const echo = (count) => (sessions) => async () => {
    const times = [];
    const begun = performance.now();
    const answers = await Promise.all(
      sessions.map(async (session, number) => {
        const streams = [];
        for (let sent = 0; sent < count; sent++) {
          const sentAt = performance.now();
          streams.push(await session.prompt(`Hello ${number}. `));
          times.push(performance.now() - sentAt);
        }
        return streams;
      }),
    );
    const rate = (1000 * times.length) / (performance.now() - begun);
    // The peer has one stream for all of a session's messages, and so one function.
    const textOf = async (streams) => (await Promise.all([...new Set(streams)].map((streamed) => streamed()))).join("");
    await Promise.all(
      answers.map((streams, number) => check(() => textOf(streams), `Hello ${number}. `.repeat(count))),
    );
    // What Sumeru still has to write and index must not run in the peer's time.
    await sleep(500);
    return { rate, p50: median(times) };
  };
  const groups = await Promise.all(openers.map((open) => Promise.all(Array.from({ length: 16 }, open))));
  const together = await inTurns(groups.map(echo(200)), { warmUps: 3, rounds: 11 });
  const alone = await inTurns(groups.map((sessions) => sessions.slice(0, 1)).map(echo(200)), { warmUps: 0, rounds: 3 });
  const [ours, theirs] = together.map((list) => median(list.map(({ rate }) => rate)));
  const [ourTrip, theirTrip] = alone.map((list) => median(list.map(({ p50 }) => p50)));
  report("A round trip to the mock: Sumeru, each on disk", ourTrip, "ms", { atMost: 2 });
  report("A round trip to the mock: sandbox-agent, none kept", theirTrip, "ms");
  report("Messages in 16 sessions: Sumeru, each on disk", ours, "a second");
  report("Messages in 16 sessions: sandbox-agent, none kept", theirs, "a second");
  report("Messages, against the peer's rate", ours / theirs, "times", { atLeast: 0.5 });
}

export default async function peer([only]) {
  const parts = { start, burst: () => withMock(burst), messages: () => withMock(messages) };
  if (only && !parts[only]) throw new Error(`There is no part ${only}. Choose from: ${Object.keys(parts).join(", ")}`);
  for (const part of only ? [parts[only]] : Object.values(parts)) await part();
}
