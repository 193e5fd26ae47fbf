import "./composer.css";
import type { Session } from "@sumeru/client";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { client } from "../app/house.ts";
import { words } from "../app/language.ts";
import { attempt } from "../app/notices.tsx";
import { useOverview } from "../app/overview.ts";
import { IconButton } from "../parts/icon.tsx";
import { openFork } from "./actions.tsx";
import { draftOf } from "./draft.ts";
import type { Snapshot } from "./feed.ts";
import { Question } from "./question.tsx";

const t = words({
  en: {
    message: "Message",
    prompt: (gateway: string) => `Message ${gateway}`,
    promptQueued: "Queue a message",
    send: "Send",
    queue: "Queue",
    stop: "Stop",
    queued: "Queued",
    withdraw: "Take out of the queue",
    closed: "This session is closed.",
    foreign: (gateway: string) => `This house has no gateway “${gateway}”.`,
    fork: "Continue in a fork",
  },
  zh: {
    message: "消息",
    prompt: (gateway) => `给 ${gateway} 发消息`,
    promptQueued: "消息将排队发送",
    send: "发送",
    queue: "排队发送",
    stop: "停止",
    queued: "排队中",
    withdraw: "移出队列",
    closed: "此会话已关闭。",
    foreign: (gateway) => `这里没有名为“${gateway}”的网关。`,
    fork: "分叉后继续",
  },
});

const hasKeyboard = (): boolean => !matchMedia("(pointer: coarse)").matches;

/** All that steers a session: its open question, its queue and the next message. */
export function Composer({ session, runs, onSent }: Snapshot & { onSent(): void }): JSX.Element {
  const isForeign = useOverview().gateways?.every(({ name }) => name !== session.gateway);
  const [question, ...behind] = runs.flatMap(({ questions }) => questions);
  const cancel = (runId?: string) => attempt(() => client.value.cancel(session.id, { runId }));
  if (session.status === "closed" || isForeign) {
    return (
      <div class="composer ended">
        <p class="muted">{session.status === "closed" ? t.closed : t.foreign(session.gateway)}</p>
        {session.turns > 0 && (
          <button type="button" class="button" onClick={() => openFork(session)}>
            {t.fork}
          </button>
        )}
      </div>
    );
  }
  return (
    <div class="composer">
      {question && (
        <Question key={question.requestId} sessionId={session.id} question={question} behind={behind.length} />
      )}
      <ul class="queue" aria-label={t.queued}>
        {runs.map(
          ({ id, queued }) =>
            queued !== null && (
              <li key={id}>
                <span class="muted">{t.queued}</span>
                <span class="clipped">{queued.slice(0, 400)}</span>
                <IconButton icon="close" label={t.withdraw} onClick={() => cancel(id)} />
              </li>
            ),
        )}
      </ul>
      <MessageBox session={session} onSent={onSent} onStop={() => cancel()} />
    </div>
  );
}

function MessageBox({ session, onSent, onStop }: { session: Session; onSent(): void; onStop(): void }): JSX.Element {
  const draft = draftOf(session.id);
  const box = useRef<HTMLTextAreaElement>(null);
  const [sending, setSending] = useState(false);
  const isRunning = session.status === "active";
  useEffect(() => {
    if (hasKeyboard() && !document.querySelector("[data-focused=true]")) box.current?.focus();
  }, []);
  useLayoutEffect(() => {
    const { style } = box.current as HTMLElement;
    style.height = "auto";
    style.height = `${box.current?.scrollHeight}px`;
  }, [draft.value]);

  // The text stays until the house has it on disk. While the house is away, the client keeps trying under one key.
  const deliver = async (content: string): Promise<void> => {
    for await (const _accepted of client.value.send(session.id, content, { queue: true })) break;
    draft.value = draft.value.startsWith(content) ? draft.value.slice(content.length) : draft.value;
    onSent();
  };
  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (sending || draft.value.trim() === "") return;
    setSending(true);
    await attempt(() => deliver(draft.value));
    setSending(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // Safari ends a composition before the Enter that confirms it, and marks that key by its code alone.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    if (hasKeyboard() || event.ctrlKey || event.metaKey) void send(event);
  };

  return (
    <form class="message-box" onSubmit={send}>
      <textarea
        ref={box}
        rows={1}
        aria-label={t.message}
        placeholder={isRunning ? t.promptQueued : t.prompt(session.gateway)}
        value={draft.value}
        onInput={({ currentTarget }) => (draft.value = currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {isRunning && <IconButton class="button square" icon="stop" label={t.stop} onClick={onStop} />}
      <IconButton
        type="submit"
        class="button square primary"
        icon="up"
        label={isRunning ? t.queue : t.send}
        aria-disabled={sending || draft.value.trim() === ""}
      />
    </form>
  );
}
