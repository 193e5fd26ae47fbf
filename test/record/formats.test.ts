// Each folder of fixtures/ holds a backup, a bundle and the history of one session, as a released format wrote them.
// From format 4 on, crashed/ is a data directory after a `kill -9`, with that session still in the journal alone.
// They are never made again: a new format adds a folder.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { migrations } from "../../packages/store/src/database/migrations.ts";
import { answerOf, scratch, startHouse } from "../support/house.ts";
import { importInto } from "./transfer.ts";

const fixtures = new URL("fixtures/", import.meta.url);

test("the newest format has fixtures", () => {
  expect(readdirSync(fixtures)).toContain(`format-${migrations.length}`);
});

describe.each(readdirSync(fixtures))("%s", (format) => {
  const read = (name) => readFileSync(new URL(`${format}/${name}`, fixtures));
  const { sessionId, turns } = JSON.parse(read("history.json"));
  const session = `/sessions/${sessionId}`;

  async function expectWorking(house) {
    expect(await house.turns(session)).toMatchObject(turns);
    expect((await house.get(`/sessions?q=重定向&session=${sessionId}`)).total).toBe(2);
    expect(answerOf(await house.send(session, "/say on"))).toBe("on");
    expect((await house.call("POST", "/verify")).value.faults).toEqual([]);
  }

  test("its database opens", async () => {
    const dataDir = scratch();
    writeFileSync(join(dataDir, "record.db"), gunzipSync(read("record.db.gz")));
    await expectWorking(await startHouse(undefined, { dataDir }));
  });

  const crashed = new URL(`${format}/crashed/`, fixtures);
  if (existsSync(crashed)) {
    test("its journal is taken in", async () => {
      const dataDir = scratch();
      for (const name of readdirSync(crashed)) {
        writeFileSync(join(dataDir, name.replace(/\.gz$/, "")), gunzipSync(read(`crashed/${name}`)));
      }
      await expectWorking(await startHouse(undefined, { dataDir }));
    });
  }

  test("its bundle imports", async () => {
    const house = await startHouse();
    expect((await importInto(house, read("bundle.tar.gz"))).status).toBe(201);
    await expectWorking(house);
  });
});
