import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";
import { exportOf } from "./transfer.ts";

const secret = "dummy-secret-value";

/** A house whose `replay` and `paced` gateways play what `record` did in a demo session. */
async function replaying(record) {
  const home = scratch();
  const gateways = {
    demo: { adapter: "demo", config: { permissions: "allow" } },
    replay: { adapter: "replay", config: { bundle: "recording.tar.gz" } },
    paced: { adapter: "replay", config: { bundle: "recording.tar.gz", pace: "recorded" } },
  };
  const house = await startHouse({ gateways }, { home, env: { DEPLOY_TOKEN: secret } });
  const original = await house.open();
  const recorded = await record(house, original);
  writeFileSync(join(home, "recording.tar.gz"), await exportOf(house, original));
  return { house, original, recorded };
}

const essence = (events) =>
  events
    .filter(({ id, event }) => id && event !== "run")
    .map(({ event, value: { timestamp, hash, durationMs, ...value } }) => ({ event, value }));

test("a replay gives the recorded events, also across a restart", async () => {
  const messages = [
    "/think hm\n/tool 12 files\n/broken 没有\n/say There are 12.",
    "/say partly\n/fail out of luck",
    "/say bye",
  ];
  const { house, recorded } = await replaying(async (house, session) => {
    const runs = [];
    for (const message of messages) runs.push(await house.send(session, message));
    return runs;
  });
  const session = await house.open("replay");
  const replayed = [await house.send(session, messages[0]), await house.send(session, messages[1])];
  const again = await house.restart();
  replayed.push(await again.send(session, messages[2]));
  expect(replayed.map(essence)).toEqual(recorded.map(essence));
  expect((await again.send(session, "more")).at(-1).value).toEqual({
    error: "replay_mismatch",
    message: expect.stringContaining("ends after 3 messages"),
  });
});

test("a message that differs shows the difference, and the right one still plays", async () => {
  const { house } = await replaying((house, session) => house.send(session, "first line\n/say fix the tests"));
  const session = await house.open("replay");
  expect((await house.send(session, "first line\n/say fix the docs")).at(-1).value).toEqual({
    error: "replay_mismatch",
    message: [
      "Message 1 differs from the recording at line 2, column 14:",
      '- recorded: "first line\\n/say fix the tests"',
      '+ sent:     "first line\\n/say fix the docs"',
    ].join("\n"),
  });
  const again = await house.restart();
  expect(answerOf(await again.send(session, "first line\n/say fix the tests"))).toBe("fix the tests");
});

test("a message with a secret matches its masked recording", async () => {
  const message = `use ${secret}\n/say used`;
  const { house } = await replaying((house, session) => house.send(session, message));
  expect(answerOf(await house.send(await house.open("replay"), message))).toBe("used");
});

test("the recorded pace is kept when asked for, and skipped when not", async () => {
  const message = "/sleep 2500\n/say late";
  const { house } = await replaying((house, session) => house.send(session, message));
  const durationOn = async (gateway) =>
    valuesOf(await house.send(await house.open(gateway), message), "done")[0].durationMs;
  expect(await durationOn("paced")).toBeGreaterThanOrEqual(2400);
  expect(await durationOn("replay")).toBeLessThan(2400);
});

test("a permission is asked again, and must get the recorded decision", async () => {
  const { house } = await replaying((house, session) => house.send(session, "/ask rm build\n/say gone"));
  const ends = [];
  for (const decision of ["allow", "deny"]) {
    const session = await house.open("replay");
    const stream = await house.stream(session, "/ask rm build\n/say gone");
    await house.call("POST", `${session}/permissions/${(await stream.until("permission")).value.requestId}`, {
      decision,
    });
    ends.push((await stream.all()).at(-1));
  }
  expect(ends).toMatchObject([{ event: "done" }, { value: { error: "replay_mismatch" } }]);
});

test("work that the agent began by itself is replayed as a run of its own", async () => {
  const message = "/later 50 /say by myself\n/say started";
  const runsOf = async (house, session) => {
    await house.send(session, message);
    const events = await house.follow(session);
    for (const _run of [1, 2]) await events.until("done");
    await events.close();
    return events.seen;
  };
  const { house, recorded } = await replaying(runsOf);
  const replayed = await runsOf(house, await house.open("replay"));
  expect(valuesOf(replayed, "run").map(({ origin }) => origin)).toEqual(["message", "agent"]);
  expect(essence(replayed)).toEqual(essence(recorded));
});

test("a missing or broken bundle makes the gateway unavailable, with the cause", async () => {
  const house = await startHouse({ gateways: { replay: { adapter: "replay", config: { bundle: "a.tar.gz" } } } });
  expect(await house.get("/gateways/replay")).toMatchObject({
    status: "unavailable",
    reason: expect.stringMatching(/a\.tar\.gz.*no such file/),
  });
  writeFileSync(join(house.home, "a.tar.gz"), "text");
  expect((await house.call("POST", "/gateways/replay/sessions")).value.message).toContain("not gzip");
});
