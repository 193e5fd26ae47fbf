import { readFileSync } from "node:fs";
import { beforeAll, expect } from "vitest";
import { startHouse } from "../support/house.ts";
import { button, chooseAction, idOf, say, sessionUrl, test, textsOf, turn, visit } from "./page.ts";

const config = { gateways: { demo: { adapter: "demo" }, other: { adapter: "demo" } } };
let house;
beforeAll(async () => {
  house = await startHouse(config);
});

const said = (page) => page.locator(".turn .said, .turn-body > .markdown");

test("a session is opened, and its answer streams before the turn is recorded", async () => {
  const page = await visit(house.url);
  await button(page, "New session").click();
  await page.getByLabel("Gateway", { exact: false }).first().selectOption("other");
  await page.getByLabel("Folder").fill("/no/such/folder");
  await button(page, "Start").click();
  expect(await page.getByRole("dialog").getByRole("alert").innerText()).toContain("/no/such/folder");
  await page.getByLabel("Folder").fill(` ${house.home} `);
  await button(page, "Start").click();

  await say(page, "/think Weighing it\n/say So **far**\n/sleep 60000");
  await textsOf(turn(page, 1).locator(".markdown strong")).toEqual(["far"]);
  const [session] = await house.get("/gateways/other/sessions");
  expect(session).toMatchObject({ turns: 1, config: { cwd: house.home } });
  await button(page, /^Reasoning/).click();
  await button(page, "Stop").click();
  await textsOf(turn(page, 1).locator(".note")).toEqual(["Cut short", " Stopped"]);
  await textsOf(turn(page, 1).locator(".markdown")).toEqual(["Weighing it", "So far"]);
});

test("a message waits in the queue, can be taken out of it, and a request can be allowed or denied", async () => {
  const session = await house.open();
  const page = await visit(sessionUrl(house, session));
  await say(page, "/ask first\n/ask second\n/say finished");
  await say(page, "/say unwanted");
  await say(page, "/say wanted");
  await page.reload();
  await textsOf(page.locator(".queue .clipped")).toEqual(["/say unwanted", "/say wanted"]);
  await button(page, "Take out of the queue").first().click();
  await textsOf(page.locator(".queue .clipped")).toEqual(["/say wanted"]);

  const request = page.getByRole("region", { name: "Permission request" });
  await button(request.filter({ hasText: "first" }), "Allow").click();
  await button(request.filter({ hasText: "second" }), "Deny").click();
  await textsOf(turn(page, 5).locator(".markdown")).toEqual(["wanted"]);
  const outputs = (await house.turns(session)).flatMap(({ toolCalls }) => toolCalls ?? []).map(({ output }) => output);
  expect(outputs).toEqual(["first", "Permission was not given."]);
  await page.reload();
  await textsOf(page.locator(".note:not(.facts)")).toEqual([" Allowed echo", " Denied echo"]);
});

test("a reload in the middle of a turn loses and repeats nothing, and keeps the draft", async () => {
  const session = await house.open();
  const page = await visit(sessionUrl(house, session));
  await say(page, "/say one\n/tool a\n/say two\n/ask b\n/say three");
  await button(page, "Allow").waitFor();
  await page.getByRole("textbox").fill("half a thought");
  await page.reload();
  await textsOf(page.locator(".markdown")).toEqual(["one", "two"]);
  await textsOf(page.locator(".tool code")).toEqual(["a", "b"]);
  await button(page, "Allow").click();
  await textsOf(page.locator(".markdown")).toEqual(["one", "two", "three"]);
  await textsOf(page.locator(".tool code")).toEqual(["a", "b"]);
  expect(await page.getByRole("textbox").inputValue()).toBe("half a thought");
});

test.for([
  ["SIGTERM", ["before", "cut"]],
  ["SIGKILL", ["before"]],
])(
  "after %s and a restart the page shows the record, and sends what was typed meanwhile once",
  async ([signal, kept]) => {
    const first = await startHouse(config);
    const session = await first.open();
    const page = await visit(sessionUrl(first, session));
    await say(page, "/say before\n/tool a\n/say cut\n/sleep 60000");
    await textsOf(page.locator(".markdown")).toEqual(["before", "cut"]);
    await first.stop(signal);
    await page.getByRole("alert").filter({ hasText: "does not answer" }).waitFor();
    await page.getByRole("textbox").fill("/say after");
    await page.keyboard.press("Enter");

    const second = await first.restart();
    await textsOf(page.locator(".markdown")).toEqual([...kept, "after"]);
    await textsOf(page.locator(".fault code")).toEqual(["interrupted"]);
    const recorded = (await second.turns(session)).map(({ content }) => content);
    await textsOf(said(page)).toEqual(recorded);
    expect(recorded.filter((content) => content === "/say after")).toHaveLength(1);
    await textsOf(page.getByRole("alert")).toEqual([]);
  },
);

test("Enter that confirms an IME candidate sends nothing", async () => {
  const session = await house.open();
  const page = await visit(sessionUrl(house, session));
  const box = page.getByRole("textbox");
  await box.fill("部署");
  const ime = await page.context().newCDPSession(page);
  await ime.send("Input.imeSetComposition", { text: "wancheng", selectionStart: 8, selectionEnd: 8 });
  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await ime.send("Input.insertText", { text: "完成" });
  // As Safari does it: the composition has already ended.
  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await box.press("Shift+Enter");
  await box.pressSequentially("ok");
  await box.press("Enter");
  await turn(page, 1).waitFor();
  expect((await house.turns(session)).filter(({ role }) => role === "user")).toMatchObject([
    { content: "部署完成\nok" },
  ]);
});

test("a message that is refused stays in the box, with the reason", async () => {
  const page = await visit(sessionUrl(house, await house.open()));
  const refusal = { type: "@sumeru/error", value: { error: "overloaded", message: "Too many are queued." } };
  await page.route("**/messages", (route) => route.fulfill({ status: 429, json: refusal }));
  await page.getByRole("textbox").fill("keep me");
  await page.keyboard.press("Enter");
  await textsOf(page.locator(".notice p")).toEqual(["Too many are queued."]);
  expect(await page.getByRole("textbox").inputValue()).toBe("keep me");
});

test("a turn is forked to another gateway, and the original is exported, closed and purged", async () => {
  const session = await house.open();
  await house.send(session, "/say alpha\n/tool a\n/say beta");
  const page = await visit(sessionUrl(house, session));
  await turn(page, 1).hover();
  await button(page, "Fork from turn 1").click();
  await page.getByRole("dialog").getByRole("combobox", { name: "Gateway" }).selectOption("other");
  await button(page, "Fork").click();
  await page.getByPlaceholder("Message other").waitFor();
  await say(page, "/say gamma");
  await textsOf(page.locator(".markdown")).toEqual(["alpha", "gamma"]);
  await textsOf(turn(page, 1).locator(".note")).toEqual([" Forked here"]);
  const fork = idOf(page.url());

  await page.getByRole("link", { name: "forked at turn 1" }).click();
  await textsOf(page.locator(".markdown")).toEqual(["alpha", "beta"]);
  const [download] = await Promise.all([page.waitForEvent("download"), chooseAction(page, "Export as Markdown")]);
  expect(download.suggestedFilename()).toBe(`${idOf(session)}.md`);
  expect(readFileSync(await download.path(), "utf8")).toContain("beta");

  await chooseAction(page, "Close");
  await button(page.getByRole("dialog"), "Close").click();
  await page.getByText("This session is closed.").waitFor();
  await chooseAction(page, "Purge");
  await button(page.getByRole("dialog"), "Purge").click();
  await textsOf(page.locator(".notice p")).toEqual([expect.stringContaining(fork)]);
  expect((await house.call("GET", session)).status).toBe(404);
  await page.goBack();
  await page.getByText("There is no such session").waitFor();
});

test("a session that is purged elsewhere leaves the page", async () => {
  const session = await house.open();
  await house.send(session, "/say secret");
  const page = await visit(sessionUrl(house, session));
  await turn(page, 1).waitFor();
  await house.call("DELETE", `${session}?purge=true`);
  await textsOf(page.getByRole("main").getByRole("heading")).toEqual(["There is no such session"]);
});

test("a hidden tab holds no connection, and catches up when it is shown", async () => {
  const session = await house.open();
  const page = await visit("about:blank");
  const following = page.waitForResponse("**/events");
  await page.goto(sessionUrl(house, session));
  await following;
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request.url().endsWith("/events")),
    setHidden(true),
  ]);
  await house.send(session, "/say meanwhile");
  await setHidden(false);
  await textsOf(page.locator(".markdown")).toEqual(["meanwhile"]);
});
