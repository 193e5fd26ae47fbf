import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { words } from "../app/language.ts";
import { useOverview } from "../app/overview.ts";
import { Icon } from "../parts/icon.tsx";
import { turnWords } from "../session/turn.tsx";

const t = words({
  en: {
    gateway: "Gateway",
    role: "Said by",
    tool: "Tool",
    folder: "Folder",
    since: "From",
    until: "To",
    any: "Any",
    filters: "Filters",
    session: "In one session only",
  },
  zh: {
    gateway: "网关",
    role: "角色",
    tool: "工具",
    folder: "目录",
    since: "开始日期",
    until: "结束日期",
    any: "不限",
    filters: "筛选",
    session: "仅限一个会话",
  },
});

/** The fields of a search, as they are in its address. */
export type Terms = Record<string, string>;

export function Filters({
  terms,
  onChange,
}: {
  terms: Terms;
  onChange(name: string, value: string): void;
}): JSX.Element {
  const { gateways = [], sessions = [] } = useOverview();
  // Only a narrow screen folds them.
  const [open, setOpen] = useState(Object.keys(terms).some((name) => name !== "q"));
  // An imported session may name a gateway that is not here.
  const names = [...gateways.map(({ name }) => name), ...sessions.map(({ gateway }) => gateway), terms.gateway ?? ""];
  const bound = (name: string) => ({
    value: terms[name] ?? "",
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(name, currentTarget.value),
  });
  const choice = (name: "gateway" | "role", options: [value: string, label: string][]): JSX.Element => (
    <label class="field">
      {t[name]}
      <select {...bound(name)}>
        {[["", t.any], ...options].map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="filters" data-open={open}>
      <button type="button" class="button quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        {t.filters}
      </button>
      {choice(
        "gateway",
        [...new Set(names)].filter(Boolean).map((name) => [name, name]),
      )}
      {choice(
        "role",
        (["user", "assistant", "system"] as const).map((role) => [role, turnWords[role]]),
      )}
      {(["tool", "folder"] as const).map((name) => (
        <label key={name} class="field">
          {t[name]}
          <input placeholder={t.any} autocapitalize="off" spellcheck={false} {...bound(name)} />
        </label>
      ))}
      {(["since", "until"] as const).map((name) => (
        <label key={name} class="field">
          {t[name]}
          <input type="date" max="9999-12-31" {...bound(name)} />
        </label>
      ))}
      {terms.session && (
        <button type="button" class="button" onClick={() => onChange("session", "")}>
          {t.session}
          <Icon name="close" />
        </button>
      )}
    </div>
  );
}
