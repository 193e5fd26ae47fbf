// Takes bundles apart and puts them together again, without the store's own code for that.
import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { Header, Parser } from "tar";

/** A bundle's entries, by path. */
export function filesOf(bundle) {
  const files = {};
  const onReadEntry = (entry) => {
    const chunks = [];
    entry.on("end", () => (files[entry.path] = Buffer.concat(chunks))).on("data", (chunk) => chunks.push(chunk));
  };
  new Parser({ strict: true, onReadEntry }).end(gunzipSync(bundle));
  return files;
}

export function tarEntry(path, bytes = Buffer.alloc(0), fields = {}) {
  const header = Buffer.alloc(512);
  new Header({ path, size: bytes.length, type: "File", mtime: new Date(0), ...fields }).encode(header);
  return Buffer.concat([header, bytes, Buffer.alloc(-bytes.length & 511)]);
}

export function packed(files, ...rawEntries) {
  const entries = Object.entries(files).map(([path, bytes]) => tarEntry(path, Buffer.from(bytes)));
  return gzipSync(Buffer.concat([...entries, ...rawEntries, Buffer.alloc(1024)]));
}

/** The same files under a manifest that lists them rightly. */
export function relisted({ "manifest.json": manifest, ...files }, changes = {}) {
  const digests = Object.entries(files).map(([path, bytes]) => [
    path,
    createHash("sha256").update(bytes).digest("hex"),
  ]);
  const sha256 = Object.fromEntries(digests);
  return { ...files, "manifest.json": JSON.stringify({ ...JSON.parse(manifest), sha256, ...changes }) };
}
