import axe from "axe-core";
import { beforeAll, expect } from "vitest";
import { startHouse } from "../support/house.ts";
import { button, idOf, sessionUrl, test, textsOf, visit } from "./page.ts";

const token = "a-token-for-the-console";
const demo = { adapter: "demo", config: { permissionTimeoutMs: 600_000 } };
let house;
let empty;
let session;
beforeAll(async () => {
  [house, empty] = await Promise.all([
    startHouse({ gateways: { demo, absent: { adapter: "acp", config: { command: ["no-such-agent"] } } } }),
    startHouse({ auth: { token }, gateways: { demo } }),
  ]);
  session = await house.open();
  await house.send(session, "/think Hm\n/say See [this](https://example.com) and `that`\n/broken no\n/fail It broke.");
  await house.stream(session, "/ask 可以吗");
  await house.stream(session, "Next", { queue: true });
});

const phone = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

test.for([
  ["light, in English", { colorScheme: "light" }],
  ["dark, in Chinese, on a phone", { colorScheme: "dark", locale: "zh-CN", ...phone }],
])("no view has a serious fault or scrolls sideways: %s", { timeout: 120_000 }, async ([, options]) => {
  const page = await visit(empty.url, { ...options, reducedMotion: "reduce" });
  const faults = [];
  const check = async (ready) => {
    await page.locator(ready).first().waitFor();
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
    for (const { id, impact, nodes } of violations) {
      if (["serious", "critical"].includes(impact)) faults.push(`${ready}: ${id}: ${nodes.map(({ html }) => html)}`);
    }
    const tooWide = await page.evaluate(() =>
      [...document.querySelectorAll("html, .scroller")].some((box) => box.scrollWidth > box.clientWidth),
    );
    if (tooWide) faults.push(`${ready}: too wide`);
  };
  const open = (hash) => page.goto(`${house.url}/ui/#${hash}`);

  await check(".sign-in");
  await page.locator("input").fill(token);
  await page.keyboard.press("Enter");
  await check(".welcome pre");
  await open("/");
  await check(".legend li");
  await page.locator(".new-session").click();
  await check("dialog");
  await page.keyboard.press("Escape");
  await open("/search?q=see&role=assistant");
  await check(".snippet");
  await open(`/sessions/${idOf(session)}/turns/1?q=no`);
  await check(".tool pre");
  await open(`/sessions/${idOf(session)}/timeline`);
  await check("a.step");
  await open(`/sessions/${idOf(session)}/replay`);
  await page.locator(".menu button").click();
  await check(".menu-items");
  expect(faults).toEqual([]);
});

test("the language and the theme follow the browser until they are chosen, and are then remembered", async () => {
  const page = await visit(sessionUrl(house, session), { locale: "zh-TW", colorScheme: "light" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await button(page, "允许").waitFor();
  const light = await background();
  await button(page, "English").click();
  await textsOf(page.locator(".question button")).toEqual(["Deny", "Allow"]);
  await button(page, /^Theme/).click();
  await page.reload();
  await button(page, "Theme: dark").waitFor();
  expect(await background()).not.toBe(light);
  expect(await page.locator("html").getAttribute("lang")).toBe("en");
});

test("the keyboard alone opens a session, sends a message and answers a request", async () => {
  const page = await visit(house.url);
  await page.locator(".gateway").first().waitFor();
  const press = async (name, key = "Tab") => {
    const focused = button(page, name).and(page.locator(":focus"));
    for (let steps = 0; steps < 20 && (await focused.count()) === 0; steps++) await page.keyboard.press(key);
    await page.keyboard.press("Enter");
  };
  await press("New session", "Shift+Tab");
  await press("Start");
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type("/ask by keys\n");
  await button(page, "Allow").waitFor();
  await press("Allow", "Shift+Tab");
  await textsOf(page.locator(".note:not(.facts)")).toEqual([" Allowed echo"]);
});
