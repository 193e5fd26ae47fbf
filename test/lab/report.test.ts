import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { chromiumPath, launchBrowser } from "../support/browser.ts";
import { project } from "./support.ts";

const hostile = `<img src=x onerror="document.title='ran'">]]>&`;

describe.runIf(chromiumPath)("the report", () => {
  let lab, browser, page;
  const loaded = [];
  beforeAll(async () => {
    const steps = (last) => `/tool first\n/tool ${hostile}</template></script>\u0001\n/tool ${last}\n/say ${last}`;
    const scene = {
      name: hostile,
      description: hostile,
      task: "Unused",
      checks: [{ name: hostile, text: "right" }, { run: String.raw`printf '\1\33[31m<b>\n'; false` }],
      variants: { [`a ${hostile}`]: { task: steps("wrong") }, 中文: { task: steps("right") } },
    };
    const checks = [{ text: "demo agent, playing good" }];
    const files = {
      "all/a/scene.yaml": scene,
      "all/b/scene.yaml": { name: "plain", task: "/tool look\n/tool again", checks },
    };
    const gateways = { bad: { adapter: "demo" }, good: { adapter: "demo", config: { model: "good" } } };
    lab = project({ gateways, files });
    await lab.run("all", "-g", "bad", "-g", "good", "-n", "6");
    browser = await launchBrowser();
    page = await browser.newPage();
    page.on("request", (request) => loaded.push(request.url()));
    await page.goto(pathToFileURL(join(lab.home, "out/report.html")).href);
  }, 120_000);
  afterAll(() => browser?.close());

  test("is one file, and shows a scene's and an agent's text as text", async () => {
    expect(await page.locator("h2").allTextContents()).toContain(`Scene${hostile}`);
    expect(await page.locator("#comparison").textContent()).toContain(`${hostile}</template></script>`);
    expect([await page.locator("img").count(), loaded.length]).toEqual([0, 1]);
  });

  test("says which does better, with the difference and its interval", async () => {
    expect(await page.locator(".finding.better").innerText()).toMatch(
      /good does better than bad\s+plain\s+\+100 \+\d+ to \+100/,
    );
    expect(await page.locator(".finding.too-few").first().innerText()).toContain("Too few scenes");
  });

  test("puts a trial beside one that ended otherwise, from where they part", async () => {
    await page.getByRole("button", { name: "bad #2, failed" }).click();
    expect(await page.locator("select option:checked").allTextContents()).toEqual([
      "plain: bad #2, failed",
      "plain: good #1, passed",
    ]);
    expect(await page.locator(".parting").innerText()).toBe("They part at step 3");
    expect(await page.locator(".apart > div").allInnerTexts()).toEqual([
      expect.not.stringContaining("good"),
      expect.stringContaining("playing good"),
    ]);
    await page.getByLabel("Right trial").selectOption({ label: "plain: bad #3, failed" });
    expect(await page.locator(".parting").innerText()).toBe("They never differ");
  });

  test.for(["light", "dark"])("is accessible and fits a phone, in %s", async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 390, height: 800 });
    const { violations } = await page.evaluate(`${axe.source}; axe.run()`);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
  });

  test("has JUnit XML beside it that parses, whatever the text", async () => {
    const counts = await page.evaluate((text) => {
      const xml = new DOMParser().parseFromString(text, "application/xml");
      const found = ["parsererror", "testcase", "failure"].map((name) => xml.querySelectorAll(name).length);
      return [...found, xml.querySelector("testsuite").getAttribute("name")];
    }, lab.read("out/junit.xml"));
    expect(counts).toEqual([0, 36, 30, hostile]);
  });
});
