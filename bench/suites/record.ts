// The record at 1,000,000 turns and a tenth of that, through the built server's HTTP API.
// - Search: each query is timed once, after other queries have started the search thread, for a page of 50 results.
//   Plain FTS5 is one merged table of the same text, asked in this process for 50 row ids by `ORDER BY bm25`, with no
//   snippets or sessions. The two sides alternate.
// - Ranking: the top ten sessions against those of the same score over every match.
// - Streams: demo messages go a millisecond apart while searches and exports run. The figure is the slowest round trip,
//   less the median of those before. curl saves the export in memory, so that the disk is not kept busy by its caller.
//   A bare sync of one byte is timed alongside, to tell a stall of the disk from one of the server. It is not subtracted.
// - Memory: the server's peak while one session of 1 GB is exported, and another's while it is imported.
//   The second's peak includes the first ten seconds of indexing after the import.
// The first run makes the stores, which takes far longer than measuring. `-- record search` or `huge` runs one half.
import { createReadStream, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startHouse } from "@sumeru/test/house";
import Database from "better-sqlite3";
import { execa } from "execa";
import { Connection } from "../../packages/store/src/database/connection.ts";
import { search } from "../../packages/store/src/search/search.ts";
import { openInSumeru } from "../peer/sumeru.ts";
import { watchDisk } from "../record/bare-sync.ts";
import { englishWords } from "../record/corpus.ts";
import { otherQueries, targetQueries } from "../record/queries.ts";
import { storeOfHugeSession, storeOfTurns } from "../record/stores.ts";
import { median, memoryOf, percentile, report, timed } from "../report.ts";

export default async function record([half]) {
  // The export goes first, while no large copy has unsettled the disk.
  const bundle = half !== "search" && (await measureExport());
  if (half !== "huge") {
    const [small, large] = [await measureStore(100_000), await measureStore(1_000_000)];
    for (const [name, ms] of Object.entries(large)) {
      report(`${name}, at ten times the turns`, ms / small[name], "×", { atMost: 2 });
    }
  }
  if (bundle) await measureImport(bundle);
}

async function ask(house, query) {
  const { status, value } = await house.call("GET", `/sessions?${new URLSearchParams(query)}`);
  if (status !== 200) throw new Error(JSON.stringify(value));
  return value;
}

async function timesOf(items, work) {
  const times = [];
  for (const item of items) times.push(await timed(() => work(item)));
  return times;
}

async function measureStore(turns) {
  const { dataDir, folder, textBytes } = await storeOfTurns(turns);
  console.log(`  ${turns.toLocaleString("en")} turns, ${Math.round(textBytes / 1e6)} MB of text`);
  for (const file of readdirSync(dataDir).filter((name) => name.endsWith(".db"))) {
    report(`${file} for each byte of text`, statSync(join(dataDir, file)).size / textBytes, "bytes");
  }
  const starts = [];
  let house = await startHouse(undefined, { dataDir });
  while (starts.length < 5) {
    await house.stop();
    starts.push(await timed(async () => (house = await startHouse(undefined, { dataDir }))));
  }
  const [{ id }] = await house.get("/gateways/demo/sessions?offset=1000&limit=1");
  const reading = async (path) => median(await timesOf(Array(200).fill(path), house.get));
  const flat = {
    Start: median(starts),
    "A gateway's sessions": await reading("/gateways/demo/sessions"),
    "The latest sessions": await reading("/sessions"),
    "A page of history": await reading(`/sessions/${id}/messages`),
  };
  for (const [name, ms] of Object.entries(flat)) report(name, ms, "ms");

  await measureSearch(house, folder);
  await measureRanking(house);
  await measureStreams(house, "searches", () =>
    timesOf(Object.values(targetQueries).flat(), (query) => ask(house, query)),
  );
  report("Purge of one session", await timed(() => house.call("DELETE", `/sessions/${id}?purge=true`)), "ms");
  await house.stop();
  return flat;
}

async function measureSearch(house, folder) {
  report("The first search, which starts its thread", await timed(() => ask(house, { q: "first" })), "ms");
  await timesOf(englishWords.slice(61, 101), (q) => ask(house, { q }));
  const all = [];
  for (const [kind, queries] of Object.entries({ ...targetQueries, ...otherQueries })) {
    const times = await timesOf(queries, (query) => ask(house, query));
    if (kind in targetQueries) all.push(...times);
    report(`Search for ${kind}, median`, median(times), "ms");
    report(`Search for ${kind}, p95`, percentile(times, 0.95), "ms");
  }
  report("Search p95 over rare, common, phrase and Chinese queries", percentile(all, 0.95), "ms", { atMost: 30 });

  const plain = new Database(join(folder, "plain.db"), { readonly: true });
  const ranked = plain.prepare("SELECT rowid FROM turns WHERE turns MATCH ? ORDER BY bm25(turns) LIMIT 50");
  const [ours, theirs] = [[], []];
  for (const { q } of targetQueries["common words"]) {
    ours.push(await timed(() => ask(house, { q })));
    theirs.push(await timed(() => ranked.all(`"${q}"`)));
  }
  report("Plain FTS5 on common words, median", median(theirs), "ms");
  const isFullSize = plain.prepare("SELECT max(rowid) FROM turns").pluck().get() >= 1_000_000;
  report(
    "Common words against plain FTS5",
    median(theirs) / median(ours),
    "× faster",
    isFullSize ? { atLeast: 5 } : {},
  );
  plain.close();
}

async function measureRanking(house) {
  const [index, record] = ["search.db", "record.db"].map(
    (file) => new Connection(join(house.dataDir, file), { readonly: true }),
  );
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  // The first window's relevance is (1 + score) / 2.
  const scoreOf = (results) => mean(results.map(({ relevance }) => 2 * relevance - 1));
  for (const [kind, rank] of Object.entries({ rare: 20_000, middling: 1000, common: 20 })) {
    const [shared, scores] = [[], []];
    for (const word of englishWords.slice(rank, rank + 5)) {
      const query = { q: `${word} `, offset: 0, limit: 10 };
      const { results } = await ask(house, query);
      const exact = search({ index, record }, query, Number.POSITIVE_INFINITY).results;
      shared.push(results.filter(({ id }) => exact.some((hit) => hit.id === id)).length / exact.length);
      scores.push(scoreOf(results) / scoreOf(exact));
    }
    report(`Top ten for ${kind} words: sessions shared with the exact one`, 100 * mean(shared), "%");
    report(`Top ten for ${kind} words: score, of the exact one's`, 100 * mean(scores), "%");
  }
  for (const db of [index, record]) db.close();
}

async function measureStreams(house, during, work, target = { atMost: 50 }) {
  // The lean client, since the garbage of fetch pauses this process for 20 ms at a time.
  const session = await openInSumeru(house, "demo");
  const roundTrip = () => session.prompt("/say hello");
  const longestSync = watchDisk();
  const usual = median(await timesOf(Array(100).keys(), roundTrip));
  let [slowest, isWorking] = [0, true];
  const working = work().finally(() => (isWorking = false));
  for (; isWorking; await sleep(1)) slowest = Math.max(slowest, await timed(roundTrip));
  await working;
  report(`The most that a stream is delayed during ${during}`, slowest - usual, "ms", target);
  report("  the longest that a bare sync took meanwhile", await longestSync(), "ms");
}

async function measureExport() {
  const { dataDir, id } = await storeOfHugeSession();
  console.log("  Export of one session of 1 GB");
  const source = await startHouse(undefined, { dataDir });
  const file = `/dev/shm/sumeru-${id}.tar.gz`;
  await measureStreams(source, "its export", async () => {
    const download = () => execa("curl", ["-fsSX", "POST", "-o", file, `${source.url}/sessions/${id}/export`]);
    report("Export", (await timed(download)) / 1000, "s");
  });
  const bundle = createReadStream("", { fd: openSync(file) });
  rmSync(file);
  report("Peak memory of the export", memoryOf(source.pid, "VmHWM"), "MiB", { atMost: 300 });
  await source.stop();
  return bundle;
}

async function measureImport(bundle) {
  console.log("  Import of that session");
  const target = await startHouse();
  const upload = { method: "POST", body: bundle, duplex: "half" };
  const ms = await timed(async () => {
    const reply = await fetch(`${target.url}/import`, { ...upload, headers: { "content-type": "application/gzip" } });
    if (reply.status !== 201) throw new Error(await reply.text());
  });
  report("Import", ms / 1000, "s");
  await measureStreams(target, "the indexing after it", () => sleep(10_000), {});
  report("Peak memory of the import", memoryOf(target.pid, "VmHWM"), "MiB", { atMost: 300 });
}
