import { expect } from "vitest";
import { cliOf, sessionIn } from "../cli/run.ts";
import { scratch } from "../support/house.ts";
import { fleetOf, test } from "./fleet.ts";

const { a, b } = await fleetOf({ a: { fleet: { share: [] } }, b: {}, c: {} });

test("the commands list nodes, talk to one, search all, and move a session", async () => {
  const sumeru = cliOf(a);
  expect((await sumeru("nodes")).stdout).toMatch(/NODE .*\na .*-\nb .*demo\nc .*demo/);
  const sent = await sumeru("send", "--node", "b", "demo", "/say 部署完成");
  expect(sent.stdout).toContain("部署完成");
  const id = sessionIn(sent.stderr);
  expect((await b.get(`/sessions/${id}`)).config.cwd).not.toBe(a.home);
  expect((await sumeru("status", "--node", "b")).stdout).not.toContain("private");
  expect((await sumeru("search", "--fleet", "部署")).stdout).toContain(`${id}  b · demo`);

  const folder = scratch();
  expect((await sumeru("move", "last", "c", "--node", "b", "--cwd", folder)).stderr).toContain(`${folder} on c`);
  expect((await sumeru("show", id, "--node", "b")).stderr).toContain("Reach it with --node c");
  expect((await sumeru("send", "--node", "c", "-c", "--cwd", folder, "/recall")).stdout).toContain("部署完成");
  expect((await sumeru("sessions", "--fleet")).stdout).toMatch(new RegExp(`${id} +c +demo`));
  expect((await cliOf(b)("purge", id, "--yes")).exitCode).toBe(0);
});

test("--fleet begins on a node that shares the gateway", async () => {
  const { stdout } = await cliOf(a)("send", "--fleet", "--json", "demo", "/say hi");
  expect(JSON.parse(stdout)).toMatchObject({ output: "hi", node: expect.stringMatching(/^[bc]$/) });
  expect((await cliOf(a)("chat", "--fleet", "demo", { input: "/say there\n" })).stdout).toContain("there");
});

test("a missing node is named", async () => {
  const missing = await cliOf(a)("status", "--node", "nobody");
  expect(missing).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("`sumeru nodes` lists") });
});
