import "./memory.css";
import { memoryProjects } from "@sumeru/client";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Address, go, link } from "../app/address.ts";
import { explain } from "../app/format.ts";
import { words } from "../app/language.ts";
import { useLoaded } from "../app/use-loaded.ts";
import { useTitle, type View } from "../app/view.ts";
import { Blank } from "../parts/blank.tsx";
import { Icon } from "../parts/icon.tsx";
import { openAddNote } from "./dialogs.tsx";
import { Memories } from "./memories.tsx";

const t = words({
  en: {
    memory: "Memory",
    project: "Project",
    add: "Add a note",
    ask: "Ask a question, then press Enter",
    all: "All",
    notes: "Notes",
    none: "Nothing is remembered yet",
    hint: "Give a gateway “memory: true” in sumeru.yaml, run “sumeru ingest”, or add a note.",
  },
  zh: {
    memory: "记忆",
    project: "项目",
    add: "添加笔记",
    ask: "输入问题，按回车查找",
    all: "全部",
    notes: "笔记",
    none: "还没有任何记忆",
    hint: "在 sumeru.yaml 中为网关设置“memory: true”，运行“sumeru ingest”，或添加一条笔记。",
  },
});

export const memoryView: View = { name: "memory", Page: MemoryPage, entry: { icon: "memory", label: () => t.memory } };

function MemoryPage({ query }: Address): JSX.Element | null {
  useTitle(t.memory);
  const { value, error } = useLoaded((house, signal) => memoryProjects(house, { signal }), []);
  if (!value) return error ? <Blank title={explain(error)} /> : null;
  const projects = value.map(({ project }) => project);
  const project = query.get("project") ?? projects[0] ?? "";
  const q = query.get("q") ?? "";
  const notes = query.has("notes");
  const at = (terms: Record<string, string>): string => link(["memory"], { project, ...terms });
  const ask = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    go(at({ q: `${new FormData(event.currentTarget).get("q")}`.trim() }));
  };

  return (
    <div class="scroller">
      <div class="page memory">
        <div class="row">
          <h1>{t.memory}</h1>
          <button type="button" class="button" onClick={() => openAddNote(project)}>
            <Icon name="plus" />
            {t.add}
          </button>
        </div>
        {project ? (
          <>
            <div class="row">
              <select
                aria-label={t.project}
                value={project}
                onInput={(e) => go(at({ project: e.currentTarget.value }))}
              >
                {[...new Set([...projects, project])].map((name) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
              <div class="segments">
                <a href={at({})} aria-current={!q && !notes && "page"}>
                  {t.all}
                </a>
                <a href={at({ notes: "1" })} aria-current={!q && notes && "page"}>
                  {t.notes}
                </a>
              </div>
            </div>
            <form class="search-box" onSubmit={ask}>
              <Icon name="search" />
              <Question key={project} q={q} />
            </form>
            <Memories key={query.toString()} project={project} q={q} notes={notes} />
          </>
        ) : (
          <Blank title={t.none}>{t.hint}</Blank>
        )}
      </div>
    </div>
  );
}

/** It follows the address, as after the Back button, and otherwise keeps what is being typed. */
function Question({ q }: { q: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = q;
  }, [q]);
  return <input ref={input} type="search" name="q" aria-label={t.ask} placeholder={t.ask} maxLength={1000} />;
}
