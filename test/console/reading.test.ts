import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect } from "vitest";
import { claudeGateway } from "../support/claude-code.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { scratch, startHouse } from "../support/house.ts";
import { button, isInView, say, sessionUrl, test, textsOf, toolTurns, turn, visit } from "./page.ts";

let house;
let long;
beforeAll(async () => {
  house = await startHouse();
  long = await house.open();
  await house.send(long, "/fail An early failure.");
  await house.send(long, `${toolTurns(1100)}\n/say the end`);
});

test("a long session opens at its end, draws only what is near, and reads the rest on the way up", async () => {
  const page = await visit(sessionUrl(house, long));
  await expect.poll(() => isInView(turn(page, 1102))).toBe(true);
  expect(await page.getByRole("article").count()).toBeLessThan(50);
  await page.getByRole("region", { name: "Turns" }).evaluate((element) => element.scrollTo(0, 0));
  await textsOf(turn(page, 0).locator(".fault")).toEqual(["adapter_error An early failure."]);
  await button(page, "Go to the latest").click();
  await expect.poll(() => isInView(turn(page, 1102))).toBe(true);
});

test("rows that are fetched and measured on the way up do not move what is being read", async () => {
  const page = await visit(sessionUrl(house, long, "/turns/500"));
  await expect.poll(() => isInView(turn(page, 500))).toBe(true);
  await turn(page, 496).waitFor();
  for (let step = 0; step < 8; step++) {
    const read = page.locator(`[data-index="${500 - step * 4}"] article`);
    const { y } = await read.boundingBox();
    await page.mouse.move(600, 300);
    await page.mouse.wheel(0, -200);
    await turn(page, 496 - step * 4).waitFor();
    await expect.poll(async () => Math.abs((await read.boundingBox()).y - y - 200)).toBeLessThan(2);
  }
});

test("a turn's link leads to it, and what was unfolded stays so after scrolling away", async () => {
  const page = await visit(sessionUrl(house, long, "/turns/300"));
  await expect.poll(() => isInView(turn(page, 300))).toBe(true);
  await button(turn(page, 301), /step-300/).click();
  await page.goto(sessionUrl(house, long, "/turns/20"));
  await expect.poll(() => isInView(turn(page, 20))).toBe(true);
  expect(await turn(page, 301).count()).toBe(0);
  await page.goBack();
  await textsOf(turn(page, 301).locator("pre")).toEqual(["step-300"]);
  expect(await page.getByRole("link", { name: "Turn 301" }).getAttribute("href")).toMatch(/\/turns\/301$/);
});

test("the page follows a run until the reader scrolls up, and again after a message", async () => {
  const session = await house.open();
  const page = await visit(sessionUrl(house, session));
  await house.stream(session, `${toolTurns(60)}\n/ask go on\n${toolTurns(60)}\n/say the end`);
  await expect.poll(() => isInView(turn(page, 61))).toBe(true);
  await page.mouse.move(600, 300);
  await page.mouse.wheel(0, -800);
  await button(page, "Go to the latest").waitFor();
  await button(page, "Allow").click();
  await page.getByText("123 turns").waitFor();
  expect(await turn(page, 122).count()).toBe(0);
  await say(page, "/say again");
  await expect.poll(() => isInView(turn(page, 124))).toBe(true);
});

test("a huge tool output is shown in parts, and saved whole", async () => {
  const session = await house.open();
  const output = `begin ${"0123456789 ".repeat(200_000)}finish`;
  await house.send(session, `/tool ${output}\n/say done`);
  const page = await visit(sessionUrl(house, session));
  await button(turn(page, 1), /^echo/).click();
  const shown = turn(page, 1).locator(".fold-content > .code");
  await textsOf(shown.locator("pre")).toEqual([output.slice(0, 20_000)]);
  await button(shown, "Last").click();
  await textsOf(shown.locator("pre")).toEqual([expect.stringMatching(/ finish$/)]);
  const [download] = await Promise.all([page.waitForEvent("download"), button(shown, "Save all").click()]);
  expect(readFileSync(await download.path(), "utf8") === output).toBe(true);
});

test("Markdown that asks for tens of thousands of elements is shown as typed", async () => {
  const session = await house.open();
  await house.send(session, `/say ${"*a* ".repeat(10_000)}`);
  const page = await visit(sessionUrl(house, session));
  await textsOf(page.locator(".markdown")).toEqual([expect.stringMatching(/^\*a\* \*a\* /)]);
});

test("the timeline accounts for every turn, and leads to each", async () => {
  const page = await visit(sessionUrl(house, long, "/timeline"));
  await textsOf(page.getByRole("row").last().getByRole("cell")).toEqual(["echo", "1100", "0", expect.any(String)]);
  await page.locator(".timeline").evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await page.getByRole("link", { name: /^1102 the end/ }).click();
  await expect.poll(() => isInView(turn(page, 1102))).toBe(true);
});

test("Claude Code's edit is a diff, before and after it is allowed, and its answer is Markdown", async () => {
  const cwd = scratch();
  const file_path = join(cwd, "greet.js");
  writeFileSync(file_path, "// hello\nlet name = 1;\n");
  const gateway = await claudeGateway(await startFakeModel());
  const own = await startHouse({ gateways: { claude: gateway } });
  const page = await visit(sessionUrl(own, await own.open("claude", { config: { cwd } })));
  const edit = { file_path, old_string: "// hello\nlet name = 1;", new_string: "// hello\nconst name = 2;" };
  await say(
    page,
    script(
      { call: { name: "Read", input: { file_path } } },
      { call: { name: "Edit", input: edit } },
      "**改好了。**请看 main.py：\n\n```js\nconst name = 2;\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |",
    ),
  );
  const lines = (within) => textsOf(within.locator("pre ins, pre del"));
  const diff = ["-let name = 1;\n", "+const name = 2;"];
  await button(page, "Allow").waitFor({ timeout: 45_000 });
  await lines(page.getByRole("region", { name: "Permission request" })).toEqual(diff);
  await button(page, "Allow").click();

  await textsOf(turn(page, 3).locator("strong, .hljs-keyword, td")).toEqual(["改好了。", "const", "1", "2"]);
  expect(await turn(page, 3).locator(".markdown a").count()).toBe(0);
  await button(page, "Edit greet.js +1 −1").click();
  await lines(turn(page, 2)).toEqual(diff);
  expect(readFileSync(file_path, "utf8")).toContain("const name = 2;");
});
