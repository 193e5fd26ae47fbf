// 100,000 sessions with a message each, of which half are left open, and then a restart on them.
import { checkLevel, footprintOf, probed } from "../footprint.ts";
import { inParallel, open, send } from "../load.ts";
import { fault, say } from "../report.ts";
import { Server } from "../server.ts";
import { ask, envelopeOf } from "../wire.ts";

export default async function sessions({ dice, scaled }) {
  // Few enough agents that even a short soak fills the pool.
  const server = new Server({ demo: { adapter: "demo", config: { maxProcesses: 64 } } }, probed);
  await server.start();
  const left = [];
  let count = 0;
  await checkLevel(server, async () => {
    await inParallel(scaled(20_000), async () => {
      const word = `word${count++}x`;
      const url = await open(server, "demo");
      await send(url, `/say ${word}`, word);
      if (dice.oneIn(2)) await envelopeOf(await ask("DELETE", url));
      else left.push({ url, word });
    });
    return `${count} sessions`;
  });
  await server.stop("SIGKILL");
  await timed("start", () => server.start());
  await footprintOf(server, "after the start");

  const { url, word } = dice.pick(left);
  await timed("message", () => send(url, "/recall", `Earlier you said: /say ${word}`));
  const found = await timed("search", () => server.house.get(`/sessions?q=${word}`));
  if (!url.endsWith(found.results[0]?.id)) fault("a search missed a turn that was sent", found);
  const page = await timed("last page", () => server.house.get(`/gateways/demo/sessions?offset=${count - 1}`));
  if (page.length !== 1) fault("the list has another number of sessions", { count, page });
  const { sessions } = await timed("verify", () => server.verify());
  if (sessions !== count) fault("the record has another number of sessions", { count, sessions });
  await server.stop();
}

async function timed(what, work) {
  const start = performance.now();
  const result = await work();
  say(`${what}: ${Math.round(performance.now() - start)} ms`);
  return result;
}
