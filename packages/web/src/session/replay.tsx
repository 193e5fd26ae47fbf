import type { Session } from "@sumeru/client";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { moment } from "../app/format.ts";
import { words } from "../app/language.ts";
import { IconButton } from "../parts/icon.tsx";
import type { Feed } from "./feed.ts";
import { Transcript } from "./transcript.tsx";
import { turnWords } from "./turn.tsx";

const t = words({
  en: { play: "Play", pause: "Pause", position: "Position", speed: "Speed" },
  zh: { play: "播放", pause: "暂停", position: "进度", speed: "速度" },
});

/** Turns follow each other at their recorded pace, within these bounds. */
const shortestMs = 400;
const longestMs = 3000;
const speeds = [1, 2, 4, 16];

/** The conversation as it stood at any turn. */
export function Replay({ feed, session }: { feed: Feed; session: Session }): JSX.Element {
  const [at, setAt] = useState(0);
  const [wantsPlay, setWantsPlay] = useState(false);
  const [speed, setSpeed] = useState(1);
  const [moves, setMoves] = useState(0);
  const last = Math.max(0, session.turns - 1);
  const playing = wantsPlay && at < last;
  const [now, next] = [at, at + 1].map((index) => feed.history.row(index).turn?.timestamp);

  useEffect(() => {
    if (playing && !next) void feed.load(at + 1);
  });
  useEffect(() => {
    if (!playing || !now || !next) return;
    const gap = Math.min(longestMs, Math.max(shortestMs, Date.parse(next) - Date.parse(now)));
    const timer = setTimeout(() => setAt(at + 1), gap / speed);
    return () => clearTimeout(timer);
  }, [playing, at, speed, now, next]);

  const moveTo = (index: number, play: boolean): void => {
    setAt(index);
    setWantsPlay(play);
    setMoves(moves + 1);
  };
  const shown = { ...session, turns: Math.min(session.turns, at + 1) };
  return (
    <>
      <Transcript feed={feed} session={shown} runs={[]} jumps={moves} />
      <div class="composer scrubber">
        <IconButton
          class="button square primary"
          icon={playing ? "pause" : "play"}
          label={playing ? t.pause : t.play}
          onClick={() => moveTo(at === last ? 0 : at, !playing)}
        />
        <input
          type="range"
          min={0}
          max={last}
          value={at}
          aria-label={t.position}
          aria-valuetext={turnWords.turn(at)}
          onInput={({ currentTarget }) => moveTo(currentTarget.valueAsNumber, false)}
        />
        <span class="muted" title={now && moment(now)}>
          {at} / {last}
        </span>
        <select aria-label={t.speed} value={speed} onChange={({ currentTarget }) => setSpeed(+currentTarget.value)}>
          {speeds.map((times) => (
            <option key={times} value={times}>
              {times}×
            </option>
          ))}
        </select>
      </div>
    </>
  );
}
