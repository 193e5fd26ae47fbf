// Any text is a query, for search and for recall.
import fc from "fast-check";
import { expect, test } from "vitest";
import { startHouse } from "../support/house.ts";
import { patience, runs } from "./budget.ts";
import { expectSoundHouse, soundReply } from "./sound.ts";

const said = [
  '修复登录后重定向到redis和db的问题 "connection refused" in src/app.config.ts',
  "getUserName => C++ C# pre-commit 🚀 Café ＲＥＤＩＳ ｶﾞｲﾄﾞ 한국어 ภาษาไทย port 8080 on 3 May 2026",
];
const syntax = ['"', "“", "*", "^", ":", "(", ")", "-", "+", "'", "\\", "%", "\0", "\n", " ", "NOT", "OR", "NEAR("];
const oddities = [
  "\u0301",
  "\u00ad",
  "\u200d",
  "\ue000",
  "\ufdfa",
  "ß",
  "İ",
  "ﾞ",
  "ー",
  "½",
  "㈱",
  "＃",
  "__proto__",
  "constructor",
];
const times = [
  "yesterday",
  "last week",
  "in May",
  "31 February 2026",
  "2026-13-45",
  "99999 days ago",
  "上个月",
  "0000年13月",
];

const piece = fc.oneof(
  fc.tuple(fc.constantFrom(...said), fc.nat(70), fc.nat(12)).map(([text, at, length]) => text.slice(at, at + length)),
  fc.constantFrom(...syntax, ...oddities, ...times),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const text = fc
  .tuple(fc.array(piece, { minLength: 1, maxLength: 8 }), fc.constantFrom("", " "), fc.constantFrom(1, 1, 1, 1, 500))
  .map(([pieces, gap, repeats]) => pieces.join(gap).repeat(repeats).slice(0, 1500).toWellFormed())
  .filter((query) => query.trim());

test("a query is never an error, and a hit's marks are where it says", patience, async () => {
  const house = await startHouse();
  let conversations = 0;
  const capture = async (...contents) => {
    const messages = contents.map((content) => ({ role: "user", content }));
    const reply = await house.call("POST", "/memory/capture", {
      project: "app",
      conversation: `${conversations++}`,
      messages,
    });
    expect(reply.status).toBe(200);
  };
  await capture(...said);

  const property = fc.asyncProperty(text, fc.nat(4), async (q, dice) => {
    if (dice === 0) await capture(q);
    const query = new URLSearchParams({ q, project: "app", limit: 5 });
    for (const { matchContext, matches } of (await soundReply(house, `/sessions?${query}`)).results) {
      expect(matchContext.isWellFormed()).toBe(true);
      for (const [start, end] of matches) expect(matchContext.slice(start, end)).toMatch(/^<<.+>>$/s);
    }
    await soundReply(house, `/memory/recall?${query}`);
    await soundReply(house, `/memory/search?${query}`);
    await soundReply(house, `/sessions?${new URLSearchParams({ tool: q, folder: q })}`);
    expect(await house.call("POST", "/memory/prompt", { project: "app", prompt: q })).toMatchObject({ status: 200 });
  });
  await fc.assert(property, runs(150));
  await expectSoundHouse(house);
});
