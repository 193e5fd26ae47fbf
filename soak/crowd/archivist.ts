// Beside the callers, one client does the heavy work: search, fork, export, import, backup, reindex, verify and purge.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { fault } from "../report.ts";
import { envelopeOf } from "../wire.ts";
import { converse } from "./caller.ts";
import { Witness } from "./witness.ts";

/** The start of each word that the archivist's sessions hold, and no other does. */
const stem = "zqxjkvw";

/** Takes one session after another from its first word to its purge. At the end, none of them may have come back. */
export async function archive(crowd) {
  const purged = [];
  for (let count = 0; count === 0 || !crowd.isLeaving; count++) {
    const dice = crowd.dice.for(`archivist ${count}`);
    const { value: session } = await crowd.call("POST", "/gateways/demo/sessions");
    const witness = new Witness("demo", session.id);
    const word = `${stem}${dice.below(1e12)}`;
    const message = { content: `/say ${word}`, key: "only" };
    await converse(crowd, witness, message, dice);
    if (message.closing.event === "done") await dice.pick(chores)({ crowd, witness, word, dice });
    await purge(crowd, witness.path, word);
    purged.push(witness.path);
    await sleep(dice.upTo(2000));
  }
  for (const path of purged) {
    const { status } = await crowd.call("GET", path, undefined, 404);
    if (status !== 404) fault("a purged session has come back", path);
  }
  checkGone(crowd, stem);
}

const turnsAt = async (crowd, path) => (await crowd.call("GET", `${path}/messages`)).value.turns;

/** On a full disk a search may be incomplete, and then says so. */
async function find(crowd, word) {
  for (; ; await sleep(100)) {
    const { value } = await crowd.call("GET", `/sessions?q=${word}&role=assistant`);
    if (value.totalIsExact) return value.results;
  }
}

async function search({ crowd, witness, word }) {
  if ((await find(crowd, word))[0]?.id !== witness.id) fault("a search missed a turn that was sent", witness.id);
  crowd.tally.add("searches");
}

async function fork({ crowd, witness, word }) {
  const turns = await turnsAt(crowd, witness.path);
  await crowd.call("POST", `${witness.path}/fork`);
  // A try that was cut off may have left a fork too, and it must be as whole as the last.
  for (const { id } of (await find(crowd, word)).filter(({ id }) => id !== witness.id)) {
    if (!isDeepStrictEqual(await turnsAt(crowd, `/sessions/${id}`), turns)) fault("a fork is not whole", id);
    await crowd.call("DELETE", `/sessions/${id}?purge=true`);
    crowd.tally.add("forks");
  }
}

async function exportAndImport({ crowd, witness, word }) {
  const turns = await turnsAt(crowd, witness.path);
  const bundle = await crowd.insist("POST", `${witness.path}/export`, {}, buffer);
  await purge(crowd, witness.path, word);
  await crowd.insist("POST", "/import", { body: bundle }, envelopeOf);
  if (!isDeepStrictEqual(await turnsAt(crowd, witness.path), turns)) fault("an import is not whole", witness.id);
  crowd.tally.add("exports and imports");
}

// These three take longer than most of a troubled server's lives, so they get one try.
async function backUp({ crowd, witness, word }) {
  const backup = await crowd.attempt("POST", "/backup", {}, buffer);
  if (backup && !backup.includes(`"content":"${word}"`)) fault("a backup lacks a turn that was sent", witness.id);
  crowd.tally.add(backup ? "backups" : "backups cut short");
}

async function reindex({ crowd }) {
  crowd.tally.add((await crowd.attempt("POST", "/reindex", {}, envelopeOf)) ? "reindexes" : "reindexes cut short");
}

async function verify({ crowd }) {
  const reply = await crowd.attempt("POST", "/verify", {}, envelopeOf);
  if (reply && !reply.value.ok) fault("verify failed on a busy server", reply.value);
  crowd.tally.add(reply ? "verifies" : "verifies cut short");
}

const chores = [search, search, fork, fork, exportAndImport, exportAndImport, backUp, reindex, verify];

async function purge(crowd, path, word) {
  await crowd.call("DELETE", `${path}?purge=true`);
  checkGone(crowd, word);
  crowd.tally.add("purges");
}

function checkGone({ server: { dataDir } }, word) {
  const holders = readdirSync(dataDir).filter((name) => {
    try {
      return readFileSync(join(dataDir, name)).includes(word);
    } catch (error) {
      if (!["EISDIR", "ENOENT"].includes(error.code)) throw error;
      return false;
    }
  });
  if (holders.length) fault("a purged session's text is still on disk", { word, holders });
}
