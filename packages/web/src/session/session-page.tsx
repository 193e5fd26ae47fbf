import "./session.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Address, address, link, replaceAddress } from "../app/address.ts";
import { explain } from "../app/format.ts";
import { client, hasCode, visible } from "../app/house.ts";
import { words } from "../app/language.ts";
import { useTitle, type View } from "../app/view.ts";
import { Blank } from "../parts/blank.tsx";
import { SessionFacts, StatusDot, sessionWords, titleOf } from "../parts/session-list.tsx";
import { Timeline } from "../timeline/timeline.tsx";
import { SessionActions } from "./actions.tsx";
import { Composer } from "./composer.tsx";
import { Feed, type Snapshot } from "./feed.ts";
import { Replay } from "./replay.tsx";
import { Transcript } from "./transcript.tsx";

const t = words({
  en: {
    tabs: "Views of this session",
    turns: "Conversation",
    timeline: "Timeline",
    replay: "Replay",
    gone: "There is no such session",
    purged: "It was purged, or it belongs to another house.",
    forked: (turn: number) => `forked at turn ${turn}`,
  },
  zh: {
    tabs: "会话视图",
    turns: "对话",
    timeline: "时间线",
    replay: "回放",
    gone: "没有这个会话",
    purged: "它可能已被彻底删除，或属于另一个实例。",
    forked: (turn) => `分叉自第 ${turn} 轮`,
  },
});

const tabs = ["turns", "timeline", "replay"] as const;

export const sessionView: View = {
  name: "sessions",
  Page: (props) => <SessionPage key={props.path[0]} {...props} />,
};

function SessionPage({ path: [id = "", tabName, turn], query }: Address): JSX.Element | null {
  const feed = useMemo(() => new Feed(client.value, id), []);
  // A tab that was opened in the background reads the session once, for its title.
  const follows = visible.value || !feed.snapshot.value;
  useEffect(() => {
    if (!follows) return;
    const left = new AbortController();
    void feed.follow(left.signal);
    return () => left.abort();
  }, [follows]);

  const [sent, setSent] = useState(0);
  const onSent = (): void => {
    if (turn && address.value.path[1] === id) replaceAddress(link(["sessions", id]));
    setSent(sent + 1);
  };

  const snapshot = feed.snapshot.value;
  const fault = feed.fault.value;
  if (hasCode(fault, "session_not_found")) return <Blank title={t.gone}>{t.purged}</Blank>;
  if (!snapshot) return fault ? <Blank title={explain(fault)} /> : null;
  const tab = tabs.find((name) => name === tabName) ?? "turns";
  const focus = /^\d+$/.test(turn ?? "") ? Number(turn) : undefined;
  return (
    <div class="session">
      <Heading {...snapshot} tab={tab} />
      {tab === "turns" && (
        <>
          <Transcript feed={feed} {...snapshot} focus={focus} query={query.get("q") ?? ""} jumps={sent} />
          <Composer {...snapshot} onSent={onSent} />
        </>
      )}
      {tab === "timeline" && <Timeline feed={feed} session={snapshot.session} />}
      {tab === "replay" && <Replay feed={feed} session={snapshot.session} />}
    </div>
  );
}

function Heading({ session, tab }: Snapshot & { tab: string }): JSX.Element {
  const { id, status, forkedFrom } = session;
  useTitle(titleOf(session));
  return (
    <header class="session-heading">
      <h1 class="clipped">{titleOf(session)}</h1>
      <p class="facts">
        <span>
          <StatusDot status={status} /> <span aria-hidden="true">{sessionWords[status]}</span>
        </span>
        <SessionFacts session={session} />
        {forkedFrom && (
          <span>
            <a href={link(["sessions", forkedFrom.sessionId, "turns", forkedFrom.atTurn])}>
              {t.forked(forkedFrom.atTurn)}
            </a>
          </span>
        )}
      </p>
      <nav class="segments" aria-label={t.tabs}>
        {tabs.map((name) => (
          <a key={name} href={link(["sessions", id, name])} aria-current={name === tab && "page"}>
            {t[name]}
          </a>
        ))}
      </nav>
      <SessionActions session={session} />
    </header>
  );
}
