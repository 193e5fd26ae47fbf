import "./app.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Blank } from "../parts/blank.tsx";
import { DialogHost } from "../parts/dialog.tsx";
import { address } from "./address.ts";
import { explain } from "./format.ts";
import { apiPath, hasCode, token } from "./house.ts";
import { DropZone } from "./import.tsx";
import { words } from "./language.ts";
import { Notices } from "./notices.tsx";
import { OverviewContext } from "./overview.ts";
import { Sidebar } from "./sidebar.tsx";
import { SignIn } from "./sign-in.tsx";
import { useLoaded } from "./use-loaded.ts";
import { views } from "./views.ts";

const t = words({
  en: { missing: "There is no such page", skip: "Skip to the content", retrying: "Trying again…" },
  zh: { missing: "没有这个页面", skip: "跳到正文", retrying: "正在重试…" },
});

export function App(): JSX.Element {
  return <Door key={`${apiPath.value} ${token.value}`} />;
}

function Door(): JSX.Element | null {
  const { value, error } = useLoaded((house, signal) => house.instance({ signal }), [], 3000);
  if (hasCode(error, "unauthorized")) return <SignIn />;
  if (!value && !error) return null;
  return <Shell name={value?.name ?? ""} away={error} />;
}

function Shell({ name, away }: { name: string; away: unknown }): JSX.Element {
  const gateways = useLoaded((house, signal) => house.gateways({ signal }), [], 10_000).value;
  const sessions = useLoaded((house, signal) => house.search({ limit: 100, signal }), [], 3000).value?.results;
  const overview = useMemo(() => ({ name, gateways, sessions }), [name, gateways, sessions]);
  const [main, setMain] = useState<HTMLElement | null>(null);
  const { path, query } = address.value;
  const Page = views.find((view) => view.name === (path[0] ?? ""))?.Page;
  // The link that was followed is gone, and would take the keyboard's place with it.
  useEffect(() => {
    if (document.activeElement === document.body) main?.focus();
  }, [path[0], path[1]]);

  return (
    <OverviewContext value={overview}>
      <div class="shell">
        <button type="button" class="button skip" onClick={() => main?.focus()}>
          {t.skip}
        </button>
        <Sidebar />
        <main ref={setMain} tabIndex={-1}>
          {away !== undefined && (
            <p class="away" role="alert">
              {explain(away)} {t.retrying}
            </p>
          )}
          {Page ? <Page path={path.slice(1)} query={query} /> : <Blank title={t.missing} />}
        </main>
      </div>
      <DropZone />
      <DialogHost />
      <Notices />
    </OverviewContext>
  );
}
