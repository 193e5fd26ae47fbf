import { beforeAll, expect, test } from "vitest";
import { startHouse, valuesOf } from "../support/house.ts";

const token = "a-token-for-the-console";
let house;
beforeAll(async () => {
  const headers = { authorization: `Bearer ${token}` };
  house = await startHouse({ auth: { token }, gateways: { demo: { adapter: "demo" } } }, { headers });
});

const get = (path, headers) => fetch(house.url + path, { headers, redirect: "manual" });

test("a browser is sent to the console, and every other caller gets the API", async () => {
  const accept = "text/html,application/xhtml+xml,*/*;q=0.8";
  expect((await get("/", { accept })).headers.get("location")).toBe("ui/");
  expect((await get("/ui")).headers.get("location")).toBe("ui/");
  expect((await get("/")).status).toBe(401);
  expect((await get("/gateways", { accept })).status).toBe(401);
  const java = { accept: "text/html, image/gif, */*; q=.2", "user-agent": "Java/17.0.15" };
  for (const headers of [{}, java])
    expect((await house.call("GET", "/", undefined, headers)).value.version).toBeTruthy();
});

test("its files need no token, are compressed and revalidated, and are the only ones served", async () => {
  const { headers } = await get("/ui/main.js");
  expect(headers.get("content-type")).toContain("text/javascript");
  expect(headers.get("content-encoding")).toBe("gzip");
  expect((await get("/ui/main.js", { "accept-encoding": "identity" })).headers.has("content-encoding")).toBe(false);
  expect((await get("/ui/main.js", { "if-none-match": headers.get("etag") })).status).toBe(304);
  expect((await get("/ui/..%2Fsumeru.js")).status).toBe(404);
});

test("a page of the log has its turns, the events around them, and what the open runs wait for", async () => {
  const session = await house.open();
  await house.send(session, "/say one");
  const run = await house.stream(session, "/ask two\n/ask three");
  const { value } = await run.until("permission");
  await house.call("POST", `${session}/permissions/${value.requestId}`, { decision: "allow" });
  await run.until(({ event, value }) => event === "permission" && value.input.text === "three");
  await (await house.stream(session, "waiting", { queue: true })).until("run");
  const namesOf = (events) => events.map(({ event }) => event).join(" ");

  const first = await house.get(`${session}/log?offset=1&limit=1`);
  expect(namesOf(first.events)).toBe("turn done run");
  const latest = await house.get(`${session}/log?limit=1`);
  expect(latest).toMatchObject({ offset: 3, session: { turns: 4, lastEventId: latest.events.at(-1).id } });
  expect(namesOf(latest.events)).toBe("tool permission permission turn tool permission run queued");
  expect(namesOf(latest.pending)).toBe("run tool permission run queued");
  expect(valuesOf(latest.pending, "permission")).toMatchObject([{ input: { text: "three" } }]);
  expect((await house.get(`${session}/log?offset=9`)).events).toEqual([]);
});
