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
    empty: "There is nothing to account for yet",
    stepColumns: ["Turn", "Time", "Tokens"],
  },
  zh: {
    timeline: "每一轮的耗时与 token",
    empty: "还没有可统计的内容",
    stepColumns: ["轮次", "耗时", "Token"],
  },
});

const estimateSize = (): number => 32;

export function Timeline({ feed, session }: { feed: Feed; session: Session }): JSX.Element | null {
  const [accounts] = useState(() => new Accounts());
  const { value: counted, error } = useLoaded(
    async (_, signal) => {
      while (accounts.steps.length < session.turns && !signal.aborted) {
        // Not aborted, or a session that moves faster than a page loads would never be counted.
        const { events } = await feed.page({ offset: accounts.steps.length, limit: 1000 });
        for (const event of events) accounts.add(event);
      }
      return accounts.steps.length;
    },
    [session.turns],
  );
  if (counted === undefined) return error ? <Blank title={explain(error)} /> : null;
  if (counted === 0) return <Blank title={t.empty} />;
  return <Accounted accounts={accounts} count={counted} session={session} />;
}

function Accounted({ accounts, count, session }: { accounts: Accounts; count: number; session: Session }): JSX.Element {
  const top = useRef<HTMLDivElement>(null);
  const [scrollMargin, setScrollMargin] = useState(0);
  useLayoutEffect(() => setScrollMargin(top.current?.offsetHeight ?? 0));
  const { list, viewport } = useList({ count, estimateSize, scrollMargin, overscan: 12, paddingEnd: 32 });
  return (
    <section ref={viewport} class="scroller timeline" aria-label={t.timeline}>
      <div ref={top}>
        <Totals accounts={accounts} session={session} />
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
