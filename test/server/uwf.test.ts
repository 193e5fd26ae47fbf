import { beforeAll, expect, test } from "vitest";
import { scratch, startHouse } from "../support/house.ts";
import { createSumeruClient } from "../support/uwf.ts";

let house;
beforeAll(async () => {
  const hasty = { adapter: "demo", config: { sendTimeoutMs: 100 } };
  house = await startHouse({ gateways: { demo: { adapter: "demo" }, hasty } });
});

async function open(gateway = "demo", options = undefined) {
  const client = createSumeruClient(house.url, options);
  const sessionId = await client.createSession({ gateway, cwd: scratch() });
  return { sessionId, send: (content) => client.sendMessage({ gateway, sessionId, content }) };
}

test("it holds a conversation", async () => {
  const { send } = await open();
  expect(await send("/tool ls\n/say 完成")).toMatchObject({
    kind: "completed",
    output: "完成",
    done: { turnCount: 2 },
  });
  expect((await send("/recall")).output).toContain("/tool ls");
});

test("it reconnects after silence, and gets each turn once", async () => {
  const { send, sessionId } = await open("demo", { sseHeartbeatTimeoutMs: 3000 });
  const outcome = await send("/tool before\n/sleep 4000\n/say after");
  expect(outcome.assistantTurns.map(({ index }) => index)).toEqual([1, 2]);
  expect([outcome.output, (await house.get(`/sessions/${sessionId}`)).turns]).toEqual(["after", 3]);
});

test("it understands a suspended run, a failed one and a closed session", async () => {
  const { send, sessionId } = await open("hasty");
  expect(await send("/sleep 60000")).toMatchObject({ kind: "suspended", suspend: { nativeId: sessionId } });
  await expect(send("/fail No luck")).rejects.toThrow("No luck");
  await house.call("DELETE", `/sessions/${sessionId}`);
  await expect(send("Hello")).rejects.toMatchObject({ name: "SumeruSessionNotFoundError" });
});
