import "./home.css";
import type { Gateway, Session } from "@sumeru/client";
import type { JSX } from "preact";
import { link } from "../app/address.ts";
import { plural, words } from "../app/language.ts";
import { openNewSession } from "../app/new-session.tsx";
import { useOverview } from "../app/overview.ts";
import { useTitle, type View } from "../app/view.ts";
import { IconButton } from "../parts/icon.tsx";
import { SessionRow } from "../parts/session-list.tsx";
import { UsageChart } from "./usage-chart.tsx";
import { Welcome } from "./welcome.tsx";

const t = words({
  en: {
    home: "Home",
    gateways: "Gateways",
    running: "Running",
    recent: "Recent",
    all: "All sessions",
    ready: "Ready",
    unavailable: "Unavailable",
    open: (count: number) => plural(count, "open session"),
    start: (gateway: string) => `New session on ${gateway}`,
  },
  zh: {
    home: "首页",
    gateways: "网关",
    running: "运行中",
    recent: "最近",
    all: "全部会话",
    ready: "就绪",
    unavailable: "不可用",
    open: (count) => `${count} 个未关闭会话`,
    start: (gateway) => `在 ${gateway} 上新建会话`,
  },
});

export const homeView: View = { name: "", Page: Home, entry: { icon: "home", label: () => t.home } };

function Home(): JSX.Element | null {
  const { name, gateways, sessions } = useOverview();
  useTitle(name);
  if (!sessions) return null;
  const running = sessions.filter(({ status }) => status === "active");
  const recent = sessions.filter(({ status }) => status !== "active").slice(0, 10);
  return (
    <div class="scroller">
      <div class="page home">
        <h1>{name}</h1>
        <div class="stack">
          {sessions.length === 0 && <Welcome />}
          <Sessions title={t.running} sessions={running} />
          {sessions.length > 0 && <UsageChart />}
          <Sessions title={t.recent} sessions={recent} more={<a href={link(["search"])}>{t.all}</a>} />
        </div>
        <section>
          <div class="section-title">
            <h2>{t.gateways}</h2>
          </div>
          <ul class="card divided">{gateways?.map(gatewayRow)}</ul>
        </section>
      </div>
    </div>
  );
}

function Sessions(props: { title: string; sessions: Session[]; more?: JSX.Element }): JSX.Element | null {
  if (props.sessions.length === 0) return null;
  return (
    <section aria-label={props.title}>
      <div class="section-title">
        <h2>{props.title}</h2>
        {props.more}
      </div>
      <ul class="card divided">
        {props.sessions.map((session) => (
          <SessionRow key={session.id} session={session} />
        ))}
      </ul>
    </section>
  );
}

function gatewayRow({ name, adapter, status, reason, activeSessions }: Gateway): JSX.Element {
  return (
    <li key={name} class="gateway">
      <span class="dot" data-status={status} />
      <strong class="clipped">{name}</strong>
      <p class="facts">
        <span>{t[status]}</span>
        {adapter !== name && <span>{adapter}</span>}
        {activeSessions > 0 && <span>{t.open(activeSessions)}</span>}
      </p>
      {reason && (
        <p class="reason">{reason.split("`").map((text, at) => (at % 2 ? <code key={at}>{text}</code> : text))}</p>
      )}
      {status === "ready" && <IconButton icon="plus" label={t.start(name)} onClick={() => openNewSession(name)} />}
    </li>
  );
}
