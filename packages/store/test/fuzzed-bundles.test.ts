// A real bundle, changed by its structure. It is refused with its cause and leaves nothing, or is a sound session.
import { gzipSync } from "node:zlib";
import { decode } from "cborg";
import fc from "fast-check";
import { Pax } from "tar";
import { expect, test } from "vitest";
import { patience, runs, scale } from "../../../test/fuzz/budget.ts";
import { jsonOf, mutated, oddValue } from "../../../test/fuzz/mutate.ts";
import { expectSoundHouse, failuresOf, rawFailure } from "../../../test/fuzz/sound.ts";
import { startHouse } from "../../../test/support/house.ts";
import { hashOf, toCbor } from "../src/ocas/hash.ts";
import { turnType } from "../src/ocas/types.ts";
import { filesOf, packed, relisted, tarEntry } from "./archives.ts";

const house = await startHouse({ gateways: { demo: { adapter: "demo", config: { permissions: "allow" } } } });
const session = await house.open();
for (const message of ["/think Hm\n/ask 登录\n/say Done.", "/fail No"]) await house.send(session, message);
const download = async (path) => Buffer.from(await (await house.request("POST", path)).arrayBuffer());
const files = filesOf(await download(`${session}/export`));
await house.call("DELETE", `${session}?purge=true`);

const manifest = JSON.parse(files["manifest.json"]);
const nodeAt = (hash) => decode(files[`cas/${hash}.bin`]);
const [root, log] = [manifest.session, manifest.log[0]].map(nodeAt);
/** The session's facts, then its events, with each turn in place of its hash. */
const content = [
  root.payload,
  ...log.payload.events.map((event) => (event.turn ? { ...event, turn: nodeAt(event.turn).payload } : event)),
];

/** The hashes and the manifest are right again, so only the content is wrong. */
function bundleOf([facts, ...events]) {
  const nodes = {};
  const put = (type, given) => {
    const payload = JSON.parse(JSON.stringify(given));
    const hash = hashOf(type, payload);
    nodes[`cas/${hash}.bin`] = toCbor({ type, payload, timestamp: 0 });
    return hash;
  };
  const linked = events.map((event) =>
    event?.turn === undefined ? event : { ...event, turn: put(turnType.hash, event.turn) },
  );
  const last = put(log.type, { events: linked });
  return packed(relisted({ ...files, ...nodes }, { session: put(root.type, { ...facts, log: last }), log: [last] }));
}

async function importing(bundle) {
  const { status, value } = await house.call("POST", "/import", bundle);
  if (status !== 201) {
    expect(`${value.error}: ${value.message} ${failuresOf(house)}`).toMatch(
      /^(invalid_bundle|too_large): .{20,2000}$/s,
    );
    expect(value.message).not.toMatch(rawFailure);
    expect((await house.get("/sessions")).total).toBe(0);
    return "refused";
  }
  const path = `/sessions/${value.id}`;
  for (const format of ["markdown", "atif"]) await download(`${path}/export?format=${format}`);
  expect(await house.call("POST", "/import", await download(`${path}/export`))).toMatchObject({ status: 201, value });
  await expectSoundHouse(house);
  await house.call("DELETE", `${path}?purge=true`);
  return "imported";
}

async function fuzz(bundles, short) {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(bundles, async ([, bundle]) => void outcomes.add(await importing(bundle()))),
    runs(short),
  );
  expect(outcomes).toEqual(new Set(["refused", "imported"]));
}

/** With what it was made of, for the report of a failure. */
const made = (parts, make) => parts.map((part) => [part, () => make(part)]);

test("its nodes' content", patience, () => fuzz(made(mutated(content, 1), bundleOf), 150));

test("its manifest, and its nodes' envelopes", patience, () => {
  const nodePath = fc.constantFrom(...Object.keys(files).filter((path) => path.startsWith("cas/")));
  const envelope = fc.tuple(nodePath, fc.constantFrom("type", "payload", "timestamp", "other"), oddValue);
  const changedNode = ([path, key, odd]) =>
    packed(relisted({ ...files, [path]: toCbor({ ...decode(files[path]), [key]: odd }) }));
  const changedManifest = (changed) => packed({ ...files, "manifest.json": jsonOf(changed) });
  return fuzz(fc.oneof(made(envelope, changedNode), made(mutated(manifest, 1), changedManifest)), 100);
});

test.skipIf(scale === 1)("a bundle is refused when it has unpacked to 8 GiB", patience, async () => {
  // Each small node follows a long extended header, so that no disk is filled.
  const filler = gzipSync(new Pax({ comment: "a".repeat(700_000) }).encode());
  const entries = Array.from({ length: 12_500 }, (_, payload) => {
    const path = `cas/${hashOf(turnType.hash, payload)}.bin`;
    return [filler, gzipSync(tarEntry(path, Buffer.from(toCbor({ type: turnType.hash, payload }))))];
  });
  const { value } = await house.call("POST", "/import", Buffer.concat(entries.flat()));
  expect(value).toMatchObject({ error: "too_large", message: expect.stringContaining("8192 MiB") });
});

test("its archive", patience, () => {
  const types = [
    "File",
    "OldFile",
    "Directory",
    "FIFO",
    "SparseFile",
    "ExtendedHeader",
    "GlobalExtendedHeader",
    "NextFileHasLongPath",
  ];
  const paths = fc.constantFrom("", ".", "./", "cas/", "manifest.json", "./vars.jsonl", "a/".repeat(60), "登录");
  const size = fc.constantFrom(0, 1, 511, 512, 513, 2 ** 20, 2 ** 40);
  const change = fc.record(
    {
      at: fc.nat(Object.keys(files).length - 1),
      header: fc.record({ type: fc.constantFrom(...types), path: paths, size }, { requiredKeys: [] }),
      pax: fc.record({ path: paths, size: fc.oneof(size, fc.constantFrom(-1, 1.5, "many")) }, { requiredKeys: [] }),
      moveTo: fc.nat(20),
    },
    { requiredKeys: ["at"] },
  );
  const archive = ({ at, header, pax, moveTo = at }) => {
    const entries = Object.entries(files).map(([path, bytes], index) =>
      tarEntry(path, bytes, index === at ? header : {}),
    );
    entries.splice(moveTo, 0, ...(pax ? [new Pax(pax).encode()] : []), ...entries.splice(at, 1));
    return gzipSync(Buffer.concat([...entries, Buffer.alloc(1024)]));
  };
  return fuzz(made(change, archive), 100);
});
