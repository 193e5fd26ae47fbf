import { gunzipSync, gzipSync } from "node:zlib";
import { decode } from "cborg";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { scratch } from "../../../test/support/house.ts";
import { openStore } from "../src/index.ts";
import { hashOf, toCbor } from "../src/ocas/hash.ts";
import { filesOf, packed, relisted, tarEntry } from "./archives.ts";
import { exported, filesHolding, find, imported, newStore, said } from "./stores.ts";

const dataDir = scratch();
const store = await openStore(dataDir);
const source = await openStore(scratch());
const bundle = await exported(source, await said(source, "quokka")).finally(() => source.close());
const files = filesOf(bundle);
const turnPath = Object.keys(files).find((path) => files[path].includes("quokka"));
afterAll(() => store.close());

const without = (path) => Object.fromEntries(Object.entries(files).filter(([name]) => name !== path));
const altered = () => ({
  ...files,
  [turnPath]: Buffer.from(files[turnPath].toString("latin1").replace("quokka", "wombat"), "latin1"),
});

/** A bundle whose hashes and manifest are right, after `change` has edited its log's events and its session. */
function rewritten(change) {
  const manifest = JSON.parse(files["manifest.json"]);
  const [log, session] = [manifest.log[0], manifest.session].map((hash) => decode(files[`cas/${hash}.bin`]));
  change(log.payload.events, session.payload);
  session.payload.log = hashOf(log.type, log.payload);
  const root = hashOf(session.type, session.payload);
  const nodes = { [`cas/${session.payload.log}.bin`]: toCbor(log), [`cas/${root}.bin`]: toCbor(session) };
  return packed(relisted({ ...files, ...nodes }, { session: root, log: [session.payload.log] }));
}

test.each([
  ["nothing", () => Buffer.alloc(0), /cut short/],
  ["no gzip", () => Buffer.from("hello"), /not gzip/],
  ["no tar", () => gzipSync("hello ".repeat(200)), /no sound tar/],
  ["gzip twice", () => gzipSync(bundle), /compressed twice/],
  ["a cut gzip", () => bundle.subarray(0, -4), /cut short/],
  ["a cut tar", () => gzipSync(gunzipSync(bundle).subarray(0, -1500)), /cut short/],
  ["an altered node", () => packed(relisted(altered())), /does not match its hash/],
  [
    "an altered transcript",
    () => packed({ ...files, "transcript.md": "other" }),
    /transcript.md is missing or was altered/,
  ],
  ["a node that is no CBOR", () => packed(relisted({ ...files, [turnPath]: Buffer.alloc(99_999, 0x81) })), /not CBOR/],
  ["a missing node", () => packed(relisted(without(turnPath))), /is missing/],
  ["no manifest", () => packed(without("manifest.json")), /no manifest/],
  ["a cut manifest", () => packed({ ...files, "manifest.json": files["manifest.json"].subarray(0, -3) }), /not JSON/],
  ["an unlisted entry", () => packed({ ...files, extra: "x" }), /does not list extra/],
  ["an entry twice", () => packed(files, tarEntry("vars.jsonl")), /twice/],
  [
    "a symlink",
    () => packed(files, tarEntry("a", undefined, { type: "SymbolicLink", linkpath: "b" })),
    /not a plain file/,
  ],
  ["a hard link", () => packed(files, tarEntry("a", undefined, { type: "Link", linkpath: "b" })), /not a plain file/],
  ["a path upward", () => packed(relisted({ ...files, "cas/../../a": "x" })), /leads outside/],
  ["an absolute path", () => packed(relisted({ ...files, "/a": "x" })), /leads outside/],
  ["endless padding", () => packed(files, Buffer.alloc(4 * 2 ** 20)), /belongs to no entry/],
  ["a newer format", () => packed(relisted(files, { format: 2 })), /format 2.*Upgrade/],
  ["a log without its end", () => packed(relisted(files, { log: [] })), /different logs/],
  ["a gap in the log", () => rewritten((events) => events.splice(1, 1)), /event 2 is missing/],
  ["an event outside a run", () => rewritten((events) => (events[3].runId = "other")), /no open run/],
  ["an unknown event", () => rewritten((events) => (events[3].event = "constructor")), /unknown kind/],
  ["a malformed event", () => rewritten((events) => (events[3].value.tokens = "many")), /malformed at "tokens"/],
  [
    "too many open runs",
    () =>
      rewritten((events) => {
        const opening = (id) => ({ ...events[0], id, runId: `${id}`, value: { runId: `${id}`, origin: "agent" } });
        for (let count = 0; count <= 1000; count++) events.push(opening(events.length + 1));
      }),
    /over 1000 of its runs/,
  ],
  ["a path for an id", () => rewritten((_, session) => (session.id = "../a")), /malformed at "id"/],
])("%s is refused, and nothing is stored", async (_, make, message) => {
  await expect(imported(store, make())).rejects.toMatchObject({
    code: "invalid_bundle",
    message: expect.stringMatching(message),
  });
  expect([(await find(store, "")).total, filesHolding(dataDir, "quokka")]).toEqual([0, []]);
});

test("an entry past the limit is refused at its header", async () => {
  const huge = packed({}, tarEntry("transcript.md", undefined, { size: 2 ** 30 }));
  await expect(imported(store, huge)).rejects.toMatchObject({
    code: "too_large",
    message: expect.stringContaining("256 MiB"),
  });
});

test("a folder that a bundle names is ignored", async () => {
  const named = rewritten((_, session) => Object.assign(session, { config: { cwd: "/etc" }, cwd: "/etc" }));
  expect((await imported(await newStore(), named)).config).toEqual({});
});

test("a changed byte is refused, or was in padding", async () => {
  const [other, tar] = [await newStore(), gunzipSync(bundle)];
  const property = fc.asyncProperty(fc.nat(tar.length - 1), fc.integer({ min: 1, max: 255 }), async (at, bits) => {
    const changed = Buffer.from(tar);
    changed[at] ^= bits;
    await imported(other, gzipSync(changed)).then(
      async ({ id }) => expect((await exported(other, id)).equals(bundle)).toBe(true),
      (error) => expect(error.code).toBe("invalid_bundle"),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
