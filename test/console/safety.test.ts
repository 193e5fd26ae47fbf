import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished } from "vitest";
import { startHouse } from "../support/house.ts";
import { button, idOf, say, sessionUrl, test, textsOf, turn, visit } from "./page.ts";

const token = "a-token-for-the-console";
const locked = { auth: { token }, gateways: { demo: { adapter: "demo" } } };

async function serveOnLoopback(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("what an agent writes stays text, in a turn, a tool call, a request, a title and a snippet", async () => {
  const asked = [];
  const elsewhere = await serveOnLoopback(({ url }, response) => response.end(`${asked.push(url)}`));
  const markup = `<img src=x onerror="document.title='ran'"><script src="${elsewhere}/script"></script>`;
  const links = `![logo](${elsewhere}/image) [run](javascript:alert(1)) [purge](#/sessions) [docs](${elsewhere}/docs)`;
  const house = await startHouse();
  const session = await house.open();
  await house.stream(session, `${markup}\n/say ${markup} ${links}\n/tool ${markup}\n/ask ${markup} \u202etxt.exe`);
  const page = await visit(sessionUrl(house, session));
  await button(turn(page, 1), /^echo/).click();
  await button(page, "Allow").waitFor();

  for (const place of [".said", ".markdown", ".tool pre", ".question dd"]) {
    expect(await page.locator(place).first().innerText()).toContain(markup);
  }
  expect(await page.locator(".question dd").innerText()).toContain("\\u202etxt.exe");
  expect(await page.locator("main :is(img, script)").count()).toBe(0);
  const hrefs = await page.locator(".markdown a").evaluateAll((all) => all.map(({ href, rel }) => `${href} ${rel}`));
  expect(hrefs).toEqual(["script", "image", "docs"].map((name) => `${elsewhere}/${name} noreferrer`));

  await page.goto(`${house.url}/ui/#/search?q=onerror`);
  await textsOf(page.locator(".snippet")).toEqual([expect.stringContaining("<img src=x onerror=")]);
  await textsOf(page.locator(".session-row strong")).toEqual([expect.stringContaining("<img src=x onerror=")]);
  expect(await page.locator("main img").count()).toBe(0);
  expect(asked).toEqual([]);
});

test("the policy would stop markup and images even if they got through, and no other page may frame it", async () => {
  const house = await startHouse();
  const asked = [];
  const elsewhere = await serveOnLoopback(({ url }, response) => {
    asked.push(url);
    response.setHeader("content-type", "text/html").end(`<iframe src="${house.url}/ui/"></iframe>`);
  });
  const page = await visit(house.url, { mayBreakPolicy: true });
  await expect(page.evaluate(() => (document.body.innerHTML = "<b>markup</b>"))).rejects.toThrow(/TrustedHTML/);
  await page.evaluate((src) => new Promise((onerror) => Object.assign(new Image(), { onerror, src })), elsewhere);
  expect(asked).toEqual([]);

  await page.goto(elsewhere);
  expect(page.frames()[1].url()).toMatch(/^chrome-error:/);
});

test("under a proxy's prefix it asks for the token once, and no URL holds the token or leaves the prefix", async () => {
  const house = await startHouse(locked, { headers: { authorization: `Bearer ${token}` } });
  const urls = [];
  const proxy = await serveOnLoopback((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    urls.push(url);
    const forwarded = request(house.url + url.replace(/^\/team\/house/, ""), { method, headers }, (reply) => {
      outgoing.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.pipe(outgoing);
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  const session = await house.open();
  const page = await visit(`${proxy}/team/house/#/sessions/${idOf(session)}`);
  const enter = async (text) => {
    await page.getByLabel("Token").fill(text);
    await page.keyboard.press("Enter");
  };
  for (const wrong of ["wrong", "令牌"]) {
    await enter(wrong);
    await textsOf(page.getByRole("alert")).toEqual(["That token is wrong."]);
  }
  await enter(` ${token} `);
  await say(page, "/say through the proxy");
  await page.reload();
  await textsOf(page.locator(".markdown")).toEqual(["through the proxy"]);

  expect(page.url()).toBe(`${proxy}/team/house/ui/#/sessions/${idOf(session)}`);
  expect(urls.filter((url) => url.includes(token) || !url.startsWith("/team/house/"))).toEqual([]);
  await button(page, "Forget the token").click();
  await page.getByLabel("Token").waitFor();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(token);
});
