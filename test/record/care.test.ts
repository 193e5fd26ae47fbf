import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { answerOf, scratch, startHouse } from "../support/house.ts";
import { exportOf, importInto } from "./transfer.ts";

const filesHolding = ({ dataDir }, text) =>
  readdirSync(dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);

test("a purge leaves no byte of a session, but for what a fork holds, and names that fork", async () => {
  const house = await startHouse();
  const session = await house.open();
  await house.send(session, "/say shared aardvark");
  const fork = (await house.call("POST", `${session}/fork`)).value.id;
  await house.send(session, "/tool binturong 机密\n/say binturong");
  expect((await house.get("/sessions?q=binturong")).total).toBe(1);
  expect(filesHolding(house, "机密").join()).toMatch(/record.*search/);

  const { status, headers } = await house.call("DELETE", `${session}?purge=true`);
  expect([status, headers.get("x-sumeru-kept-by")]).toEqual([204, fork]);
  expect([...filesHolding(house, "inturong"), ...filesHolding(house, "机密")]).toEqual([]);
  expect((await house.get("/sessions?q=aardvark")).results).toMatchObject([{ id: fork }]);
  expect((await house.call("POST", "/verify")).value).toMatchObject({ ok: true, sessions: 1 });
});

test("a backup taken during a run opens as a house, with that run closed", async () => {
  const house = await startHouse();
  const session = await house.open();
  await (await house.stream(session, "/tool okapi\n/sleep 60000")).until("turn");
  const dataDir = scratch();
  writeFileSync(join(dataDir, "record.db"), Buffer.from(await (await house.request("POST", "/backup")).arrayBuffer()));

  const restored = await startHouse(undefined, { dataDir });
  expect((await (await restored.resume(session, 0)).all()).at(-1).value.error).toBe("interrupted");
  expect((await restored.call("POST", "/reindex")).value).toEqual({ turns: 2 });
  expect((await restored.get("/sessions?q=okapi")).total).toBe(1);
});

test("an import that is killed half way leaves nothing, and can be repeated", async () => {
  const [source, target] = await Promise.all([startHouse(), startHouse()]);
  const session = await source.open();
  await source.send(session, "/tool numbat\n".repeat(4000));
  const bundle = await exportOf(source, session);

  const record = new Database(join(target.dataDir, "record.db"), { readonly: true });
  const written = record.prepare("SELECT count(*) FROM events").pluck();
  const upload = importInto(target, bundle).catch(() => "cut off");
  await expect.poll(() => written.get(), { interval: 1, timeout: 50_000 }).toBeGreaterThan(0);
  await target.stop("SIGKILL");
  record.close();
  expect(await upload).toBe("cut off");

  const again = await target.restart();
  expect((await again.get("/sessions?q=numbat")).total).toBe(0);
  await expect.poll(() => filesHolding(again, "numbat")).toEqual([]);
  expect((await importInto(again, bundle)).status).toBe(201);
  expect(answerOf(await again.send(session, "/say on"))).toBe("on");
  expect((await again.call("POST", "/verify")).value.faults).toEqual([]);
}, 120_000);

test("a repeated purge also replies only when the text is gone", async () => {
  const house = await startHouse();
  const session = await house.open();
  await house.send(session, "/say binturong");
  await house.get("/sessions?q=binturong");
  // A reader keeps the WAL from being cleared, and so holds the purge up.
  const reader = new Database(join(house.dataDir, "record.db"), { readonly: true });
  reader.exec("BEGIN; SELECT 1 FROM sessions");
  const first = house.call("DELETE", `${session}?purge=true`);
  await expect.poll(async () => (await house.call("GET", session)).status).toBe(404);

  setTimeout(() => reader.close(), 200);
  expect((await house.call("DELETE", `${session}?purge=true`)).status).toBe(204);
  expect(reader.open).toBe(false);
  expect(filesHolding(house, "binturong")).toEqual([]);
  expect((await first).status).toBe(204);
});
