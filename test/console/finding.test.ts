import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { startHouse } from "../support/house.ts";
import { button, chooseAction, isInView, sessionUrl, test, textsOf, toolTurns, turn, visit } from "./page.ts";

const demo = { adapter: "demo" };

test("an empty house says what to do first, and then shows its gateways, runs and usage", async () => {
  const absent = { adapter: "acp", config: { command: ["no-such-agent"] } };
  const house = await startHouse({ name: "attic", gateways: { demo, absent } });
  const page = await visit(house.url);
  await button(page, "Start the first session").waitFor();
  await textsOf(page.locator(".gateway")).toEqual([
    expect.stringMatching(/^demo\s+Ready/),
    expect.stringMatching(/^absent\s+Unavailable.*no-such-agent/s),
  ]);
  expect(await page.title()).toBe("attic · Sumeru");

  await house.send(await house.open(), "A finished task");
  await house.stream(await house.open(), "A long task\n/sleep 60000");
  await page.reload();
  const titles = (name) => textsOf(page.getByRole("region", { name }).locator("strong"));
  await titles("Running").toEqual([expect.stringContaining("A long task")]);
  await titles("Recent").toEqual(["A finished task"]);
  await button(page, "Runs").click();
  await expect.poll(() => page.locator(".chart").getAttribute("aria-label")).toMatch(/^Runs; \w+ \d+: 1$/);
});

test("search follows the typing and its filters, and the keyboard lands on the match inside a tool call", async () => {
  const house = await startHouse({ gateways: { demo, other: demo } });
  await house.send(await house.open("other"), "修复登录后重定向到redis和db的问题");
  const session = await house.open();
  const needle = `${"hay ".repeat(14_000)}a<<b>> 登录失败 ${"hay ".repeat(9000)}`;
  await house.send(session, `${toolTurns(80)}\n/tool ${needle}\n${toolTurns(80)}`);
  const page = await visit(house.url);
  await button(page, "New session").waitFor();
  await page.keyboard.press("/");
  await page.getByRole("searchbox").waitFor();
  await page.keyboard.type("登录");
  await textsOf(page.locator(".snippet mark")).toEqual(["登录", "登录"]);
  await page.getByRole("combobox", { name: "Gateway" }).selectOption("demo");
  await page.getByLabel("Tool").fill("echo");
  await textsOf(page.locator(".snippet")).toEqual([expect.stringMatching(/^Agent .*a<<b>> 登录失败/)]);

  await page.getByRole("searchbox").press("ArrowDown");
  await page.keyboard.press("Enter");
  await turn(page, 81).waitFor();
  const firstMarkIsShown = () =>
    page.evaluate(() => {
      const [mark] = CSS.highlights.get("sought") ?? [];
      const { x, y } = mark?.getBoundingClientRect() ?? { x: 0, y: 0 };
      return `${mark}` === "登录" && document.elementFromPoint(x + 2, y + 4) === mark.startContainer.parentElement;
    });
  await expect.poll(firstMarkIsShown).toBe(true);

  await page.goBack();
  expect(await page.getByRole("searchbox").inputValue()).toBe("登录");
  await page.getByLabel("From").fill("2999-01-01");
  await page.getByText("Nothing matches").waitFor();
});

test("a bundle that is dropped on another house is imported and replayed", async () => {
  const [source, house] = await Promise.all([startHouse(), startHouse({ gateways: { other: demo } })]);
  const session = await source.open();
  await source.send(session, `${toolTurns(70)}\n/say the end`);
  const page = await visit(sessionUrl(source, session));
  const [download] = await Promise.all([page.waitForEvent("download"), chooseAction(page, "Export as a bundle")]);

  await page.goto(house.url);
  await button(page, "Start the first session").waitFor();
  const drop = async (name, bytes) => {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...bytes]],
    );
    await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  };
  await drop("notes.txt", Buffer.from("not a bundle"));
  await textsOf(page.locator(".notice[data-failed=true] p")).toEqual([expect.stringMatching(/^notes\.txt: /)]);
  await drop("会话.tar.gz", readFileSync(await download.path()));

  await page.getByRole("slider").waitFor();
  await textsOf(page.locator(".turn-number")).toEqual(["0"]);
  await page.getByRole("slider").fill("60");
  await expect.poll(() => isInView(turn(page, 60))).toBe(true);
  expect(await turn(page, 61).count()).toBe(0);
  await page.getByLabel("Speed").selectOption("16");
  await button(page, "Play").click();
  await expect.poll(() => isInView(turn(page, 71))).toBe(true);
  await page.getByRole("link", { name: "Conversation" }).click();
  await button(page, "Continue in a fork").waitFor();
});
