import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { words } from "../app/language.ts";
import { Blank } from "../parts/blank.tsx";
import { Folds } from "../parts/fold.tsx";
import { IconButton } from "../parts/icon.tsx";
import { rowsOf, useList } from "../parts/virtual-list.tsx";
import { patternOf, Sought } from "../text/sought.ts";
import type { Feed, Snapshot } from "./feed.ts";
import { TurnView } from "./turn.tsx";
import { useEndInView } from "./use-end-in-view.ts";

const t = words({
  en: { turns: "Turns", latest: "Go to the latest", empty: "Nothing has been said yet" },
  zh: { turns: "对话内容", latest: "跳到最新", empty: "还没有任何消息" },
});

const estimateSize = (): number => 96;

interface Props extends Snapshot {
  feed: Feed;
  /** The turn that the address names. Without one, the end is shown. */
  focus?: number;
  /** The search that led to that turn. */
  query?: string;
  /** The end is brought into view each time that this rises. */
  jumps: number;
}

/** The session's turns, and after them one row for the turn that is being written. */
export function Transcript({ feed, session, runs, focus, query = "", jumps }: Props): JSX.Element {
  const target = focus !== undefined && focus < session.turns ? focus : undefined;
  const { list, viewport } = useList({
    count: session.turns + 1,
    estimateSize,
    initialOffset: (target ?? session.turns) * estimateSize(),
    paddingStart: 16,
    scrollPaddingStart: 16,
  });
  const end = useEndInView(list, viewport, target === undefined);
  const [folds] = useState(() => new Map<number, Map<string, boolean>>());
  const sought = useMemo(() => patternOf(query), [query]);

  const isMissing = (index: number): boolean => index < session.turns && !feed.history.row(index).turn;
  useEffect(() => {
    const missing = list.getVirtualIndexes().find(isMissing);
    if (missing !== undefined) void feed.load(missing);
  });
  const arrived = target !== undefined && !isMissing(target);
  useLayoutEffect(() => {
    if (target === undefined) return;
    end.release();
    list.scrollToIndex(target, { align: "start" });
  }, [target, arrived]);

  useLayoutEffect(() => {
    if (jumps > 0 && target === undefined) end.show();
  }, [jumps]);

  // Only the first of the runs at work streams its text.
  const working = runs.find(({ queued }) => queued === null);
  const row = (index: number): JSX.Element => {
    const { turn, runId, notes } = feed.history.row(index);
    const isLast = index === session.turns;
    if (isLast ? !working : !turn) return <div class={isLast ? "turns-end" : "turn-placeholder"} />;
    if (!folds.has(index)) folds.set(index, new Map());
    return (
      <Folds value={folds.get(index) as Map<string, boolean>}>
        <Sought value={index === target ? sought : null}>
          <TurnView
            feed={feed}
            index={index}
            turn={isLast ? undefined : turn}
            run={isLast ? working : undefined}
            runId={runId}
            notes={notes}
            focused={index === target}
          />
        </Sought>
      </Folds>
    );
  };

  return (
    <div class="transcript">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section ref={viewport} class="scroller" tabIndex={0} aria-label={t.turns}>
        {rowsOf(list, row)}
      </section>
      {session.turns === 0 && !working && <Blank title={t.empty} />}
      {end.isAway && <IconButton class="button square to-end" icon="down" label={t.latest} onClick={end.show} />}
    </div>
  );
}
