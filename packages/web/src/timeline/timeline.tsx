import "./timeline.css";
import type { Session } from "@sumeru/client";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { link } from "../app/address.ts";
import { duration, explain, tokenPair } from "../app/format.ts";
import { words } from "../app/language.ts";
import { useLoaded } from "../app/use-loaded.ts";
import { Blank } from "../parts/blank.tsx";
import { Bar } from "../parts/figures.tsx";
import { rowsOf, useList } from "../parts/virtual-list.tsx";
import type { Feed } from "../session/feed.ts";
import { Accounts, type Step, total } from "./accounts.ts";
import { Totals } from "./totals.tsx";

const t = words({
  en: {
    timeline: "Time and tokens of each turn",
    counting: "Turns counted so far",
    empty: "There is nothing to account for yet",
    stepColumns: ["Turn", "Time", "Tokens"],
  },
  zh: {
    timeline: "每一轮的耗时与 token",
    counting: "已统计的轮次",
    empty: "还没有可统计的内容",
    stepColumns: ["轮次", "耗时", "Token"],
  },
});

const retryMs = 3000;
const estimateSize = (): number => 32;

export function Timeline({ feed, session }: { feed: Feed; session: Session }): JSX.Element | null {
  const [accounts] = useState(() => new Accounts());
  const [lastId, setLastId] = useState(0);
  const counted = accounts.steps.length;
  const isBehind = counted < session.turns || lastId < session.lastEventId;
  // One page at a time, so that a long session shows its start at once.
  const { error } = useLoaded(
    async (_, signal) => {
      if (!isBehind) return;
      const { events } = await feed.page({ offset: counted, limit: 1000 }, signal);
      for (const event of events) accounts.add(event);
      setLastId(events.at(-1)?.id ?? lastId);
    },
    [lastId, isBehind],
    retryMs,
  );
  if (session.turns === 0) return <Blank title={t.empty} />;
  if (counted === 0) return error ? <Blank title={explain(error)} /> : null;
  return <Accounted accounts={accounts} lastId={lastId} session={session} />;
}

interface Props {
  accounts: Accounts;
  /** The last event that the accounts have had. */
  lastId: number;
  session: Session;
}

function Accounted({ accounts, lastId, session }: Props): JSX.Element {
  const count = accounts.steps.length;
  const top = useRef<HTMLDivElement>(null);
  const [scrollMargin, setScrollMargin] = useState(0);
  useLayoutEffect(() => setScrollMargin(top.current?.offsetHeight ?? 0));
  const { list, viewport } = useList({ count, estimateSize, scrollMargin, overscan: 12, paddingEnd: 32 });
  return (
    <section ref={viewport} class="scroller timeline" aria-label={t.timeline}>
      <div ref={top}>
        <progress max={session.turns} value={count} aria-label={t.counting} data-done={count >= session.turns} />
        {/* The accounts change in place, so only a new key has them drawn again. */}
        <Totals key={lastId} accounts={accounts} />
        <div class="step caption" aria-hidden="true">
          {t.stepColumns.map((name) => (
            <span key={name}>{name}</span>
          ))}
        </div>
      </div>
      {rowsOf(list, (index) => stepRow(accounts.steps[index] as Step, accounts, session.id))}
    </section>
  );
}

function stepRow({ index, role, gist, spent, tokens }: Step, { most }: Accounts, sessionId: string): JSX.Element {
  return (
    <a class="step" data-role={role} href={link(["sessions", sessionId, "turns", index])}>
      <span class="clipped">
        <span class="step-number">{index}</span> {gist}
      </span>
      {role === "assistant" && (
        <span class="measure">
          <Bar parts={spent} whole={most.ms} />
          {duration(total(spent))}
        </span>
      )}
      {tokens && (
        <span class="measure">
          <Bar parts={tokens} whole={most.tokens} />
          {tokenPair(tokens.input, tokens.output)}
        </span>
      )}
    </a>
  );
}
