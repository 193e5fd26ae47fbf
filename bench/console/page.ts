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

/**
 * Playwright watches the network as open developer tools do. That has the page's own thread decode and keep each reply
 * once more, which for 10 MB takes longer than all that the console does with it. No public call turns it off.
 */
const stopInspecting = (page) =>
  page._connection.toImpl(page).delegate._mainFrameSession._client.send("Network.disable");

/** Headless Chromium without a GPU. Each page runs `script` before its own. */
export async function openBrowser(script = "") {
  if (!chromiumPath) throw new Error("This suite needs Chromium.");
  const browser = await launchBrowser();
  const context = await browser.newContext({ locale: "en-US", viewport: { width: 1280, height: 800 } });
  /** Opens a new page, and gives what `measure` makes of it and of the time until `awaited` was painted. */
  async function visit(url, awaited, measure = (_, ms) => ms) {
    const page = await context.newPage();
    try {
      await stopInspecting(page);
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
