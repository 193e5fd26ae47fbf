import type { SearchHit } from "@sumeru/client";
import { connect } from "../connection/connect.ts";
import { type FilterOptions, noteFurtherPages, searchPages } from "../connection/search-pages.ts";
import { ago } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";

export default async function sessions(options: FilterOptions): Promise<void> {
  const found = await searchPages(connect(options), options);
  if (options.json) return stdout.json(found);
  if (found.results.length === 0) return note("No sessions.");
  const paints = { active: stdout.style.green, idle: String, closed: stdout.style.dim };
  printTable(found.results, [
    { title: "SESSION", cell: ({ id }) => id },
    ...(options.fleet ? [{ title: "NODE", cell: ({ node }: SearchHit) => node ?? "" }] : []),
    { title: "GATEWAY", cell: ({ gateway }) => gateway },
    { title: "STATUS", cell: ({ status }) => status, paint: (text, { status }) => paints[status](text) },
    { title: "ACTIVE", cell: ({ lastActiveAt }) => ago(lastActiveAt) },
    { title: "TITLE", cell: ({ title }) => title, shrinks: true },
  ]);
  noteFurtherPages(found);
}
