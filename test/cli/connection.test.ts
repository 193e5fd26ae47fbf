import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../support/free-port.ts";
import { scratch, startHouse } from "../support/house.ts";
import { cliOf, collect, sessionIn, started } from "./run.ts";

const house = await startHouse({ auth: { token: "a-token" }, gateways: { 演示代理: { adapter: "demo" } } });
const cli = cliOf(house);

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("the token comes from the environment or a file, however that was saved", async () => {
  const file = join(scratch(), "token");
  writeFileSync(file, "\ufeffa-token\r\n\r\n");
  expect(await cli("status")).toMatchObject({ exitCode: 4, stderr: expect.stringContaining("SUMERU_TOKEN") });
  expect((await cli("status", { env: { SUMERU_TOKEN: "a-token" } })).stdout).toMatch(/演示代理 +demo +ready/);
  expect((await cli("status", { env: { SUMERU_TOKEN_FILE: file } })).exitCode).toBe(0);
  expect((await cli("status", "--token-file", file, { env: { SUMERU_TOKEN: "wrong" } })).exitCode).toBe(0);
  expect((await cli("status", "--token-file", `${file}-not`)).stderr).toContain("Cannot read the token");
});

test("with no house there, the error says how to start one, and a list of URLs goes on to the next", async () => {
  const gone = await startHouse();
  await gone.stop();
  const { exitCode, stderr } = await cli("send", "demo", "hi", "--url", gone.url);
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining("`sumeru start`")]);
  const urls = `${gone.url},${house.url.replace("http://", "")}/`;
  expect((await cli("send", "演示代理", "hi", "--url", urls, { env: { SUMERU_TOKEN: "a-token" } })).exitCode).toBe(0);
});

test("another program's reply is named as that", async () => {
  const url = await serve((_, response) => response.end("<html>"));
  expect(await cli("sessions", "--url", url)).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("not Sumeru's"),
  });
});

test("a download that breaks off leaves no file", async () => {
  const url = await serve((_, response) => response.write("half", () => response.destroy()));
  const cwd = scratch();
  expect([(await cli("backup", "--url", url, { cwd })).exitCode, readdirSync(cwd)]).toEqual([3, []]);
});

test("a queued send outlasts a restart", async () => {
  const first = await startHouse();
  const session = await first.open();
  await first.stream(session, "/sleep 60000");
  const running = cliOf(first)("send", "-s", sessionIn(session), "--queue", "--events", "/say at last");
  await expect.poll(collect(running.stdout)).toContain('"run"');
  await first.restart();
  expect(await running).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("at last") });
});

test("every command's help has examples, and a wrong option exits with 2", async () => {
  const names = [...(await cli("--help")).stdout.matchAll(/^ {2}([a-z]+) {2,}[A-Z]/gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(["init", "send", "backup"]));
  for (const name of names.filter((name) => name !== "help")) {
    expect((await cli(name, "--help")).stdout).toMatch(/^(Examples|Commands):/m);
  }
  expect((await cli("search", "x", "--limit", "many")).exitCode).toBe(2);
});

test("a command that follows `sumeru start &` at once waits for the house", async () => {
  const port = await freePort();
  const sumeru = cliOf({ home: scratch(), url: `http://127.0.0.1:${port}` });
  const [server, sent] = [sumeru("start", "-p", `${port}`), sumeru("send", "demo", "/say in time")];
  await started(server);
  expect(await sent).toMatchObject({ exitCode: 0, stdout: "in time" });
});
