import { chromiumPath, launchBrowser } from "@sumeru/test/browser";

/** Runs in the page, before its own script. */
const paintProbe = (awaited) => `
  window.painted = new Promise((resolve) => {
    const look = () => {
      if (document.querySelector(${JSON.stringify(awaited)})) setTimeout(() => resolve(performance.now()));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
    setTimeout(resolve, 30_000);
  });`;

/** Headless Chromium without a GPU. Each page runs `script` before its own. */
export async function openBrowser(script = "") {
  if (!chromiumPath) throw new Error("This suite needs Chromium.");
  const browser = await launchBrowser();
  const context = await browser.newContext({ locale: "en-US", viewport: { width: 1280, height: 800 } });
  /** Opens a new page, and gives what `measure` makes of it and of the time until `awaited` was painted. */
  async function visit(url, awaited, measure = (_, ms) => ms) {
    const page = await context.newPage();
    try {
      await page.addInitScript(script + paintProbe(awaited));
      await page.goto(url, { waitUntil: "commit" });
      const ms = await page.evaluate("painted");
      if (!ms) throw new Error(`${url} never showed ${awaited}`);
      return await measure(page, ms);
    } finally {
      await page.close();
    }
  }
  return { browser, context, visit };
}
