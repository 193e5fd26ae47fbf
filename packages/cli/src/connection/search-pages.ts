import type { Reply, SearchRequest, SumeruClient } from "@sumeru/client";
import { CommandError } from "../exit-codes.ts";
import { number } from "../terminal/format.ts";
import { note } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";
import { type ClientOptions, folderFor } from "./connect.ts";

export interface FilterOptions extends ClientOptions {
  gateway?: string;
  folder?: string;
  since?: string;
  until?: string;
  limit: number;
  offset: number;
}

/** One result for all the pages that `limit` takes. */
export async function searchPages(
  client: SumeruClient,
  { gateway, folder, since, until, limit, offset, ...options }: FilterOptions,
  terms: SearchRequest = {},
): Promise<Reply<"search-result">> {
  const query = {
    ...terms,
    gateway,
    folder: folder && folderFor(options, folder),
    scope: options.fleet ? ("fleet" as const) : undefined,
    since: since && instant(since, "00:00:00.000"),
    until: until && instant(until, "23:59:59.999"),
  };
  const results: Reply<"search-result">["results"] = [];
  for (;;) {
    const page = await client.search({ ...query, offset: offset + results.length, limit: limit - results.length });
    results.push(...page.results);
    if (results.length < limit && page.results.length >= page.limit) continue;
    if (page.unanswered?.length)
      note(oneLine(`No answer from: ${page.unanswered.join(", ")}. Their sessions are missing.`));
    return { ...page, offset, limit, results };
  }
}

type Page = Pick<Reply<"search-result">, "total" | "totalIsExact" | "offset"> & { results: unknown[] };

export function noteFurtherPages({ total, totalIsExact, offset, results }: Page): void {
  const next = offset + results.length;
  if (next >= total && totalIsExact) return;
  note(`${offset + 1} to ${next} of ${totalIsExact ? "" : "at least "}${number(total)}. For more: --offset ${next}`);
}

const unitMs: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** A date or a time without a zone is local, as all times that the commands print are. */
function instant(given: string, timeOfDay: string): string {
  const [, count, unit = ""] = /^(\d{1,4})([mhdw])$/.exec(given) ?? [];
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d.*))?$/i.exec(given) ?? [];
  const ms = count ? Date.now() - Number(count) * (unitMs[unit] as number) : Date.parse(`${day}T${time ?? timeOfDay}`);
  if (!Number.isNaN(ms)) return new Date(ms).toISOString();
  throw new CommandError(`"${given}" is not a time. Give one such as 2027-01-31, "2027-01-31 09:00" or 7d.`, "usage");
}
