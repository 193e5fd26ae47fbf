// 100,000 messages to 1,000 sessions, each with a stream open throughout.
import { gateway } from "@sumeru/test/acp-script";
import { checkLevel, probed } from "../footprint.ts";
import { inParallel, open, send, watch } from "../load.ts";
import { fault, say } from "../report.ts";
import { Server } from "../server.ts";

const processes = 8;

export default async function messages({ dice, scaled }) {
  const streams = Math.min(1000, Math.max(processes, scaled(20_000)));
  const server = new Server({ demo: { adapter: "demo" }, acp: gateway({}, { spare: false }) }, probed);
  await server.start();
  const sessions = [];
  await inParallel(streams, async (index) => {
    const url = await open(server, index < processes ? "acp" : "demo");
    sessions[index] = { url, isDemo: index >= processes, lastId: 0, read: (await watch(url)).readAll() };
  });
  let sent = 0;
  async function sendTo(session) {
    const answer = `第 ${++sent} 条 ${"word ".repeat(dice.upTo(200))}end`;
    const content = session.isDemo ? `/tool ls\n/say ${answer}` : answer;
    if (dice.oneIn(20)) (await watch(session.url, session.lastId)).hangUp();
    const id = await send(session.url, content, answer, { "idempotency-key": `key-${sent}-${dice.below(1e9)}` });
    session.lastId = Math.max(session.lastId, id);
  }
  await inParallel(streams, (index) => sendTo(sessions[index]));
  await checkLevel(server, async () => {
    await inParallel(scaled(20_000), () => sendTo(sessions[dice.below(dice.oneIn(10) ? processes : streams)]));
    return `${sent} messages`;
  });
  const { events } = await server.verify();
  await server.stop();
  for (const { url, lastId, read } of sessions) {
    if ((await read) !== lastId) fault("an open stream missed its session's last events", url);
  }
  say(`${streams} streams got all ${events} events`);
}
