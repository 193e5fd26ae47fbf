// Reads a bundle's archive into a scratch database. No entry is ever written under its own name.
import { createHash } from "node:crypto";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { messageOf } from "@sumeru/core";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { type Connection, scratchDatabase } from "../database/connection.ts";
import { invalid, limits, tooLarge } from "./format.ts";
import { decodeNode } from "./nodes.ts";

/** What may lie between entries or after the last: headers and padding. */
const slackBytes = 2 ** 20;

export function stagingDatabase(): Connection {
  return scratchDatabase(`
    CREATE TABLE entries (path TEXT PRIMARY KEY, sha256 TEXT, is_listed INTEGER DEFAULT 0, node INTEGER) WITHOUT ROWID;
    CREATE TABLE nodes (type TEXT, json TEXT);
    CREATE TABLE manifest (bytes BLOB);
    CREATE TABLE runs (id TEXT PRIMARY KEY) WITHOUT ROWID`);
}

export async function unpack(source: AsyncIterable<Uint8Array>, staging: Connection): Promise<void> {
  const seen = { bytes: 0, declaredBytes: 0, otherBytes: 0, otherEntries: 0, isWhole: false };

  function admit({ type, size }: ReadEntry, path: string, isNode: boolean): void {
    if (type !== "File" && type !== "Directory") invalid(`${path} is not a plain file`);
    if (/^\/|\\|(^|\/)\.\.(\/|$)/.test(path)) invalid(`the path ${path} leads outside it`);
    if (size > limits.entryBytes) tooLarge(path, limits.entryBytes);
    seen.declaredBytes = seen.bytes + size;
    if (isNode) return;
    seen.otherBytes += size;
    if (seen.otherBytes > limits.otherBytes) tooLarge("what is not a node", limits.otherBytes);
    if (++seen.otherEntries > limits.otherEntries) invalid(`over ${limits.otherEntries} of its entries are not nodes`);
  }

  function read(entry: ReadEntry): void {
    const path = entry.path.replace(/^\.\//, "");
    const hash = /^cas\/(\w{13})\.bin$/.exec(path)?.[1];
    admit(entry, path, hash !== undefined);
    const digest = createHash("sha256");
    const chunks: Buffer[] = [];
    entry.on("end", () => {
      if (entry.type === "Directory") return;
      const decoded = hash && decodeNode(hash, Buffer.concat(chunks.splice(0)));
      const node = decoded ? staging.insert("INSERT INTO nodes VALUES (?, ?)", decoded.type, decoded.json) : null;
      const sql = "INSERT OR IGNORE INTO entries (path, sha256, node) VALUES (?, ?, ?)";
      if (!staging.run(sql, path, digest.digest("hex"), node).changes) invalid(`it holds ${path} twice`);
    });
    entry.on("data", (chunk) => {
      digest.update(chunk);
      if (hash) chunks.push(chunk);
      else if (path === "manifest.json") staging.run("INSERT INTO manifest VALUES (?)", chunk);
    });
  }

  // The parser calls back before `write` returns, so whatever these throw comes out of it.
  const parser = new Parser({
    onReadEntry: read,
    onwarn: (_code, message) => invalid(`it is no sound tar (${message})`),
  });
  parser.on("ignoredEntry", ({ path }: ReadEntry) => invalid(`${path} is not a plain file`));
  parser.on("eof", () => (seen.isWhole = true));

  async function parse(tar: AsyncIterable<Buffer>): Promise<void> {
    for await (const chunk of tar) {
      // The parser would unpack a second layer of compression itself, out of sight of the limits.
      if (seen.bytes === 0 && (chunk[0] === 0x1f || chunk[0] === 0x28)) invalid("it is compressed twice");
      seen.bytes += chunk.length;
      if (seen.bytes > limits.unpackedBytes) tooLarge("all of it, unpacked,", limits.unpackedBytes);
      if (seen.bytes > seen.declaredBytes + slackBytes) invalid("it holds data that belongs to no entry");
      if (!seen.isWhole) parser.write(chunk);
    }
  }

  try {
    // A failure of the source reaches `parse` through the gunzip stream.
    await parse(pipeline(source, createGunzip({ chunkSize: 256 * 1024 }), () => {}));
  } catch (error) {
    const isZlibs = String((error as NodeJS.ErrnoException).code).startsWith("Z_");
    if (isZlibs) invalid(`it is cut short, or is not gzip (${messageOf(error)})`);
    throw error;
  }
  if (!seen.isWhole) invalid("it is cut short");
}
