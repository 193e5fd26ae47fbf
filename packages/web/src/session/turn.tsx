import "./turn.css";
import type { Turn } from "@sumeru/client";
import type { JSX } from "preact";
import { useContext, useRef } from "preact/hooks";
import { link } from "../app/address.ts";
import { clock, moment, tokenPair } from "../app/format.ts";
import { words } from "../app/language.ts";
import { CopyButton } from "../parts/copy-button.tsx";
import { Fold } from "../parts/fold.tsx";
import { IconButton } from "../parts/icon.tsx";
import { LongText } from "../text/long-text.tsx";
import { Markdown } from "../text/markdown.tsx";
import { Sought, useMarks } from "../text/sought.ts";
import { ToolCallView } from "../tools/tool-call.tsx";
import { forkLabel, openFork } from "./actions.tsx";
import type { Feed, Snapshot } from "./feed.ts";
import type { Note } from "./history.ts";
import type { OpenRun } from "./live.ts";
import { Notes } from "./notes.tsx";

export const turnWords = words({
  en: {
    user: "User",
    assistant: "Agent",
    system: "System",
    turn: (index: number) => `Turn ${index}`,
    reasoning: "Reasoning",
    partial: "Cut short",
    working: "Working",
    waiting: "Waiting for permission",
  },
  zh: {
    user: "用户",
    assistant: "智能体",
    system: "系统",
    turn: (index) => `第 ${index} 轮`,
    reasoning: "思考过程",
    partial: "未完成",
    working: "正在工作",
    waiting: "等待授权",
  },
});
const t = turnWords;

interface Props {
  feed: Feed;
  index: number;
  /** The recorded turn, or else the run that is writing it. One view shows both, so nothing jumps when it ends. */
  turn?: Turn;
  run?: OpenRun;
  runId?: string;
  notes: Note[];
  focused: boolean;
}

export function TurnView({ feed, index, turn, run, runId, notes, focused }: Props): JSX.Element {
  const body = useRef<HTMLDivElement>(null);
  useMarks(body, useContext(Sought));
  // Not watched, or each new word would redraw every turn.
  const session = () => (feed.snapshot.peek() as Snapshot).session;
  const { content = "", reasoning, toolCalls } = turn ?? run?.turn ?? {};
  const role = turn?.role ?? "assistant";
  return (
    <article class="turn" data-role={role} data-focused={focused} aria-label={`${t.turn(index)}, ${t[role]}`}>
      {turn && (
        <a class="turn-number" href={link(["sessions", feed.id, "turns", index])} aria-label={t.turn(index)}>
          {index}
        </a>
      )}
      <div class="turn-body" ref={body}>
        {reasoning && (
          <Fold
            name="reasoning"
            class="reasoning"
            holds={() => reasoning}
            summary={
              <>
                <strong>{t.reasoning}</strong>
                <span class="clipped">{reasoning.slice(0, 200)}</span>
              </>
            }
          >
            <Markdown text={reasoning} growing={!turn} />
          </Fold>
        )}
        {content && role === "assistant" && <Markdown text={content} growing={!turn} />}
        {role !== "assistant" && <LongText text={content}>{(part) => <p class="said">{part}</p>}</LongText>}
        {toolCalls?.map((call) => (
          <ToolCallView key={call.id} call={call} running={!turn} folder={session().config.cwd} />
        ))}
        {turn?.partial && <p class="note">{t.partial}</p>}
        <Notes notes={notes} runId={runId} />
        {run && <p class="note">{run.questions.length > 0 ? t.waiting : t.working}</p>}
      </div>
      {turn && (
        <div class="turn-tools">
          <time dateTime={turn.timestamp} title={moment(turn.timestamp)}>
            {clock(turn.timestamp)}
          </time>
          {turn.tokens && <span>{tokenPair(turn.tokens.input, turn.tokens.output)}</span>}
          {content && <CopyButton text={content} />}
          <IconButton icon="fork" label={forkLabel(index)} onClick={() => openFork(session(), index)} />
        </div>
      )}
    </article>
  );
}
