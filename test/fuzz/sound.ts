// What must hold of a house, whatever it was given.
import { isClosing, replySchemas } from "@sumeru/core";
import { expect } from "vitest";

/** A message that JavaScript or SQLite wrote, which tells a user nothing. */
export const rawFailure =
  /Cannot (read|destructure|convert|use 'in')|is not (a function|iterable)|call stack|Invalid (time|array)|can only bind|constraint failed|must be of type/;

/** A GET's value, which is within the schema of its envelope. */
export async function soundReply(house, path) {
  const { status, type, value } = await house.call("GET", path);
  expect(status, `${path}: ${JSON.stringify(value)?.slice(0, 300)}\n${failuresOf(house)}`).toBe(200);
  expect(replySchemas[type.replace("@sumeru/", "")].safeParse(value).error?.issues, path).toBeUndefined();
  return value;
}

export const failuresOf = (house) => house.log().match(/^.*"level":(50|60|"error"|"fatal").*$/gm) ?? [];

/** The session can be read and exported, its runs are closed, and its bundle can be imported. */
export async function expectSoundSession(house, session) {
  const { events } = await soundReply(house, `${session}/log?offset=0&limit=1000`);
  expect(events.filter(isClosing)).toHaveLength(events.filter(({ event }) => event === "run").length);
  for (const format of ["markdown", "atif", "bundle"]) {
    const reply = await house.request("POST", `${session}/export?format=${format}`);
    const file = Buffer.from(await reply.arrayBuffer());
    if (format === "atif" && !events.some(({ event }) => event === "turn")) continue;
    expect(reply.status).toBe(200);
    if (format === "bundle") expect(await house.call("POST", "/import", file)).toMatchObject({ status: 201 });
  }
}

export async function expectSoundHouse(house) {
  for (const path of ["/usage?days=366", "/sessions", "/sessions?q=a", "/memory/projects"]) {
    await soundReply(house, path);
  }
  expect(await (await house.request("GET", "/metrics")).text()).not.toMatch(/\b(Nan|NaN|Inf)$/m);
  expect((await house.call("POST", "/verify")).value).toMatchObject({ ok: true, faults: [] });
  expect(failuresOf(house)).toEqual([]);
}
