import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { scratch } from "../../../test/support/house.ts";
import { readRecord } from "../src/database/open.ts";
import { openStore } from "../src/index.ts";
import { indexFile, openIndex } from "../src/search/index-file.ts";
import { indexBatch } from "../src/search/indexing.ts";
import { search } from "../src/search/search.ts";
import { call, exchange, find, idsOf, newSession, newStore, said } from "./stores.ts";

describe("matching", async () => {
  const store = await openStore(scratch());
  afterAll(() => store.close());
  const hitsIn = async (text, q) => (await find(store, q, { session: await said(store, text, "") })).results;
  const chinese = "修复登录后重定向到redis和db的问题";

  test.each([
    [chinese, "登录", "修复<<登录>>后重定向到redis和db的问题"],
    [chinese, "重定向", "修复登录后<<重定向>>到redis和db的问题"],
    [chinese, "redis DB", "修复登录后重定向到<<redis>>和<<db>>的问题"],
    [chinese, "录", "修复登<<录>>后重定向到redis和db的问题"],
    [chinese, "题", "修复登录后重定向到redis和db的问<<题>>"],
    [chinese, "向到redis和db的", "修复登录后重定<<向到redis和db的>>问题"],
    [chinese, "问题，登录", "修复<<登录>>后重定向到redis和db的<<问题>>"],
    [chinese, "登录重定向", "修复<<登录>>后<<重定向>>到redis和db的问题"],
    ["使用 Redis 缓存", "使用redis缓存", "<<使用 Redis 缓存>>"],
    ["𠮷野家に行く", "𠮷野", "<<𠮷野>>家に行く"],
    ["データベースを再起動する", "ベース", "データ<<ベース>>を再起動する"],
    ["ﾃﾞｰﾀﾍﾞｰｽ", "データ", "<<ﾃﾞｰﾀ>>ﾍﾞｰｽ"],
    ["로그인을 수정했다", "로그인", "<<로그인>>을 수정했다"],
    ["로그인을".normalize("NFD"), "로그인", "<<로그인>>을".normalize("NFD")],
    ["แก้ไขการเข้าสู่ระบบ", "ระบบ", "แก้ไขการเข้าสู่<<ระบบ>>"],
    ["ＲＥＤＩＳ１２３ down", "redis123", "<<ＲＥＤＩＳ１２３>> down"],
    ["redis down", "ｒｅｄｉｓ", "<<redis>> down"],
    ["Café Straße İstanbul", "cafe STRASSE istanbul", "<<Café>> <<Straße>> <<İstanbul>>"],
    ["cafe\u0301 ΟΔΟΣ Ёлка", "café οδός елка", "<<cafe\u0301>> <<ΟΔΟΣ>> <<Ёлка>>"],
    ["call getUserName()", "getusername", "call <<getUserName>>()"],
    ["call getUserName()", "user", "call get<<User>>Name()"],
    ["call getUserName()", "get_user_name", "call <<getUserName>>()"],
    ["call get_user_name()", "UserName", "call get_<<user_name>>()"],
    ["new XMLHttpRequest", "http xml", "new <<XML>><<Http>>Request"],
    ["open the GitHub page", '"the github page"', "open <<the GitHub page>>"],
    ["on github", "GitHub", "on <<github>>"],
    ["run python3 now", "python ", "run <<python>>3 now"],
    ["see src/app.config.ts:12", "app.config.ts", "see src/<<app.config.ts>>:12"],
    ["C:\\work\\src\\main.rs", "src/main.rs", "C:\\work\\<<src\\main.rs>>"],
    ["the pre-commit hook", "pre-commit", "the <<pre-commit>> hook"],
    ["C, C# and C++17", "c++", "C, C# and <<C++>>17"],
    ["C, C# and C++17", "C#", "C, <<C#>> and C++17"],
    ["count++", "count", "<<count>>++"],
    ["issue#12", '"issue 12"', "<<issue#12>>"],
    ['say "abc', '"abc', 'say "<<abc>>'],
    ['say "abc', '"', 'say <<">>abc'],
    ["key a:b", "a:b", "key <<a:b>>"],
    ["do NOT go", "NOT", "do <<NOT>> go"],
    ["SELECT * FROM", "*", "SELECT <<*>> FROM"],
    ["f(()=>{})", "=>", "f(()<<=>>>{})"],
    ["shipped 🚀!", "🚀", "shipped <<🚀>>!"],
    ["the deployment failed", "failed depl", "the <<depl>>oyment <<failed>>"],
    ["the deployment failed", '"the depl', "<<the depl>>oyment failed"],
    ["commit 53642e1f", "53642", "commit <<53642>>e1f"],
  ])("%s is found by %s", async (text, q, context) => {
    expect((await hitsIn(text, q)).map(({ matchContext }) => matchContext)).toEqual([context]);
  });

  test.each([
    ["登山记录", "登录"],
    ["重定，定向", "重定向"],
    ["カス", "ガス"],
    ["plain C code", "C++"],
    ["commit pre", "pre-commit"],
    ["one three two", '"one two"'],
    ["only one", "one two"],
    ["the deployment", "depl "],
    ["the deployment", '"depl"'],
    ["fooBar and bazQux", '"bar baz"'],
    ["a = b > c", "=>"],
  ])("%s is not found by %s", async (text, q) => {
    expect(await hitsIn(text, q)).toEqual([]);
  });

  test("no query is an error", async () => {
    const syntax = fc.constantFrom(...'"*^:(){}+-,\0 \u200b\ud800\u0301'.split(""), "NEAR", "OR", "a", "登", "½", "ﾞ");
    const queries = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: syntax }));
    const examples = [
      ["a ".repeat(2000)],
      ["登录".repeat(2000)],
      [Array.from({ length: 800 }, (_, n) => `w${n}`).join(" ")],
    ];
    const property = fc.asyncProperty(queries, async (q) => {
      expect((await find(store, q, { limit: 1 })).total).toBeGreaterThanOrEqual(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 500, examples });
  });

  test("any words of a text find it, and the marks enclose original text", async () => {
    const words = fc.string({ unit: fc.constantFrom(..."abAB1é_-.+登录デｰ한Ｚ😀"), minLength: 1 });
    const property = fc.asyncProperty(
      fc.array(words, { minLength: 1, maxLength: 200, size: "max" }),
      fc.nat(),
      async (all, n) => {
        const text = all.join(" ");
        const [{ matchContext, matches }] = await hitsIn(text, `${all[n % all.length]} `);
        expect(matches.length).toBeGreaterThan(0);
        for (const [start, end] of matches) expect(matchContext.slice(start, end)).toMatch(/^<<.+>>$/);
        expect(text).toContain(matchContext.replaceAll(/<<|>>|…/g, ""));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("a hit deep in a tool's long output, or in its input, names its turn", async () => {
    const output = `${"filler text\n".repeat(200_000)}a needle here${" and more".repeat(100)}`;
    const toolCalls = [call("Bash", { command: "make\nfrobnicate", env: [{ depth: 31337 }] }, output)];
    const id = await said(store, "go", "ok", { toolCalls, reasoning: "pondering" });
    const [hit] = (await find(store, "needle")).results;
    expect(hit).toMatchObject({ id, turnIndex: 1, role: "assistant" });
    expect(hit.matchContext).toMatch(/^….{30,50}<<needle>> here.{100,140}…$/s);
    for (const q of ["frobnicate", "31337", "pondering"]) expect(await idsOf(store, q)).toEqual([id]);
  });
});

test("messages rank above tool output, and whole words above completions", async () => {
  const store = await newStore();
  const inMessage = await said(store, "deploy it");
  const inOutput = await said(store, "go", "", { toolCalls: [call("Bash", null, "deploy it")] });
  const completed = await said(store, "deployment deployment");
  const { results, ...counts } = await find(store, "deploy");
  expect(results.map(({ id }) => id)).toEqual([inMessage, inOutput, completed]);
  expect(counts).toEqual({ total: 3, totalIsExact: true });

  const port80 = await said(store, "port 80");
  await said(store, "port 8080");
  expect(await idsOf(store, "port 80")).toEqual([port80]);
});

test("filters narrow a search, and the list of latest sessions", async () => {
  const store = await newStore();
  const app = await newSession(store, "a", { cwd: "/work/app/web" });
  const apple = await newSession(store, "b", { cwd: "/work/apple" });
  const later = await newSession(store, "b");
  await exchange(store, app, "word", "other", { toolCalls: [call("Bash", "word")] });
  await exchange(store, apple, "other", "word", { timestamp: "2020-05-01T23:59:59.000Z" });
  await exchange(store, later, "word");
  const found = async (filters, q = "word") => (await idsOf(store, q, filters)).sort();

  expect(await found({ gateway: "a" })).toEqual([app]);
  expect(await found({ role: "user" })).toEqual([app, later].sort());
  expect(await found({ tool: "bash" })).toEqual([app]);
  expect(await found({ until: "2020-05-01" })).toEqual([apple]);
  expect(await found({ since: "2020-05-02T07:00:00+08:00", until: "2021-01-01" })).toEqual([apple]);
  expect(await found({ since: "2020-05-02" })).toEqual([app, later].sort());
  await store.updateSession(later, { config: { cwd: "/work/app" } });
  for (const q of ["word", ""]) {
    expect(await found({ folder: "/work/app/" }, q)).toEqual([app, later].sort());
    expect(await found({ folder: "/" }, q)).toHaveLength(3);
    expect(await found({ tool: "Bash" }, q)).toEqual([app]);
    expect(await found({ session: "ses_unknown" }, q)).toEqual([]);
  }
  expect((await find(store, "word", { session: app })).results.map(({ turnIndex }) => turnIndex)).toEqual([0, 1]);
  expect(await find(store, " ", { gateway: "b", limit: 1 })).toMatchObject({
    total: 2,
    results: [{ id: later, relevance: 1, matchContext: "word", turnIndex: null }],
  });
});

test("paging reaches every match once, across shards and windows", async () => {
  const store = await newStore();
  const ids = await Promise.all(
    Array.from({ length: 60 }, (_, n) => said(store, `${"common ".repeat(1 + (n % 5))}x`, "common")),
  );
  await store.close();
  const record = readRecord(store.dataDir);
  const index = openIndex(indexFile(scratch()), record);
  while (indexBatch(index, record, 2000));
  expect(index.value("SELECT count(*) FROM shards")).toBeGreaterThan(5);

  const pages = [];
  for (let offset = 0; offset < 60; offset += 7)
    pages.push(search({ index, record }, { q: "common", offset, limit: 7 }, 16));
  const hits = pages.flatMap(({ results }) => results);
  expect(hits.map(({ id }) => id).sort()).toEqual(ids.sort());
  const relevances = hits.map(({ relevance }) => relevance);
  expect(relevances).toEqual(relevances.toSorted((a, b) => b - a));
  expect(relevances.every((relevance) => relevance > 0 && relevance <= 1)).toBe(true);
  expect(pages[0]).toMatchObject({ total: 8, totalIsExact: false });
  expect(pages.at(-1)).toMatchObject({ total: 60, totalIsExact: true });
});
