import { expect, test } from "vitest";
import { cliOf, sessionIn } from "../cli/run.ts";
import { startHouse } from "../support/house.ts";

test("a house in no fleet is a fleet of one, so the same calls and commands work", async () => {
  const house = await startHouse();
  const sumeru = cliOf(house);
  expect(await house.get("/nodes")).toMatchObject([{ name: "local", gateways: [{ name: "demo" }], load: 0 }]);
  const sent = await sumeru("send", "--fleet", "demo", "/say 部署完成");
  expect(sent.stdout).toContain("部署完成");
  expect((await sumeru("show", "last", "--node", "local")).stdout).toContain("部署完成");
  expect((await sumeru("search", "--fleet", "部署")).stdout).toContain(`${sessionIn(sent.stderr)}  local · demo`);

  const inNoFleet = { exitCode: 3, stderr: expect.stringContaining("in no fleet") };
  expect(await sumeru("status", "--node", "gpu-1")).toMatchObject(inNoFleet);
  expect(await sumeru("move", "last", "gpu-1")).toMatchObject(inNoFleet);
  expect((await sumeru("send", "--session", "last", "/say on")).stdout).toContain("on");
});
