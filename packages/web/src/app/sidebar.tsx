import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { NodePicker } from "../fleet/node-picker.tsx";
import { Icon, IconButton } from "../parts/icon.tsx";
import { StatusDot, titleOf } from "../parts/session-list.tsx";
import { focusSearch } from "../search/search.tsx";
import { address, link } from "./address.ts";
import { token } from "./house.ts";
import { chooseBundles, importWords } from "./import.tsx";
import { words } from "./language.ts";
import { newSessionWords, openNewSession } from "./new-session.tsx";
import { useOverview } from "./overview.ts";
import { Preferences } from "./preferences.tsx";
import { views } from "./views.ts";

const t = words({
  en: { views: "Views", recent: "Recent sessions", signOut: "Forget the token" },
  zh: { views: "视图", recent: "最近会话", signOut: "清除令牌" },
});

export function Sidebar(): JSX.Element {
  const { name, sessions = [] } = useOverview();
  const [viewName = "", sessionId] = address.value.path;
  useEffect(() => {
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);

  return (
    <header class="sidebar">
      <a class="brand" href={link([])}>
        <img src="icon.svg" alt="Sumeru" width={28} height={28} />
        <span class="clipped">{name}</span>
      </a>
      <NodePicker />
      <button type="button" class="button new-session" onClick={() => openNewSession()}>
        <Icon name="plus" />
        <span>{newSessionWords.title}</span>
      </button>
      <nav class="views" aria-label={t.views}>
        {views.map(
          ({ name, entry }) =>
            entry && (
              <a key={name} href={link([name])} aria-current={name === viewName && "page"}>
                <Icon name={entry.icon} />
                <span>{entry.label()}</span>
              </a>
            ),
        )}
      </nav>
      <nav class="recent" aria-label={t.recent}>
        {sessions.length > 0 && <p class="caption">{t.recent}</p>}
        {sessions.slice(0, 20).map((session) => (
          <a key={session.id} href={link(["sessions", session.id])} aria-current={session.id === sessionId && "page"}>
            <span class="clipped">{titleOf(session)}</span>
            {session.status === "active" && <StatusDot status="active" />}
          </a>
        ))}
      </nav>
      <div class="sidebar-tools">
        <IconButton icon="upload" label={importWords.import} onClick={chooseBundles} />
        <Preferences />
        {token.value && <IconButton icon="lock" label={t.signOut} onClick={() => (token.value = "")} />}
      </div>
    </header>
  );
}

function onShortcut(event: KeyboardEvent): void {
  const typing = (event.target as Element).matches("input, textarea, select");
  const wanted = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing;
  if (!wanted || document.querySelector("dialog")) return;
  event.preventDefault();
  focusSearch();
}
