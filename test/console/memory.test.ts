import axe from "axe-core";
import { expect } from "vitest";
import { fact, folder, memoryOf, question } from "../memory/setup.ts";
import { startHouse } from "../support/house.ts";
import { button, test, textsOf, turn, visit } from "./page.ts";

const excerpts = (page) => textsOf(page.locator(".memory-row .excerpt"));

test("the first note makes a project, and its text stays text", async () => {
  const house = await startHouse();
  const page = await visit(house.url);
  await page.getByRole("link", { name: "Memory" }).click();
  await page.getByText("Nothing is remembered yet").waitFor();
  await button(page, "Add a note").click();
  await page.getByLabel("What agents should know").fill("<img src=x onerror=alert(1)> 只从主分支部署");
  await page.getByLabel("a full path").fill("./app");
  await button(page, "Add").click();
  await textsOf(page.getByRole("alert")).toEqual([expect.stringContaining("is relative")]);
  await page.getByLabel("a full path").fill("客服 & co");
  await button(page, "Add").click();
  await excerpts(page).toEqual(["<img src=x onerror=alert(1)> 只从主分支部署"]);
  expect(await page.getByRole("combobox").inputValue()).toBe("客服 & co");
});

test("a question finds a memory in its project, and forgetting it offers the reply that repeated it", async () => {
  const house = await startHouse();
  const app = folder();
  const memory = memoryOf(house, app);
  await memory.capture("one", [fact, `Noted: ${fact}`]);
  const chatter = Array.from({ length: 40 }, (_, at) => `Remark ${at}`);
  await memory.capture("two", chatter);
  await memoryOf(house, "other").add("Here the staging database listens on port 9999.");
  const page = await visit(`${house.url}/ui/#/memory`, { viewport: { width: 380, height: 720 } });
  await excerpts(page).toEqual([expect.stringContaining("9999")]);
  await page.getByRole("combobox").selectOption(app);
  await excerpts(page).toHaveLength(30);
  await button(page, "Next").click();
  await excerpts(page).toHaveLength(12);

  await page.getByRole("searchbox").fill(question);
  await page.keyboard.press("Enter");
  await excerpts(page).toEqual(expect.arrayContaining([fact, `Noted: ${fact}`]));
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run({ preload: false }))).violations.map(({ id }) => id)).toEqual([]);
  expect(await page.locator(".scroller").evaluate((box) => box.scrollWidth > box.clientWidth)).toBe(false);

  const row = page.locator(".memory-row").filter({ hasText: /^The staging/ });
  await row.getByRole("link").click();
  await turn(page, 0).waitFor();
  await page.goBack();
  await button(row, "Forget").click();
  await button(page.getByRole("dialog", { name: "Forget this?" }), "Forget").click();
  await button(page.getByRole("dialog", { name: "It was repeated in 1 turn" }), "Forget").click();
  await page.getByText("Nothing here").waitFor();
  expect(await memory.recall(question)).toEqual([]);
});
