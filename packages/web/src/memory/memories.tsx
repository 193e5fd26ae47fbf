import { type Memory, ProjectMemory } from "@sumeru/client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { link } from "../app/address.ts";
import { ago, explain, moment } from "../app/format.ts";
import { words } from "../app/language.ts";
import { useLoaded } from "../app/use-loaded.ts";
import { Blank } from "../parts/blank.tsx";
import { Pager } from "../parts/pager.tsx";
import { turnWords } from "../session/turn.tsx";
import { forgetWords, openForget } from "./dialogs.tsx";
import { Excerpt } from "./excerpt.tsx";

const t = words({
  en: {
    total: (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "memory" : "memories"}, the newest first`,
    best: "The best match first",
    nothing: "Nothing here",
    open: "Open the session",
  },
  zh: {
    total: (count) => `共 ${count} 条记忆，最新的在前`,
    best: "最相关的在前",
    nothing: "没有内容",
    open: "打开会话",
  },
});

const limit = 30;

/** What a question recalls, or without one the project's memories. */
export function Memories({ project, q, notes }: { project: string; q: string; notes: boolean }): JSX.Element | null {
  const [offset, setOffset] = useState(0);
  const { value, error } = useLoaded<{ results: Memory[]; total?: number }>(
    (house, signal) => {
      const memory = new ProjectMemory(house, project);
      return q ? memory.recall(q, { limit, signal }) : memory.list({ notes, offset, limit, signal });
    },
    [project, offset],
  );
  if (error) return <Blank title={explain(error)} />;
  if (!value) return null;
  const { results, total = 0 } = value;
  return (
    <>
      <div role="status">
        {results.length === 0 ? <Blank title={t.nothing} /> : <p class="caption">{q ? t.best : t.total(total)}</p>}
      </div>
      <ul class="card divided">{results.map((memory) => memoryRow(project, memory))}</ul>
      <Pager offset={offset} limit={limit} hasMore={offset + limit < total} onTurn={setOffset} />
    </>
  );
}

function memoryRow(project: string, memory: Memory): JSX.Element {
  const { id, sessionId, index, gateway, role, timestamp } = memory;
  return (
    <li key={id} class="memory-row">
      <Excerpt memory={memory} />
      <button type="button" class="button quiet" onClick={() => openForget(project, memory)}>
        {forgetWords.forget}
      </button>
      <p class="facts">
        <time dateTime={timestamp} title={moment(timestamp)}>
          {ago(timestamp)}
        </time>
        <span>{gateway}</span>
        {role && <span>{turnWords[role]}</span>}
        <span>
          <a href={link(["sessions", sessionId, ...(index === null ? [] : ["turns", index])])}>{t.open}</a>
        </span>
      </p>
    </li>
  );
}
