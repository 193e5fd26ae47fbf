// The console in headless Chromium, without a GPU, against the built server on loopback.
//
// Sessions are written straight into a record: a question, four turns of reasoning and tools, and an answer in
// Markdown with code, over and over. Each figure comes from a new page.
// - Script: the bytes that crossed the wire, which the server gzips.
// - Opening: from navigation until the last turn has been painted. Medians, with the sessions taken in turn.
// - Scrolling: up from the end by 60 px a frame, through turns that must be fetched on the way.
// - Freezing: the longest gap between two ticks of a timer, from navigation on. Beside it is the most CPU time
//   that one task of the page took, which a busy machine does not stretch.
import { join } from "node:path";
import { textTurn } from "@sumeru/core";
import { openStore } from "@sumeru/store";
import { scratch, startHouse } from "@sumeru/test/house";
import { openBrowser } from "../console/page.ts";
import { median, percentile, report } from "../report.ts";

const rounds = 5;
const scrollFrames = 400;
const frozenMs = 200;

const prose = "The handler reads the session and 然后重定向到登录页, which **drops** the `next` parameter. ";
const answer = `## Cause\n\n${prose.repeat(4)}\n\n- ${prose}\n- ${prose}\n\n\`\`\`js\n${"const next = read(request, 'next');\n".repeat(8)}\`\`\``;
const logLine = "2027-01-31T09:00:00Z INFO request handled path=/api/orders status=200 ms=12\n";

function turnAt(index, output = logLine.repeat(20)) {
  if (index % 6 === 0) return textTurn("user", `Question ${index}. ${prose}`);
  if (index % 6 === 5) return textTurn("assistant", answer);
  const call = { id: `call_${index}`, tool: "Bash", input: { command: `cat log-${index}` }, output };
  const toolCalls = [{ ...call, isError: false, durationMs: 40, exitCode: 0 }];
  return {
    ...textTurn("assistant", prose),
    reasoning: prose.repeat(3),
    toolCalls,
    tokens: { input: 9000, output: 90 },
  };
}

async function record(store, turns) {
  const { id } = await store.createSession({ gateway: "demo", config: {} });
  const runId = "run_bench";
  const done = { turnCount: turns.length, tokens: null, durationMs: 0, costUsd: null };
  await store.append(id, [
    { event: "run", runId, value: { runId, origin: "message" } },
    ...turns.map((value) => ({ event: "turn", runId, value })),
    { event: "done", runId, value: done },
  ]);
  return id;
}

/** Runs in the page, before its own script. */
const probes = `
  window.longestGap = 0;
  let last = performance.now();
  setInterval(() => {
    longestGap = Math.max(longestGap, performance.now() - last);
    last = performance.now();
  }, 4);
  window.scrollUp = async (frames) => {
    const times = [];
    while (times.push(await new Promise(requestAnimationFrame)) <= frames) {
      document.querySelector(".transcript .scroller").scrollTop -= 60;
    }
    return times.slice(1).map((time, at) => time - times[at]);
  };`;

export default async function () {
  const dataDir = join(scratch(), "data");
  const store = await openStore(dataDir);
  const sizes = [100, 10_000, 100_000];
  const ids = {};
  for (const size of sizes) {
    ids[size] = await record(
      store,
      Array.from({ length: size }, (_, index) => turnAt(index)),
    );
  }
  const huge = await record(store, [turnAt(0), turnAt(1, logLine.repeat(10e6 / logLine.length))]);
  await store.close();
  const house = await startHouse(undefined, { dataDir });
  // Building the search index would otherwise compete with the browser.
  while (!(await house.get("/sessions?q=absent")).totalIsExact);

  const { browser, context, visit: visitUrl } = await openBrowser(probes);
  try {
    const visit = (address, ...rest) => visitUrl(`${house.url}/ui/#${address}`, ...rest);
    const turn = (index) => `[aria-label="Turn ${index}"]`;

    const script = `performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize / 1000, 0)`;
    const scriptOf = (page) => page.evaluate(script);
    report("script for the first view, gzipped", await visit("/", ".session-row", scriptOf), "KB", { atMost: 200 });
    report("with the highlighter", await visit(`/sessions/${ids[100]}`, ".hljs-keyword", scriptOf), "KB");

    const times = sizes.map(() => []);
    for (let round = 0; round < rounds; round++) {
      for (const [at, size] of sizes.entries()) times[at].push(await visit(`/sessions/${ids[size]}`, turn(size - 1)));
    }
    for (const [at, size] of sizes.entries())
      report(`open ${size.toLocaleString("en")} turns`, median(times[at]), "ms");
    report("10,000 turns against 100", median(times[1]) / median(times[0]), "×", { atMost: 2 });
    const long = `/sessions/${ids[10_000]}`;
    report("open turn 5,000 of 10,000 by its link", await visit(`${long}/turns/5000`, turn(5000)), "ms");
    report("open the timeline of 10,000 turns", await visit(`${long}/timeline`, "a.step"), "ms");
    report("open a search for a word in most turns", await visit("/search?q=handler", "mark"), "ms");

    await visit(long, ".hljs-keyword", async (page) => {
      const devtools = await context.newCDPSession(page);
      await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
      const cpuMs = async () =>
        (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value *
        1000;
      const before = await cpuMs();
      const gaps = await page.evaluate(`scrollUp(${scrollFrames})`);
      report("scroll 10,000 turns: main thread's CPU for a frame", ((await cpuMs()) - before) / scrollFrames, "ms");
      report("scroll 10,000 turns: time between frames, p95", percentile(gaps, 0.95), "ms", { atMost: 34 });
    });

    const reportFreeze = async (name, address, awaited, act) => {
      await browser.startTracing(undefined, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
      const gap = await visit(address, awaited, (page) => act(page).then(() => page.evaluate("longestGap")));
      const { traceEvents } = JSON.parse(await browser.stopTracing());
      const mains = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
      const longest = traceEvents.reduce((most, { tid, tdur = 0 }) => Math.max(most, mains.has(tid) ? tdur : 0), 0);
      report(`${name}: longest freeze`, gap, "ms", { atMost: frozenMs });
      report(`${name}: longest task's CPU`, longest / 1000, "ms");
    };
    await reportFreeze("open, unfold and page a 10 MB output", `/sessions/${huge}`, turn(1), async (page) => {
      await page.click(".tool > button");
      await page.click("text=Last");
      await page.waitForSelector("text=/Part (\\d+) of \\1$/");
    });
    const live = await house.open();
    await reportFreeze("10 MB of text arriving live", live.replace("/gateways/demo", ""), "textarea", async (page) => {
      await house.send(live, "/burst 800000");
      await page.waitForSelector(".note.facts");
    });
  } finally {
    await browser.close();
  }
}
