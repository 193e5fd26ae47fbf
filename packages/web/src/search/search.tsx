import "./search.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Address, address, go, link, replaceAddress } from "../app/address.ts";
import { words } from "../app/language.ts";
import { useTitle, type View } from "../app/view.ts";
import { Icon } from "../parts/icon.tsx";
import { Filters, type Terms } from "./filters.tsx";
import { Results } from "./results.tsx";

const t = words({
  en: { search: "Search", prompt: "Search messages, reasoning and tool calls" },
  zh: { search: "搜索", prompt: "搜索消息、思考过程和工具调用" },
});

export const searchView: View = { name: "search", Page: Search, entry: { icon: "search", label: () => t.search } };

export function focusSearch(): void {
  if (address.value.path[0] !== "search") go(link(["search"]));
  else document.querySelector<HTMLInputElement>(".search-box input")?.select();
}

/** A search starts when typing has paused this long. */
const pauseMs = 100;

function Search({ query }: Address): JSX.Element {
  useTitle(t.search);
  const asked = query.toString();
  const [terms, setTerms] = useState<Terms>(Object.fromEntries(query));
  // The letters on the way to a Chinese word are not what the user is looking for.
  const [composing, setComposing] = useState(false);
  useEffect(() => {
    const left = new AbortController();
    // Only another address, such as by the Back button, may replace what is being typed.
    addEventListener("hashchange", () => setTerms(Object.fromEntries(address.value.query)), left);
    addEventListener("compositionend", () => setComposing(false), left);
    focusSearch();
    return () => left.abort();
  }, []);
  useEffect(() => {
    if (composing) return;
    const ask = (): unknown => address.value.path[0] === "search" && replaceAddress(link(["search"], terms));
    const timer = setTimeout(ask, pauseMs);
    return () => clearTimeout(timer);
  }, [terms, composing]);
  const change = (name: string, value: string): void => setTerms({ ...terms, [name]: value });
  const onInput = ({ currentTarget, isComposing }: JSX.TargetedInputEvent<HTMLInputElement>): void => {
    setComposing(isComposing);
    change("q", currentTarget.value);
  };

  return (
    <div class="scroller">
      <search class="page search" onKeyDown={onKeyDown}>
        <h1 class="unseen">{t.search}</h1>
        <label class="search-box">
          <Icon name="search" />
          <input type="search" aria-label={t.search} placeholder={t.prompt} value={terms.q ?? ""} onInput={onInput} />
        </label>
        <Filters terms={terms} onChange={change} />
        <Results asked={asked} />
      </search>
    </div>
  );
}

/** The arrow keys walk from the box through the results. */
function onKeyDown(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(".search-box input, .session-row")];
  const at = stops.indexOf(event.target as HTMLElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (at < 0 || !step || event.isComposing) return;
  event.preventDefault();
  stops[at + step]?.focus();
}
