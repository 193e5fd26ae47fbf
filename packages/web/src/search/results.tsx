import type { SearchHit, SearchRequest } from "@sumeru/client";
import type { ComponentChild, JSX } from "preact";
import { useState } from "preact/hooks";
import { link } from "../app/address.ts";
import { explain } from "../app/format.ts";
import { plural, words } from "../app/language.ts";
import { useLoaded } from "../app/use-loaded.ts";
import { Blank } from "../parts/blank.tsx";
import { Pager } from "../parts/pager.tsx";
import { SessionRow } from "../parts/session-list.tsx";
import { turnWords } from "../session/turn.tsx";

const t = words({
  en: {
    found: (count: number, more: boolean, turns: boolean) =>
      (more ? "At least " : "") + plural(count, turns ? "turn" : "session"),
    nothing: "Nothing matches",
    hint: "Every word must occur in one turn. Quotes make a phrase.",
  },
  zh: {
    found: (count, more, turns) => `${more ? "至少" : "共"} ${count} ${turns ? "轮" : "个会话"}`,
    nothing: "没有匹配的结果",
    hint: "所有词须出现在同一轮中；加引号可搜索短语。",
  },
});

const limit = 30;

/** The user means days by their own clock, and the API's bare dates are in UTC. */
function requestOf(asked: string): SearchRequest {
  const { since, until, ...terms } = Object.fromEntries(new URLSearchParams(asked));
  const time = (day: string | undefined, at: string) => day && (new Date(`${day}T${at}`).toJSON() ?? day);
  return { ...terms, since: time(since, "00:00"), until: time(until, "23:59:59.999") };
}

export function Results({ asked }: { asked: string }): JSX.Element | null {
  const [page, setPage] = useState({ asked, offset: 0 });
  const offset = page.asked === asked ? page.offset : 0;
  const request = { ...requestOf(asked), offset, limit };
  const { value, error } = useLoaded((house, signal) => house.search({ ...request, signal }), [asked, offset]);
  if (error) return <Blank title={explain(error)} />;
  if (!value) return null;
  const { query, total, totalIsExact, results } = value;
  return (
    <>
      <div role="status">
        {total === 0 ? (
          <Blank title={t.nothing}>{query && t.hint}</Blank>
        ) : (
          <p class="caption">{t.found(total, !totalIsExact, Boolean(request.session && query))}</p>
        )}
      </div>
      <ul class="card divided">{results.map((hit) => hitRow(hit, query))}</ul>
      <Pager
        offset={offset}
        limit={limit}
        hasMore={offset + limit < total || (!totalIsExact && results.length === limit)}
        onTurn={(offset) => setPage({ asked, offset })}
      />
    </>
  );
}

function hitRow(hit: SearchHit, query: string): JSX.Element {
  const { id, turnIndex, role } = hit;
  if (turnIndex === null) return <SessionRow key={id} session={hit} />;
  // The house also matches what was not typed just so, such as the words of a Chinese phrase apart.
  const found = new Set(hit.matches.map((match) => matched(hit, match)));
  const q = [...found].map((text) => (text === query ? "" : `"${text}" `)).join("") + query;
  return (
    <SessionRow key={`${id} ${turnIndex}`} session={hit} href={link(["sessions", id, "turns", turnIndex], { q })}>
      <span class="snippet">
        <span class="muted">{role && turnWords[role]}</span> {marked(hit)}
      </span>
    </SessionRow>
  );
}

const matched = ({ matchContext }: SearchHit, [start, end]: [number, number]): string =>
  matchContext.slice(start + "<<".length, end - ">>".length);

function marked(hit: SearchHit): ComponentChild[] {
  const { matchContext, matches } = hit;
  const pieces = matches.flatMap(([start, end], at) => [
    matchContext.slice(matches[at - 1]?.[1] ?? 0, start),
    <mark key={start}>{matched(hit, [start, end])}</mark>,
  ]);
  return [...pieces, matchContext.slice(matches.at(-1)?.[1] ?? 0)];
}
