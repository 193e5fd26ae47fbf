import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { SumeruError } from "@sumeru/core";
import { type Exchange, pathOf, reply, type Sent } from "./exchange.ts";
import { type Route, route } from "./route.ts";

/** The page shows what agents copied from anywhere, so it may run its own script and reach its own house only. */
const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

const headers = {
  "Content-Security-Policy": policy.join("; "),
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  // Even a link that nobody clicks would otherwise tell its host's name server what it holds.
  "X-DNS-Prefetch-Control": "off",
  "X-Frame-Options": "DENY",
  "Cache-Control": "no-cache",
  Vary: "Accept-Encoding",
};

const mediaTypes: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

interface StaticFile {
  plain: Uint8Array;
  gzipped: Uint8Array;
  etag: string;
}

/** Serves the console from a flat folder of built files, which is read when the first is asked for. */
export function consoleRoutes(folder: string): Route[] {
  let files: Map<string, StaticFile> | undefined;
  const send = async (http: Exchange, name: string): Promise<Sent> => {
    files ??= await readAll(folder);
    const file = files.get(name);
    if (!file) throw new SumeruError("not_found", `The console has no file ${name}. It is at /ui/.`);
    const asked = http.request.headers;
    const type = mediaTypes[extname(name)] ?? "application/octet-stream";
    const own = { ...headers, ETag: file.etag, "Content-Type": type };
    if (asked["if-none-match"] === file.etag) return reply(http, 304, own);
    if (!/\bgzip\b(?!;q=0(?!\.0*[1-9]))/.test(asked["accept-encoding"] ?? "")) return reply(http, 200, own, file.plain);
    return reply(http, 200, { ...own, "Content-Encoding": "gzip" }, file.gzipped);
  };

  return [
    route({
      method: "get",
      paths: ["/ui"],
      summary: "The console",
      open: true,
      gives: ["text/html"],
      alsoEmpty: { 302: "To the same path with its final slash", 304: "The caller has it" },
      // The page names its files and the API relative to itself, which needs the final slash.
      handle: ({ http }) =>
        pathOf(http.request).endsWith("/") ? send(http, "index.html") : reply(http, 302, { Location: "ui/" }),
    }),
    route({
      method: "get",
      paths: ["/ui/{file}"],
      summary: "One of the console's files",
      open: true,
      gives: ["*/*"],
      alsoEmpty: { 304: "The caller has it" },
      handle: ({ http, param }) => send(http, param("file")),
    }),
  ];
}

async function readAll(folder: string): Promise<Map<string, StaticFile>> {
  const read = async (name: string): Promise<[string, StaticFile]> => {
    const plain = await readFile(join(folder, name));
    const etag = `W/"${createHash("sha256").update(plain).digest("base64url")}"`;
    return [name, { plain, gzipped: await promisify(gzip)(plain), etag }];
  };
  return new Map(await Promise.all((await readdir(folder)).map(read)));
}
