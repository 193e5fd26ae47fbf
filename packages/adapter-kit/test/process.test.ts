import { once } from "node:events";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { basePath, scratch } from "../../../test/support/house.ts";
import { commandSchema, endLeftovers, findProgram, startProcess } from "../src/index.ts";
import { readOutput } from "../src/output.ts";
import { fromPs, listProcesses } from "../src/process-table.ts";

const linux = process.platform === "linux";
const isAlive = (pid) => listProcesses(Number(pid)).length > 0;

function start(argv, changes = {}) {
  const launch = { cwd: scratch(), env: { PATH: basePath }, wrapper: [], ledger: scratch(), ...changes };
  const agent = startProcess(launch, argv);
  onTestFinished(agent.close);
  return { ...agent, launch };
}
const node = (source, changes) => start(["node", "-e", source], changes);
const shell = (script) => start(["sh", "-c", script]);

async function read(agent, count = Infinity) {
  const lines = [];
  while (lines.length < count) {
    const { done, value } = await agent.lines.next();
    if (done) break;
    lines.push(...value);
  }
  return lines;
}

describe("output", () => {
  test("a character split between two reads arrives intact", async () => {
    const agent = node(`const bytes = Buffer.from("ready\\n部署完成\\n");
      process.stdout.write(bytes.subarray(0, 10));
      process.stdin.once("data", () => process.stdout.write(bytes.subarray(10)));`);
    await read(agent, 1);
    agent.write("go");
    expect(await read(agent, 1)).toEqual(["部署完成"]);
  });

  test("a 10 MB line with U+2028 and CR in it comes back as one line", async () => {
    const agent = start(["cat"]);
    const line = "a\u2028b\rc".repeat(2e6);
    agent.write(line);
    expect((await read(agent, 1))[0] === line).toBe(true);
  });

  test("the lines of one read come together, and the last needs no newline", async () => {
    const agent = shell("printf 'a\\n\\nb\\nc'; read _");
    expect((await agent.lines.next()).value).toEqual(["a", "b"]);
    agent.write("");
    expect(await read(agent)).toEqual(["c"]);
  });

  test("output that is not read holds its writer up, and none is lost", async () => {
    const agent = shell(`yes ${"x".repeat(99)} | head -n 100000; echo written >&2`);
    await sleep(300);
    expect(agent.stderr()).toBe("");
    expect(await read(agent)).toHaveLength(100_000);
  });

  test("an endless line ends the agent, and the error gives the limit", async () => {
    const agent = shell("echo first; exec cat /dev/zero");
    expect(await read(agent)).toEqual(["first"]);
    expect((await agent.ended).message).toContain("more than 64 MiB");
  });

  test("where the pieces are cut makes no difference", async () => {
    const pieces = fc.array(fc.string({ unit: fc.constantFrom("a", "部", "\n", "\r", "\u2028", " ") }));
    const property = fc.asyncProperty(pieces, async (pieces) => {
      const found = await read({ lines: readOutput(Readable.from(pieces), expect.unreachable) });
      const lines = pieces.join("").split("\n");
      expect(found).toEqual(lines.filter((line) => line.trim()));
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("failure", () => {
  test("an agent that exits before it reads gives its exit code and stderr's tail", async () => {
    const agent = shell("seq 100000 >&2; printf '\\033[31mno licence\\033[0m' >&2; exit 3");
    agent.write("x".repeat(2e6));
    const { code, message } = await agent.ended;
    agent.write("too late");
    expect(code).toBe("adapter_error");
    expect(message).toMatch(/^sh exited with code 3: .*100000\nno licence$/s);
    expect(message.length).toBeLessThan(2100);
  });

  test("an agent that closes its stdin goes on", async () => {
    const agent = shell("exec <&-; echo closed; sleep 0.2; echo alive");
    await read(agent, 1);
    agent.write("x".repeat(2e6));
    expect(await read(agent)).toEqual(["alive"]);
  });

  test("an agent that closes its stdout is ended", async () => {
    expect((await shell("exec sleep 1000 >&-").ended).message).toBe("sh was ended by SIGTERM.");
  });

  test("a missing folder and a missing program are told apart", () => {
    expect(() => start(["cat"], { cwd: "/no/such/folder" })).toThrow("The folder /no/such/folder does not exist");
    expect(() => start(["no-such-agent"])).toThrow("The program no-such-agent was not found");
  });

  test("a command that the system refuses is an error", async () => {
    const agent = start(["cat", "x".repeat(3e6)]);
    expect(await read(agent)).toEqual([]);
    expect((await agent.ended).message).toMatch(/cat could not start.*E2BIG/);
  });
});

test("the agent gets the wrapper, the folder and only the launch's environment", async () => {
  const agent = node("console.log(process.cwd(), Object.keys(process.env).sort().join())", { wrapper: ["env", "A=1"] });
  expect((await read(agent))[0]).toMatch(new RegExp(`^${agent.launch.cwd} A,PATH,SUMERU_AGENT_\\d+\\b`));
});

/** Each prints its id and then waits, deaf to SIGTERM. */
const stubborn = `sh -c 'trap "" TERM; echo $$; exec sleep 1000'`;
const escapes = [
  `${stubborn} &`,
  `(env -i ${stubborn} &);`,
  ...(linux ? [`(setsid ${stubborn} &);`, `env -i setsid ${stubborn} &`, `(env -i setsid ${stubborn} &);`] : []),
];
const family = `${escapes.join(" ")} trap "" TERM; echo $$;`;

describe("the process tree", () => {
  test("close ends descendants that ignore SIGTERM, detach, are orphaned or clear their environment", async () => {
    const bystander = shell("echo $$; exec cat");
    const agent = shell(`${family} exec sleep 1000`);
    const pids = await read(agent, escapes.length + 1);
    expect(pids.filter(isAlive)).toHaveLength(escapes.length + 1);
    await agent.close();
    expect(pids.filter(isAlive)).toEqual([]);
    expect(readdirSync(agent.launch.ledger)).toEqual([]);
    expect(isAlive(await read(bystander, 1))).toBe(true);
  });

  test("they are ended too when the agent dies by itself, although they hold its pipes", async () => {
    const agent = shell(`${family} read line; exit 7`);
    const pids = await read(agent, escapes.length + 1);
    agent.write("die");
    expect((await agent.ended).message).toBe("sh exited with code 7.");
    await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  });

  test("an agent may tidy up on SIGTERM", async () => {
    const agent = node(`process.on("SIGTERM", () => setTimeout(process.exit, 50, 9));
      setInterval(() => {}, 1000); console.log("ready")`);
    await read(agent, 1);
    await agent.close();
    expect((await agent.ended).message).toBe("node exited with code 9.");
  });

  test("ps shows the same family as /proc", async () => {
    const [pid] = (await read(shell("echo $$; read line"), 1)).map(Number);
    const entry = fromPs().find((entry) => entry.pid === pid);
    expect(entry).toMatchObject({ parent: process.pid, group: pid, started: fromPs(pid)[0].started });
    expect(entry.started).toBeGreaterThan(0);
    expect(entry.inheritance()).toMatch(/SUMERU_AGENT_\d+=/);
  });
});

describe("leftovers", () => {
  test("those of a dead house are ended, and those of a living one are not", async () => {
    const ledger = scratch();
    const fixture = fileURLToPath(new URL("fixtures/house.ts", import.meta.url));
    const house = execa("node", ["--import", "tsx", fixture, ledger, `${family} exec sleep 1000`], { reject: false });
    const lines = readOutput(house.stdout, expect.unreachable);
    const pids = await read({ lines }, escapes.length + 1);
    const copy = scratch();
    cpSync(ledger, copy, { recursive: true });
    expect(await endLeftovers(copy)).toBe(0);

    house.kill("SIGKILL");
    await once(house, "exit");
    expect(pids.filter(isAlive)).toEqual(pids);
    expect(await endLeftovers(ledger)).toBe(pids.length);
    expect(pids.filter(isAlive)).toEqual([]);
    expect(readdirSync(ledger)).toEqual([]);
  });

  test("a stranger that reused an id is left alone", async () => {
    const [pid] = await read(shell("echo $$; exec cat"), 1);
    const ledger = scratch();
    writeFileSync(join(ledger, `123456789012345-${pid}@1`), "");
    writeFileSync(join(ledger, ".DS_Store"), "");
    expect(await endLeftovers(ledger)).toBe(0);
    expect(isAlive(pid)).toBe(true);
    expect(readdirSync(ledger)).toEqual([".DS_Store"]);
    expect(await endLeftovers(join(ledger, "none"))).toBe(0);
  });
});

test("findProgram finds only what could be started", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "agent"), "", { mode: 0o755 });
  writeFileSync(join(cwd, "notes"), "");
  const find = (name, PATH) => findProgram(name, { cwd, env: { PATH } });
  expect([find("agent", `/none:${cwd}`), find("./agent", "")]).toEqual([join(cwd, "agent"), join(cwd, "agent")]);
  expect([find("agent", ":/none"), find("notes", cwd), find(cwd, ""), find("./notes/x", "")]).toEqual(
    Array(4).fill(null),
  );
});

test("a command written as one string is told to be a list", () => {
  expect(commandSchema.safeParse("opencode acp").error.issues[0].message).toContain("must be a list");
  expect(commandSchema.safeParse([]).success).toBe(false);
});
