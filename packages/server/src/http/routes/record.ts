import { type ExportFormat, exportFormatSchema, SumeruError, usageQuerySchema } from "@sumeru/core";
import { z } from "zod";
import { download } from "../download.ts";
import { reply } from "../exchange.ts";
import { route, sessionPaths } from "../route.ts";

const exportFiles: Record<ExportFormat, { ending: string; type: string }> = {
  bundle: { ending: "tar.gz", type: "application/gzip" },
  markdown: { ending: "md", type: "text/markdown; charset=utf-8" },
  atif: { ending: "atif.json", type: "application/json" },
};

export const recordRoutes = [
  route({
    method: "get",
    paths: ["/ocas/{hash}"],
    summary: "One node of the record",
    headers: { "If-None-Match": "The node's ETag, for a 304." },
    gives: ["application/json"],
    alsoEmpty: { 304: "The caller has it" },
    handle({ house, http, param }) {
      const hash = param("hash").toUpperCase();
      if (!/^[0-9A-HJKMNP-TV-Z]{13}$/.test(hash)) {
        throw new SumeruError("invalid_hash", "A hash is 13 Crockford Base32 digits, as in a turn's hash field.");
      }
      const node = house.store.node(hash);
      if (!node) throw new SumeruError("ocas_not_found", `The record has no node ${hash}.`);
      const headers = { ETag: `"${hash}"`, "Cache-Control": "private, max-age=31536000, immutable" };
      if (http.request.headers["if-none-match"]?.includes(headers.ETag)) return reply(http, 304, headers);
      const json = JSON.stringify({ type: node.name, schema: node.type, value: node.payload });
      return reply(http, 200, { ...headers, "Content-Type": "application/json" }, json);
    },
  }),
  route({
    method: "post",
    paths: sessionPaths("/export"),
    summary: "Export a session",
    query: z.object({ format: exportFormatSchema.default("bundle") }),
    gives: Object.values(exportFiles).map(({ type }) => type),
    async handle({ house, http, query: { format }, session }) {
      const { id } = session();
      const { body, nodes } = await house.store.exportSession(id, format);
      return download(http, body, `${id}.${exportFiles[format].ending}`, {
        "Content-Type": exportFiles[format].type,
        "X-Sumeru-Export-Session": id,
        "X-Sumeru-Export-Nodes": nodes,
      });
    },
  }),
  route({
    method: "post",
    paths: ["/import"],
    summary: "Import a bundle",
    takes: "application/gzip",
    status: 201,
    reply: "session",
    handle: ({ house, http }) => house.sessions.import(http.request),
  }),
  route({
    method: "get",
    paths: ["/usage"],
    summary: "Runs, tokens and cost for each day and gateway",
    query: usageQuerySchema,
    reply: "usage",
    handle: ({ house, query }) => house.store.usage(query.days),
  }),
  route({
    method: "post",
    paths: ["/verify"],
    summary: "Rehash every node, and check each log and the search index",
    reply: "verification",
    handle: ({ house }) => house.store.verify(),
  }),
  route({
    method: "post",
    paths: ["/reindex"],
    summary: "Rebuild the search index from the record",
    reply: "reindexed",
    handle: ({ house }) => house.store.reindex(),
  }),
  route({
    method: "post",
    paths: ["/backup"],
    summary: "Download a consistent copy of the database",
    gives: ["application/vnd.sqlite3"],
    async handle({ house, http }) {
      const { body, bytes } = await house.store.backup();
      return download(http, body, "record.db", { "Content-Type": "application/vnd.sqlite3", "Content-Length": bytes });
    },
  }),
];
