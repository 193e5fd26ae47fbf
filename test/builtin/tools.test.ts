import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { script } from "../support/fake-model.ts";
import { answerOf, scratch } from "../support/house.ts";
import { leaveProcess, survivors } from "../support/processes.ts";
import { callsOf, plant, useAgent } from "./agent.ts";

const key = "the-key-of-the-model";
const agent = useAgent(
  { allowing: { apiKeyEnv: "MY_LLM" }, denying: { permissions: "deny" } },
  { MY_LLM: key, COPY: key, OTHER_API_KEY: "short", HARMLESS: "kept" },
);
const contentOf = (...path) => readFileSync(join(...path), "utf8");
const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => `${from + at}\n`).join("");

describe("bash", () => {
  const bash = async (command, more) => (await agent.open()).call("bash", { command, ...more });

  test("gives both outputs in order, blank lines too, and the exit code", async () => {
    expect(await bash("echo 一; echo; echo two >&2; echo three > /dev/stderr; cat; exit 3")).toMatchObject({
      output: "一\n\ntwo\nthree\n[Exit code 3]",
      exitCode: 3,
      isError: true,
    });
  });

  test("takes a command that is too long for an argument", async () => {
    expect(await bash(`wc -c <<'END'\n${"x".repeat(200_000)}\nEND`)).toMatchObject({ output: "200001\n", exitCode: 0 });
  });

  test("cuts long output in the middle, between characters, and says so", async () => {
    const { output } = await bash("echo first; yes 部署完成 | head -n 2000000; echo last");
    expect(output).toMatch(/^first\n部署.*Output cut at 50 KB: 25948811 bytes.*完成\nlast\n$/s);
    expect(output).not.toContain("\uFFFD");
    expect(Buffer.byteLength(output)).toBeLessThan(51 * 1024);
  });

  test("ends the whole tree at its timeout, and keeps the output so far", async () => {
    const { call, cwd } = await agent.open({ "leave.sh": leaveProcess });
    const result = await call("bash", { command: "echo begun; sh leave.sh; sleep 1000", timeout: 3 });
    expect(result).toMatchObject({ output: "begun\n[Timed out after 3 s]", isError: true, exitCode: null });
    expect(survivors([Number(contentOf(cwd, "left.pid"))])).toEqual([]);
  });

  test("does not wait for a background job, and ends it", async () => {
    const { output, exitCode } = await bash("sleep 1000 & echo $!");
    expect(exitCode).toBe(0);
    expect(output).toMatch(/^\d+\n$/);
    expect(survivors([Number(output)])).toEqual([]);
  });

  test("has no API key in its environment", async () => {
    const { output } = await bash("env");
    expect(output).toContain("HARMLESS=kept");
    expect(output).not.toMatch(/MY_LLM|COPY|OTHER_API_KEY/);
  });

  test("a cancel ends the command, and the model later learns what ran", async () => {
    const { session, cwd, send } = await agent.open();
    const run = ["echo ran", "echo $$ > new; mv new pid; sleep 1000", "touch never"];
    const stream = await agent.house.stream(session, script({ run }));
    await expect.poll(() => existsSync(join(cwd, "pid"))).toBe(true);
    await agent.house.call("POST", `${session}/cancel`);
    expect((await stream.all()).at(-1).value.error).toBe("cancelled");
    expect(survivors([Number(contentOf(cwd, "pid"))])).toEqual([]);

    answerOf(await send("Here."));
    const [, , response, ...results] = agent.lastRequest().body.messages;
    expect(results.map(({ tool_call_id }) => tool_call_id)).toEqual([
      ...response.tool_calls.map(({ id }) => id),
      undefined,
    ]);
    expect(results.slice(0, 2).map(({ content }) => content)).toEqual(["ran\n", expect.stringContaining("Stopped")]);
    expect(existsSync(join(cwd, "never"))).toBe(false);
  });
});

describe("read", () => {
  test("pages by 2,000 lines", async () => {
    const { call } = await agent.open({ long: numbers(1, 2500) });
    const read = async (more) => (await call("read", { path: "long", ...more })).output;
    expect(await read()).toBe(`${numbers(1, 2000)}\n[Lines 1-2000 of 2500. Go on with offset 2001.]`);
    expect(await read({ offset: 2001, limit: null })).toBe(numbers(2001, 2500));
    expect(await read({ offset: 7, limit: 2 })).toMatch(/^7\n8\n\n.*offset 9/);
    expect(await read({ offset: 2501 })).toContain("has 2500 lines");
  });

  test("pages by 50 KB, and cuts a longer line", async () => {
    const { call } = await agent.open({ wide: `${"x".repeat(1023)}\n`.repeat(60), one: "部".repeat(30_000) });
    expect((await call("read", { path: "wide" })).output).toMatch(/Lines 1-50 of 60/);
    expect((await call("read", { path: "one" })).output).toMatch(/^部{17066}\n\[Line 1 has 90000 bytes/);
  });

  test("a BOM and CRLF make no difference, and another encoding is named", async () => {
    const { call } = await agent.open({ saved: "\uFEFFa\r\nb\r\n", gbk: Buffer.from([0xb2, 0xbf, 0xca, 0xf0]) });
    expect((await call("read", { path: "saved" })).output).toBe("a\nb\n");
    expect((await call("read", { path: "gbk" })).output).toContain("not UTF-8");
  });
});

describe("write and edit", () => {
  test("write makes the folders", async () => {
    const { call, cwd } = await agent.open();
    await call("write", { path: "a/文档/c.txt", content: "你好\n" });
    expect(contentOf(cwd, "a/文档/c.txt")).toBe("你好\n");
  });

  test("write does not put a mask over the secret that it stands for", async () => {
    const { call, cwd } = await agent.open({ ".env": "TOKEN=the-real-value\n" });
    expect(await call("write", { path: ".env", content: "TOKEN=[secret:TOKEN]\nA=1\n" })).toMatchObject({
      isError: true,
    });
    expect(contentOf(cwd, ".env")).toBe("TOKEN=the-real-value\n");
  });

  test("edit keeps the BOM, the line ends and the mode", async () => {
    const { call, cwd } = await agent.open({ file: "\uFEFFone\r\ntwo\r\nthree\r\n" });
    chmodSync(join(cwd, "file"), 0o751);
    const edits = [
      { find: "three", replace: "$& 3" },
      { find: "one\ntwo", replace: "1\n1.5\n2" },
    ];
    expect(await call("edit", { path: "file", edits })).toMatchObject({ isError: false });
    expect(contentOf(cwd, "file")).toBe("\uFEFF1\r\n1.5\r\n2\r\n$& 3\r\n");
    expect(statSync(join(cwd, "file")).mode & 0o777).toBe(0o751);
  });

  test.for([
    ["absent", "edit 2 is not in the file"],
    ["aa", "edit 2 occurs more than once"],
    ["ne tw", "Edits 1 and 2 overlap"],
  ])("one bad edit (%s) stops them all", async ([find, cause]) => {
    const { call, cwd } = await agent.open({ file: "one two aaa" });
    const edits = ["one", find].map((find) => ({ find, replace: "x" }));
    expect(await call("edit", { path: "file", edits })).toMatchObject({
      isError: true,
      output: expect.stringContaining(cause),
    });
    expect(contentOf(cwd, "file")).toBe("one two aaa");
  });
});

test.for([
  ["fly", {}, 'no tool "fly". The tools are: bash, read, write, edit'],
  ["bash", { cmd: "ls" }, "at command"],
  ["bash", ["ls"], "expected object"],
  ["read", { path: "absent" }, "absent does not exist"],
  ["read", { path: "." }, "not a regular file"],
  ["read", { path: "pipe" }, "not a regular file"],
  ["write", { path: "pipe", content: "" }, "not a regular file"],
  ["read", { path: "loop" }, "too many symbolic links"],
  ["read", { path: "binary" }, "is binary"],
  ["read", { path: "huge" }, "over 16 MiB"],
  ["edit", { path: "latin", edits: [{ find: "caf", replace: "" }] }, "not UTF-8"],
])("%s %j goes back to the model as an error", async ([name, input, cause]) => {
  const huge = input.path === "huge" ? "x\n".repeat(9e6) : "";
  const { call } = await agent.open({ binary: "a\0b", latin: Buffer.from("café", "latin1"), huge });
  await call("bash", { command: "mkfifo pipe; ln -s loop loop" });
  expect(await call(name, input)).toMatchObject({ isError: true });
  expect(agent.lastRequest().messages.at(-1)).toEqual({ role: "tool", text: expect.stringContaining(cause) });
});

describe("permissions", () => {
  test("only a read inside the folder needs none", async () => {
    const { send, cwd } = await agent.open({ file: "text" }, "denying");
    const call = [
      { name: "read", input: { path: "file" } },
      { name: "write", input: { path: "file", content: "" } },
      { name: "edit", input: { path: "file", edits: [{ find: "text", replace: "" }] } },
      { name: "bash", input: { command: "rm file" } },
    ];
    const denied = expect.stringContaining("Permission was not given");
    expect(callsOf(await send({ call })).map(({ output }) => output)).toEqual(["text", denied, denied, denied]);
    expect(contentOf(cwd, "file")).toBe("text");
  });

  test("outside is judged with symlinks resolved, and the request says where the path leads", async () => {
    const top = plant(scratch(), { "work-too/file": "private" });
    const { call, cwd } = await agent.open({ file: "" }, "denying", join(top, "work"));
    const outside = join(top, "work-too/file");
    symlinkSync(outside, join(cwd, "link"));
    symlinkSync("../work-too", join(cwd, "folder"));
    symlinkSync("../absent/new", join(cwd, "dangling"));
    for (const path of [outside, "../work-too/file", "link", "folder/file"]) {
      expect(await call("read", { path })).toMatchObject({ isError: true, asked: [{ path, outside }] });
    }
    expect((await call("write", { path: "dangling", content: "" })).asked).toMatchObject([
      { outside: join(top, "absent/new") },
    ]);
    expect((await call("read", { path: "~/sumeru.yaml" })).asked).toMatchObject([
      { outside: join(agent.house.home, "sumeru.yaml") },
    ]);
  });
});
