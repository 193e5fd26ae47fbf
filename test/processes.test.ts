import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startClaude, write } from "./claude-code/setup.ts";
import { script } from "./support/fake-model.ts";
import { answerOf, scratch, startHouse } from "./support/house.ts";
import { descendantsOf, killAgents, leaveProcess, survivors } from "./support/processes.ts";

/** Claude Code, and an orphan that one of its commands left behind. */
async function startFamily() {
  const { house, session, cwd } = await startClaude({ permissions: "allow" });
  write(cwd, { "leave.sh": leaveProcess });
  answerOf(await house.send(session, script({ run: "sh leave.sh" }, "Left.")));
  const orphan = Number(readFileSync(join(cwd, "left.pid"), "utf8"));
  expect(survivors([orphan])).toEqual([orphan]);
  return { house, session, orphan, family: [...descendantsOf(house.pid), orphan] };
}

test("a clean stop leaves no process", async () => {
  const { house, family } = await startFamily();
  expect(await house.stop()).toBe(0);
  expect(survivors(family)).toEqual([]);
});

test("an agent that dies takes what it started with it", async () => {
  const { house, family } = await startFamily();
  await killAgents(house);
  await expect.poll(() => survivors(family)).toEqual([]);
});

test("after kill -9, the next start ends what is left before it listens", async () => {
  const { house, orphan, family } = await startFamily();
  await house.stop("SIGKILL");
  expect(survivors([orphan])).toEqual([orphan]);
  await house.restart();
  expect(survivors(family)).toEqual([]);
});

test("a house on a copy of the data directory leaves the first one's agents alone", async () => {
  const { house, session, orphan } = await startFamily();
  const dataDir = scratch();
  cpSync(house.dataDir, dataDir, { recursive: true });
  await (await startHouse(undefined, { dataDir })).stop();
  expect(survivors([orphan])).toEqual([orphan]);
  expect(answerOf(await house.send(session, script("Still here.")))).toBe("Still here.");
});

test("closing one session leaves another's processes alone", async () => {
  const { house, orphan } = await startFamily();
  const other = await house.open("claude");
  await house.send(other, "Hello");
  await house.call("DELETE", other);
  expect(survivors([orphan])).toEqual([orphan]);
});
