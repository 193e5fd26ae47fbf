import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";
import { systemProgram } from "../support/programs.ts";
import { exportOf, importInto } from "./transfer.ts";

// A real disk of 6 MiB needs a mount namespace. Where there is none, a limit on file size makes writes fail instead.
const canMount = !(await execa("unshare", ["-rm", "mount", "-t", "tmpfs", "tmpfs", scratch()], { reject: false }))
  .failed;
const prlimit = canMount ? null : systemProgram("prlimit");

async function houseOnSmallDisk() {
  if (!canMount) {
    const house = await startHouse();
    const limit = (size) => execa(prlimit, ["--pid", `${house.pid}`, `--fsize=${size}:`]);
    return { house, fill: () => limit(1), free: () => limit("unlimited") };
  }
  const dataDir = scratch();
  const wrapper = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=6m tmpfs "$0" && exec "$@"', dataDir];
  const house = await startHouse(undefined, { dataDir, wrapper });
  const filler = join(`/proc/${house.pid}/root`, dataDir, "filler");
  const fill = () => expect(() => writeFileSync(filler, Buffer.alloc(8 * 2 ** 20))).toThrow(/ENOSPC/);
  return { house, fill, free: () => rmSync(filler) };
}

test.skipIf(!canMount && !prlimit)("on a full disk a run fails, the record stays whole, and work resumes", async () => {
  const [{ house, fill, free }, other] = await Promise.all([houseOnSmallDisk(), startHouse()]);
  const foreign = await other.open();
  await other.send(foreign, "/say foreign");
  const session = await house.open();
  await house.send(session, "/say earlier");
  await house.get("/sessions?q=earlier");
  // The journal has room of its own, so the run goes on until the record has failed to commit.
  const stream = await house.stream(session, "/ask go on\n/sleep 1000\n/say lost");
  const { requestId } = (await stream.until("permission")).value;

  await fill();
  await house.call("POST", `${session}/permissions/${requestId}`, { decision: "allow" });
  expect((await stream.all()).at(-1).value.error).toBe("record_error");
  expect((await house.call("POST", "/gateways/demo/sessions")).status).toBe(507);
  expect((await importInto(house, await exportOf(other, foreign))).status).toBe(507);
  expect(await house.get("/sessions?q=earlier")).toMatchObject({ total: 1, totalIsExact: false });
  expect((await exportOf(house, session)).length).toBeGreaterThan(0);

  await free();
  await expect.poll(async () => (await house.get(session)).status).toBe("idle");
  expect(answerOf(await house.send(session, "/say again"))).toBe("again");
  const failed = await (await house.resume(session, stream.seen[0].id)).all();
  expect(valuesOf(failed, "error")).toMatchObject([{ error: "record_error" }]);
  expect((await importInto(house, await exportOf(other, foreign))).status).toBe(201);
  expect((await house.call("POST", "/verify")).value).toMatchObject({ ok: true, sessions: 2 });
});

test.skipIf(!canMount && !prlimit)("a close that a full disk refuses leaves no run without its end", async () => {
  const { house, fill, free } = await houseOnSmallDisk();
  const session = await house.open();
  const stream = await house.stream(session, "/say begun\n/sleep 60000");
  await stream.until("delta");
  await fill();
  await expect.poll(async () => (await house.call("POST", "/gateways/demo/sessions")).status).toBe(507);
  expect((await house.call("DELETE", session)).status).toBe(507);

  await free();
  await expect.poll(async () => (await house.get(`${session}/log`)).events.at(-1).event).toBe("error");
  expect((await house.turns(session)).at(-1)).toMatchObject({ content: "begun", partial: true });
});
