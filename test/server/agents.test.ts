import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, valuesOf } from "../support/house.ts";
import { ask, probeHouse } from "./probe.ts";

describe("a session outlives its agent", () => {
  test("it stays warm, and is resumed after it exits and after a restart", async () => {
    let house = await probeHouse();
    const session = await house.open("probe");
    expect(await ask(house, session)).toMatchObject({ agent: 1, state: null });
    expect(await ask(house, session, "exit")).toMatchObject({ agent: 1 });
    expect(await ask(house, session)).toMatchObject({ agent: 2, state: "state of agent 1", content: "hello" });
    house = await house.restart("SIGKILL");
    expect(await ask(house, session)).toMatchObject({ state: "state of agent 2", content: "hello" });
    expect(JSON.stringify(await house.get(session))).not.toContain("state of");
  });

  test("an idle one is ended, unless it has work in the background", async () => {
    const house = await probeHouse({ idleTimeoutMs: 50 });
    const working = await house.open("probe");
    await ask(house, working, "background");
    await ask(house, await house.open("probe"));
    await expect.poll(async () => ask(house, working), { interval: 120 }).toMatchObject({ agent: 1, alive: 1 });
  });

  test("closing the session ends it", async () => {
    const house = await probeHouse();
    const session = await house.open("probe");
    await ask(house, session);
    await house.call("DELETE", session);
    expect((await ask(house, await house.open("probe"))).alive).toBe(1);
  });
});

describe("processes are bounded", () => {
  test("a cancelled run that was slow to get going does not take the next run's agent from the session", async () => {
    const stallFile = join(scratch(), "stall");
    const house = await probeHouse({ stallFile });
    const session = await house.open("probe");
    // From here the gateway is checked for the message, and then for its agent. That second check stalls.
    writeFileSync(stallFile, "");
    await house.stream(session, "never sent");
    await house.call("POST", `${session}/cancel`);
    await ask(house, session);
    expect(await ask(house, session)).toMatchObject({ agent: 1, alive: 1 });
  });

  test("many sessions share a few, unnoticed", async () => {
    const house = await probeHouse({ maxProcesses: 2 });
    const converse = async () => {
      const session = await house.open("probe");
      return [await ask(house, session), await ask(house, session), await ask(house, session)];
    };
    const reports = (await Promise.all(Array.from({ length: 12 }, converse))).flat();
    expect(Math.max(...reports.map(({ alive }) => alive))).toBe(2);
    expect(reports.filter(({ content }) => content !== "hello")).toEqual([]);
  });

  test("work past the bound waits in a line, can be cancelled there, and past the line gets 429", async () => {
    const house = await probeHouse({ maxProcesses: 1, maxWaiting: 2 });
    const [first, second, third, fourth] = await Promise.all([1, 2, 3, 4].map(() => house.open("probe")));
    await house.stream(first, "wait");
    const [withdrawn, waiting] = [await house.stream(second, "hello"), await house.stream(third, "hello")];
    const refused = await house.call("POST", `${fourth}/messages`, { content: "hello" });
    expect([refused.status, refused.value.error, await house.turns(fourth)]).toEqual([429, "overloaded", []]);

    await house.call("POST", `${second}/cancel`);
    expect((await withdrawn.all()).at(-1).value.error).toBe("cancelled");
    await house.call("POST", `${first}/cancel`);
    expect((await waiting.all()).at(-1).event).toBe("done");
    expect((await ask(house, fourth)).alive).toBe(1);
  });
});

describe("a spare", () => {
  /** A house whose spare, agent 2, has been started for the folder. */
  async function withSpare(body) {
    const startLog = join(scratch(), "started");
    const house = await probeHouse({ spare: true, startLog });
    const first = await ask(house, await house.open("probe", body));
    await expect.poll(() => readFileSync(startLog, "utf8")).toBe("2");
    return { house, first, next: async (next = body) => ask(house, await house.open("probe", next)) };
  }

  function project() {
    const cwd = scratch();
    mkdirSync(join(cwd, "rules"));
    writeFileSync(join(cwd, "rules", "main.md"), "old");
    return cwd;
  }

  test("serves the next session of the same kind", async () => {
    const { next } = await withSpare({ config: { cwd: project(), model: "a" } });
    expect(await next()).toMatchObject({ agent: 2, model: "a" });
  });

  test("has a private folder of its own ready", async () => {
    const { first, next } = await withSpare();
    const second = await next();
    expect([second.agent, second.cwd === first.cwd]).toEqual([2, false]);
  });

  test.each([
    ["folder", (cwd) => ({ cwd: join(cwd, "rules"), model: "a" })],
    ["model", (cwd) => ({ cwd, model: "b" })],
  ])("never serves another %s", async (_, other) => {
    const cwd = project();
    const { next } = await withSpare({ config: { cwd, model: "a" } });
    expect(await next({ config: other(cwd) })).toMatchObject({ agent: 3, ...other(cwd) });
  });

  test.each([
    ["edited", (file) => writeFileSync(file, "new"), "new"],
    ["removed", (file) => rmSync(file), null],
  ])("never serves rules that were %s since", async (_, change, rules) => {
    const cwd = project();
    const { next } = await withSpare({ config: { cwd } });
    change(join(cwd, "rules", "main.md"));
    expect((await next()).rules).toBe(rules);
  });
});

describe("handover", () => {
  test.each([
    ["the server was killed", (house) => house.restart("SIGKILL")],
    [
      "it was cancelled",
      async (house, sessions) => {
        for (const session of sessions) await house.call("POST", `${session}/cancel`);
        return house;
      },
    ],
  ])("a resumed agent is told, once, of a message that never reached it because %s", async (_, stop) => {
    let house = await probeHouse({ maxProcesses: 1 });
    const [session, other] = [await house.open("probe"), await house.open("probe")];
    await ask(house, session);
    await (await house.stream(other, "ignore the abort")).until("delta");
    await house.stream(session, "修复登录");
    house = await stop(house, [session, other]);
    const { content, state } = await ask(house, session, "继续");
    expect([content, state]).toEqual([expect.stringMatching(/修复登录.*继续$/s), "state of agent 1"]);
    expect((await house.turns(session)).at(-2)).toMatchObject({ role: "system" });
    expect((await ask(house, session)).content).toBe("hello");
  });

  async function forkOn(house) {
    const source = await house.open();
    await house.send(source, "/say Earlier");
    return `/sessions/${(await house.call("POST", `${source}/fork`, { gateway: "probe" })).value.id}`;
  }

  test("a slash command follows it alone, and the run's tokens are unknown if the command's are", async () => {
    const house = await probeHouse();
    const events = await house.send(await forkOn(house), "/review 登录");
    expect(JSON.parse(valuesOf(events, "turn").at(-1).content).content).toBe("/review 登录");
    expect(events.at(-1).value).toMatchObject({ turnCount: 2, tokens: null });
  });

  test("a slash command whose run ended during it is part of the next one", async () => {
    const house = await probeHouse({ waitInPrelude: true });
    const fork = await forkOn(house);
    await (await house.stream(fork, "/review 登录")).until("delta");
    await house.call("POST", `${fork}/cancel`);
    expect((await ask(house, fork, "Go on")).content).toMatch(/Earlier.*\/review 登录.*Go on$/s);
  });

  test("an agent that lost its transcript is given the record, once, and a system turn says so", async () => {
    const house = await probeHouse();
    const session = await house.open("probe");
    const { cwd } = await ask(house, session, "exit");
    rmSync(join(cwd, "transcript"));
    const [note, answer] = valuesOf(await house.send(session, "Go on"), "turn");
    expect(note).toMatchObject({ role: "system", content: expect.stringContaining("all 2 earlier turns") });
    expect(JSON.parse(answer.content).content).toMatch(/<turn role="user">\nexit\n[\s\S]*<\/conversation>\n\nGo on$/);
    expect((await ask(house, session)).content).toBe("hello");
    expect((await house.turns(session))[2].content).toBe("Go on");
  });

  test("a fork goes on from any turn on another gateway, and leaves its source alone", async () => {
    const house = await probeHouse();
    const source = await house.open();
    await house.send(source, "/tool 第一\n/say kept");
    await house.send(source, "/say dropped");
    const before = await house.turns(source);
    const { status, value } = await house.call("POST", `${source}/fork`, { atTurn: 2, gateway: "probe" });
    expect([status, value.gateway, value.config]).toEqual([201, "probe", (await house.get(source)).config]);

    const fork = `/sessions/${value.id}`;
    expect(await house.turns(fork)).toEqual(before.slice(0, 3));
    const { content } = await ask(house, fork);
    expect(content).toMatch(/Result: 第一[\s\S]*kept/);
    expect(content).not.toContain("dropped");
    expect(await house.turns(source)).toEqual(before);
  });
});

test("an adapter that never finishes closing does not hold its session", async () => {
  const house = await probeHouse({ hangAtClose: true });
  const session = await house.open("probe");
  await ask(house, session);
  expect((await house.call("DELETE", session)).status).toBe(204);
  await expect.poll(house.log).toContain("an agent did not close cleanly");
});
