import { readFileSync } from "node:fs";
import { ConnectionError, SumeruClient, SumeruError } from "@sumeru/client";
import { expect, test } from "vitest";
import { startHouse } from "../support/house.ts";

const house = await startHouse({ auth: { token: "a-token" }, gateways: { 演示: { adapter: "demo" } } });
const client = new SumeruClient({ url: `${house.url}/`, token: "a-token" });

test("a run is an async iterator that ends with its closing event", async () => {
  const { id } = await client.createSession("演示", { cwd: house.home });
  const names = [];
  for await (const { event } of client.send(id, "/tool ls\n/say 你好")) names.push(event);
  expect(names.filter((name) => name !== "delta")).toEqual(["run", "tool", "turn", "turn", "done"]);
  expect((await client.session(id)).config.cwd).toBe(house.home);
});

test("ask answers questions, and throws any end but done", async () => {
  const { id } = await client.createSession("演示");
  const { output, turns } = await client.ask(id, "/ask rm\n/say gone", { onPermission: () => "allow" });
  expect([output.trim(), turns[0].toolCalls[0].output]).toEqual(["gone", "rm"]);
  await expect(client.ask(id, "/fail no")).rejects.toMatchObject({ code: "adapter_error" });
});

test("follow ends when the session is closed, and resume when the run has ended", async () => {
  const { id } = await client.createSession("演示");
  await client.ask(id, "/say one");
  const { lastEventId } = await client.session(id);
  expect(await client.resume(id, { after: lastEventId }).next()).toMatchObject({ done: true });
  await client.close(id);
  const ids = [];
  for await (const event of client.follow(id)) if (event.id) ids.push(event.id);
  expect(ids).toEqual([1, 2, 3, 4]);
});

test("errors are typed", async () => {
  await expect(new SumeruClient({ url: house.url }).instance()).rejects.toMatchObject({ code: "unauthorized" });
  await expect(client.session("ses_none")).rejects.toBeInstanceOf(SumeruError);
  const gone = await startHouse();
  await gone.stop();
  await expect(new SumeruClient({ url: gone.url }).ask("ses_1", "hi")).rejects.toBeInstanceOf(ConnectionError);
});

test("the built client is one small file that needs nothing of Node's", () => {
  const built = readFileSync(new URL("../../dist/client.js", import.meta.url), "utf8");
  expect(built).not.toMatch(/^import |\b(require\(|process\.|Buffer\.)/m);
  expect(built.length).toBeLessThan(40_000);
});

test("a bundle goes out and comes back as a Blob", async () => {
  const { id } = await client.createSession("演示");
  await client.ask(id, "/say 留存");
  const download = await client.export(id);
  const bundle = await download.blob();
  expect([download.fileName, await client.purge(id)]).toEqual([`${id}.tar.gz`, { keptBy: [] }]);
  await client.import(bundle);
  expect((await client.search({ q: "留存", gateway: undefined })).results).toMatchObject([{ id }]);
});
