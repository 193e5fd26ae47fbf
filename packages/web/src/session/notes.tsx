import type { JSX } from "preact";
import { cost, duration, tokenPair } from "../app/format.ts";
import { words } from "../app/language.ts";
import { Icon } from "../parts/icon.tsx";
import type { Note } from "./history.ts";

const t = words({
  en: {
    done: "Done",
    stopped: "Stopped",
    forked: "Forked here",
    suspended: (time: string) => `Timed out after ${time}. The next message continues it.`,
    retry: "The model failed, and the agent tried again:",
    allow: "Allowed",
    deny: "Denied",
    cancelled: "Left unanswered",
  },
  zh: {
    done: "完成",
    stopped: "已停止",
    forked: "从这里分叉",
    suspended: (time) => `运行 ${time}后超时，再发一条消息即可继续。`,
    retry: "模型出错，智能体已重试：",
    allow: "已允许",
    deny: "已拒绝",
    cancelled: "未答复",
  },
});

const longestMessage = 4000;

/** What happened at a turn beside the turn itself: decisions, retries and the end of its run. */
export function Notes({ notes, runId }: { notes: Note[]; runId: string | undefined }): JSX.Element {
  // A message that was taken out of the queue never became a turn, and has nothing to do with this one.
  const isWithdrawal = (note: Note): boolean =>
    note.event === "error" && note.value.error === "cancelled" && note.runId !== runId;
  return <>{notes.filter((note) => !isWithdrawal(note)).map(noteOf)}</>;
}

function noteOf({ event, value }: Note): JSX.Element {
  switch (event) {
    case "done":
      return (
        <p class="note facts">
          <span>
            <Icon name="check" /> {t.done}
          </span>
          <span>{duration(value.durationMs)}</span>
          {value.tokens && <span>{tokenPair(value.tokens.in, value.tokens.out)}</span>}
          {value.costUsd !== null && <span>{cost(value.costUsd)}</span>}
        </p>
      );
    case "permission":
      return (
        <p class="note">
          <Icon name="lock" /> {t[value.decision ?? "cancelled"]} <code>{value.tool.slice(0, 100)}</code>
        </p>
      );
    case "retry":
      return (
        <p class="note">
          <Icon name="alert" /> {t.retry} {value.message.slice(0, longestMessage)}
        </p>
      );
    case "suspend":
      return <p class="fault">{t.suspended(duration(value.elapsedMs))}</p>;
    case "error":
      if (value.error === "cancelled") {
        // A fork ends the run that it cuts with the same code.
        const isFork = value.message.includes("forked");
        return (
          <p class="note">
            <Icon name={isFork ? "fork" : "stop"} /> {isFork ? t.forked : t.stopped}
          </p>
        );
      }
      return (
        <p class="fault">
          <code>{value.error}</code> {value.message.slice(0, longestMessage)}
        </p>
      );
  }
}
