import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { SumeruError } from "@sumeru/core";
import { getMimeType } from "hono/utils/mime";
import { type HttpContext, type Route, route } from "./route.ts";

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

interface StaticFile {
  plain: Uint8Array<ArrayBuffer>;
  gzipped: Uint8Array<ArrayBuffer>;
  etag: string;
}

/** Serves the console from a flat folder of built files, which is read when the first is asked for. */
export function consoleRoutes(folder: string): Route[] {
  let files: Map<string, StaticFile> | undefined;
  const send = async (http: HttpContext, name: string): Promise<Response> => {
    files ??= await readAll(folder);
    const file = files.get(name);
    if (!file) throw new SumeruError("not_found", `The console has no file ${name}. It is at /ui/.`);
    const own = { ...headers, ETag: file.etag, "Content-Type": getMimeType(name) ?? "application/octet-stream" };
    if (http.req.header("if-none-match") === file.etag) return http.body(null, 304, own);
    if (!/\bgzip\b(?!;q=0(?!\.0*[1-9]))/.test(http.req.header("accept-encoding") ?? "")) {
      return http.body(file.plain, 200, own);
    }
    return http.body(file.gzipped, 200, { ...own, "Content-Encoding": "gzip" });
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
        new URL(http.req.url).pathname.endsWith("/") ? send(http, "index.html") : http.redirect("ui/"),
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
