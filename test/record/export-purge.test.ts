import { randomBytes } from "node:crypto";
import { SumeruClient } from "@sumeru/client";
import { expect, test } from "vitest";
import { startHouse } from "../support/house.ts";

const house = await startHouse();
const idOf = (session) => session.split("/").at(-1);

test("an export that races a purge is the whole file, or a 404", async () => {
  for (let round = 0; round < 10; round++) {
    const session = await house.open();
    await house.send(session, "Hello");
    const [reply] = await Promise.all([
      house.request("POST", `${session}/export?format=markdown`),
      house.call("DELETE", `${session}?purge=true`),
    ]);
    expect(`${reply.status} ${await reply.text()}`).toMatch(/^200 .*You said: Hello|^404 .*session_not_found/s);
  }
});

test("the client names a purge as the cause of an export that breaks off", async () => {
  const session = await house.open();
  for (let count = 0; count < 8; count++) await house.send(session, randomBytes(2 ** 21).toString("hex"));
  const download = await new SumeruClient({ url: house.url }).export(idOf(session), { format: "markdown" });
  await house.call("DELETE", `${session}?purge=true`);
  await expect(download.text()).rejects.toMatchObject({
    code: "session_not_found",
    message: expect.stringContaining("purged during"),
  });
});
