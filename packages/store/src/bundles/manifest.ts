import { JSONParser } from "@streamparser/json";
import { messageOf } from "@sumeru/core";
import { z } from "zod";
import type { Connection } from "../database/connection.ts";
import { bundleFormat, invalid, limits } from "./format.ts";

const manifestSchema = z.object({ format: z.literal(bundleFormat), session: z.string(), log: z.array(z.string()) });

/** Checks that the staged entries are exactly those that the manifest lists. It is parsed as a stream, for its size. */
export function checkManifest(staging: Connection): z.infer<typeof manifestSchema> {
  const chunks = staging.column("SELECT rowid FROM manifest");
  if (chunks.length === 0) invalid("it has no manifest.json");
  const mostBytes = limits.manifestBytes(staging.value("SELECT count(*) FROM entries"));
  if (staging.value("SELECT total(length(bytes)) FROM manifest") > mostBytes) {
    invalid("manifest.json is far longer than a list of its entries");
  }
  const fields: Record<string, unknown> = {};
  let fault: string | undefined;

  const paths = ["$.format", "$.session", "$.log", "$.sha256.*"];
  const parser = new JSONParser({ paths, keepStack: false });
  parser.onValue = ({ key, value, stack }) => {
    const sql = "UPDATE entries SET is_listed = 1 WHERE path = ? AND sha256 = ?";
    if (stack.length === 1) fields[String(key)] = value;
    else if (!staging.run(sql, String(key), typeof value === "string" ? value : "").changes)
      fault ??= `${key} is missing or was altered`;
  };
  try {
    for (const id of chunks) parser.write(staging.value<Buffer>("SELECT bytes FROM manifest WHERE rowid = ?", id));
    if (!parser.isEnded) parser.end();
  } catch (error) {
    invalid(`manifest.json is not JSON (${messageOf(error)})`);
  }

  if (typeof fields.format === "number" && fields.format > bundleFormat) {
    invalid(`it has format ${fields.format}, and this Sumeru reads up to format ${bundleFormat}`, "Upgrade Sumeru.");
  }
  const manifest = manifestSchema.validate(fields) ? fields : invalid("manifest.json lacks its format, session or log");
  if (fault) invalid(fault);
  const unlisted = staging.value<string>("SELECT path FROM entries WHERE NOT is_listed AND path != 'manifest.json'");
  return unlisted === undefined ? manifest : invalid(`its manifest does not list ${unlisted}`);
}
