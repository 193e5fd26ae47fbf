import type { Role, SearchHit } from "@sumeru/client";
import { connect } from "../connection/connect.ts";
import { findSession } from "../connection/find-session.ts";
import { type FilterOptions, noteFurtherPages, searchPages } from "../connection/search-pages.ts";
import { ago } from "../terminal/format.ts";
import { note, stdout } from "../terminal/output.ts";
import { oneLine, safe } from "../terminal/safe-text.ts";

interface SearchOptions extends FilterOptions {
  role?: Role;
  tool?: string;
  session?: string;
}

export default async function search(words: string[], options: SearchOptions): Promise<void> {
  const client = connect(options);
  const session = options.session && (await findSession(client, options.session)).id;
  const { role, tool } = options;
  const found = await searchPages(client, options, { q: words.join(" "), role, tool, session });
  if (options.json) return stdout.json(found);
  if (found.results.length === 0) return note("Nothing matches.");
  stdout.line(found.results.map((hit) => `${heading(hit)}\n  ${snippet(hit)}`).join("\n\n"));
  noteFurtherPages(found);
}

function heading({ id, node, gateway, lastActiveAt, turnIndex, role }: SearchHit): string {
  const facts = [node, gateway, ago(lastActiveAt), turnIndex !== null && `turn ${turnIndex}`, role].filter(Boolean);
  return `${stdout.style.cyan(oneLine(id))}  ${stdout.style.dim(oneLine(facts.join(" · ")))}`;
}

/** Without colour, the matches keep their << and >>. */
function snippet({ matchContext, matches }: SearchHit): string {
  const { isColorSupported, bold, yellow } = stdout.style;
  if (!isColorSupported) return oneLine(matchContext);
  const part = (from: number, to?: number): string => safe(matchContext.slice(from, to)).replace(/\s+/g, " ");
  const marked = matches.map(
    ([start, end], at) => part(matches[at - 1]?.[1] ?? 0, start) + bold(yellow(part(start + 2, end - 2))),
  );
  return (marked.join("") + part(matches.at(-1)?.[1] ?? 0)).trim();
}
