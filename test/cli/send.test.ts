import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { scratch, startHouse } from "../support/house.ts";
import { bin, cliOf, collect, sessionIn } from "./run.ts";

const house = await startHouse({
  gateways: {
    demo: { adapter: "demo" },
    other: { adapter: "demo" },
    hasty: { adapter: "demo", config: { sendTimeoutMs: 100 } },
  },
});
const cli = cliOf(house);
const messagesOf = async ({ stderr }) =>
  (await house.turns(`/sessions/${sessionIn(stderr)}`))
    .filter(({ role }) => role === "user")
    .map((turn) => turn.content);

test("the answer goes to stdout and the rest to stderr, and the agent works in the current folder", async () => {
  const cwd = join(scratch(), "项目 一");
  mkdirSync(cwd);
  const { stdout, stderr, exitCode } = await cli("send", "demo", "/say 看看\n/tool ls -l\n/say 好了", { cwd });
  expect([stdout, exitCode]).toEqual(["看看\n好了", 0]);
  expect(stderr).toContain("● echo ls -l");
  expect((await house.get(`/sessions/${sessionIn(stderr)}`)).config.cwd).toBe(cwd);
});

test("a session is continued by its id, with or without its gateway, and by its folder", async () => {
  const cwd = scratch();
  const first = await cli("send", "demo", "one", { cwd });
  const id = sessionIn(first.stderr);
  await cli("send", "demo", "--session", id, "two");
  await cli("send", "-s", id.toLowerCase(), "three", "words", "here");
  await cli("send", "demo", "elsewhere");
  await cli("send", "--continue", "four", { cwd });
  expect(await messagesOf(first)).toEqual(["one", "two", "three words here", "four"]);
  expect(await cli("send", "other", "-s", id, "five")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("sumeru fork"),
  });
  expect((await cli("send", "-c", "six", { cwd: scratch() })).exitCode).toBe(5);
});

describe("the message", () => {
  test("comes from stdin, whole", async () => {
    const input = "部署完成\n".repeat(150_000);
    expect(await messagesOf(await cli("send", "demo", { input: `\ufeff${input}` }))).toEqual([input]);
  });

  test("takes stdin in place of a dash, and says when it leaves stdin unread", async () => {
    const file = join(scratch(), "diff");
    writeFileSync(file, "+ a line");
    const stdin = { file };
    expect(await messagesOf(await cli("send", "demo", "Review:", "-", { stdin }))).toEqual(["Review:\n\n+ a line"]);
    const { stderr } = await cli("send", "demo", "Review", `<${file}`, { shell: true });
    expect(stderr).toContain("Stdin was not read");
  });

  test("may look like an option", async () => {
    expect(await messagesOf(await cli("send", "demo", "--", "--help me"))).toEqual(["--help me"]);
  });

  test.each([
    ["empty", " \n", /empty/],
    ["not UTF-8", Buffer.from([0xc4, 0xe3, 0xba, 0xc3]), /UTF-8/],
    ["too large", "x".repeat(8 * 2 ** 20 + 1), /8 MiB/],
  ])("is refused when %s, and opens no session", async (_, input, cause) => {
    const { exitCode, stderr } = await cli("send", "other", { input });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(cause)]);
    expect(await house.get("/gateways/other/sessions")).toEqual([]);
  });
});

describe("with no terminal, a permission question", () => {
  const send = (...options) => cli("send", "demo", "/ask rm x\n/say end", "--json", ...options);
  const outputOf = ({ stdout }) => JSON.parse(stdout).turns[0].toolCalls[0].output;

  test("is denied aloud, and fails the command", async () => {
    const result = await send();
    expect([result.exitCode, outputOf(result)]).toEqual([7, "Permission was not given."]);
    expect(result.stderr).toMatch(/text: rm x[\s\S]*--permissions allow/);
  });

  test("is answered as --permissions says", async () => {
    expect(outputOf(await send("--permissions", "allow"))).toBe("rm x");
    expect((await send("--permissions", "deny")).exitCode).toBe(0);
  });

  test("can wait for `sumeru answer`", async () => {
    const running = send("--permissions", "wait");
    const stderr = collect(running.stderr);
    await expect.poll(stderr).toContain("sumeru answer");
    expect(
      (
        await cli(
          "answer",
          ...stderr()
            .match(/ses_\w+ req_\w+/)[0]
            .split(" "),
          "allow",
        )
      ).exitCode,
    ).toBe(0);
    expect(outputOf(await running)).toBe("rm x");
  });
});

test("the exit code tells how a run ended", async () => {
  const failed = await cli("send", "demo", "/fail it broke", "--json");
  expect([failed.exitCode, failed.stdout]).toEqual([1, ""]);
  expect(JSON.parse(failed.stderr.split("\n").at(-1))).toEqual({ error: "adapter_error", message: "it broke" });
  expect((await cli("send", "hasty", "/sleep 60000")).exitCode).toBe(124);
  expect((await cli("send", "nowhere", "hi")).exitCode).toBe(5);
});

test("Ctrl-C cancels its own run, and leaves the one that it waits behind", async () => {
  const session = await house.open();
  const id = sessionIn(session);
  const ahead = await house.stream(session, "/tool x\n/sleep 60000");
  expect(await cli("send", "-s", id, "hi")).toMatchObject({ exitCode: 6, stderr: expect.stringContaining("--queue") });
  const queued = cli("send", "-s", id, "--queue", "--events", "hi");
  await expect.poll(collect(queued.stdout)).toContain('"event":"run"');
  queued.kill("SIGINT");
  expect((await queued).exitCode).toBe(130);
  expect((await house.get(session)).status).toBe("active");
  expect((await cli("cancel", id)).exitCode).toBe(0);
  expect((await ahead.all()).at(-1).value.error).toBe("cancelled");
});

test("a reader that leaves early ends the command without a stack", async () => {
  const running = cli("send", "demo", "-q", "/say a\n/sleep 300\n/burst 50000");
  running.stdout.once("data", () => running.stdout.destroy());
  expect(await running).toMatchObject({ exitCode: 141, stderr: "" });
});

test("a slow reader gets all of the answer before a failure ends the command", async () => {
  const script =
    '"$0" "$1" send demo -q "/burst 50000\n/fail late" 2>"$2" | (until [ -s "$2" ]; do sleep 0.05; done; cat)';
  const log = join(scratch(), "log");
  const env = { SUMERU_URL: house.url };
  const { stdout } = await execa("sh", ["-c", script, process.execPath, bin, log], { env });
  expect(stdout).toMatch(/chunk 49999 $/);
});
