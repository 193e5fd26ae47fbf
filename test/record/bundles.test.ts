import { expect, test } from "vitest";
import { ask, probeHouse } from "../server/probe.ts";
import { answerOf, startHouse } from "../support/house.ts";
import { exportOf, importInto } from "./transfer.ts";

test("a session moves to another house, where it is found and continued", async () => {
  const [here, there] = await Promise.all([startHouse(), startHouse()]);
  const session = await here.open();
  await here.send(session, "/think 想一想\n/tool 修复登录后重定向\n/say done");
  await here.send(session, "/fail out of luck");
  const bundle = await exportOf(here, session);

  const { status, value } = await importInto(there, bundle);
  expect([status, value.config]).toEqual([201, {}]);
  expect(await there.turns(session)).toEqual(await here.turns(session));
  expect((await exportOf(there, session)).equals(bundle)).toBe(true);
  expect((await there.get("/sessions?q=重定向&role=assistant")).results).toMatchObject([
    { id: value.id, turnIndex: 1 },
  ]);
  expect(answerOf(await there.send(session, "/recall"))).toContain("out of luck");

  expect((await importInto(here, await exportOf(there, session))).value.turns).toBe((await there.get(session)).turns);
  await Promise.all([here.send(session, "here"), there.send(session, "there")]);
  const diverged = await importInto(here, await exportOf(there, session));
  expect([diverged.status, diverged.value.error]).toEqual([409, "session_diverged"]);
});

test("a warm agent is ended by a bundle that adds turns, and by no other", async () => {
  const [here, there] = await Promise.all([probeHouse(), probeHouse()]);
  const session = await here.open("probe");
  await ask(here, session);
  await importInto(here, await exportOf(here, session));
  expect(await ask(here, session)).toMatchObject({ agent: 1 });

  await importInto(there, await exportOf(here, session));
  await ask(there, session, "elsewhere");
  await importInto(here, await exportOf(there, session));
  expect(await ask(here, session)).toMatchObject({ agent: 2, content: expect.stringContaining("elsewhere") });
});

test("a bad upload is answered, however large, and changes nothing", async () => {
  const house = await startHouse();
  for (const bytes of [Buffer.alloc(0), Buffer.alloc(20 * 2 ** 20, "not a bundle")]) {
    const { status, value } = await importInto(house, bytes);
    expect([status, value.error]).toEqual([400, "invalid_bundle"]);
  }
  expect((await house.get("/sessions")).total).toBe(0);
});

test("Markdown keeps agents' text as text", async () => {
  const house = await startHouse();
  const session = await house.open();
  await house.send(session, "<img src=x onerror=alert(1)>\n/broken ``` fence\n/say Some **bold** text");
  const markdown = String(await exportOf(house, session, "markdown"));
  expect(markdown).toMatch(/^# \\<img src=x/);
  expect(markdown).toContain("````text\n<img src=x");
  expect(markdown).toContain("### Tool: echo (failed)");
  expect(markdown).toContain("````text\n``` fence\n````");
  expect(markdown).toContain("\nSome **bold** text\n");
});
