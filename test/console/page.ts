import { afterAll, beforeAll, expect, onTestFinished, test as vitestTest } from "vitest";
import { chromiumPath, launchBrowser } from "../support/browser.ts";

export const test = vitestTest.skipIf(!chromiumPath);

let browser;
beforeAll(async () => {
  if (chromiumPath) browser = await launchBrowser();
});
afterAll(() => browser?.close());

/** A page in a fresh profile. The test fails if the page throws, or breaks its Content-Security-Policy. */
export async function visit(url, options = {}) {
  const context = await browser.newContext({ locale: "en-US", viewport: { width: 1200, height: 720 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    if (!options.mayBreakPolicy) expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const idOf = (session) => session.split("/").at(-1);
export const sessionUrl = (house, session, rest = "") => `${house.url}/ui/#/sessions/${idOf(session)}${rest}`;

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
export const turn = (page, index) => page.getByRole("article", { name: `Turn ${index},` });
export const textsOf = (locator) => expect.poll(() => locator.allInnerTexts());

export async function say(page, text) {
  const box = page.getByRole("textbox", { name: "Message" });
  await box.fill(text);
  await box.press("Enter");
  await expect.poll(() => box.inputValue()).toBe("");
}

export async function chooseAction(page, name) {
  await button(page, "Session actions").click();
  await button(page, name).click();
}

/** Whether the element's first line is inside the transcript's visible part. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top } = element.getBoundingClientRect();
    const view = element.closest(".scroller").getBoundingClientRect();
    return top >= view.top - 1 && top < view.bottom - 10;
  });

/** A script for the demo agent that makes this many turns, each with one tool call. */
export const toolTurns = (count) => Array.from({ length: count }, (_, at) => `/tool step-${at + 1}`).join("\n");
