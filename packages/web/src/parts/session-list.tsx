import "./session-list.css";
import type { Session } from "@sumeru/client";
import type { ComponentChildren, JSX } from "preact";
import { link } from "../app/address.ts";
import { ago, amount, cost, moment } from "../app/format.ts";
import { plural, words } from "../app/language.ts";

export const sessionWords = words({
  en: {
    untitled: "Empty session",
    active: "Running",
    idle: "Idle",
    closed: "Closed",
    turns: (count: number) => plural(count, "turn"),
    tokens: (count: number) => `${amount(count)} tokens`,
  },
  zh: {
    untitled: "空会话",
    active: "运行中",
    idle: "空闲",
    closed: "已关闭",
    turns: (count) => `${count} 轮`,
    tokens: (count) => `${amount(count)} token`,
  },
});

export const titleOf = ({ title }: Session): string => title ?? sessionWords.untitled;

export function StatusDot({ status }: Pick<Session, "status">): JSX.Element {
  const label = sessionWords[status];
  return <span class="dot" data-status={status} role="img" aria-label={label} title={label} />;
}

/** A session's gateway, folder, length and cost, as items for a `.facts` line. */
export function SessionFacts({ session }: { session: Session }): JSX.Element {
  const { gateway, config, turns, tokens, costUsd } = session;
  return (
    <>
      <span>{gateway}</span>
      {config.model && <span>{config.model}</span>}
      {config.cwd && <span title={config.cwd}>{config.cwd.split("/").at(-1)}/</span>}
      <span>{sessionWords.turns(turns)}</span>
      {tokens.input + tokens.output > 0 && <span>{sessionWords.tokens(tokens.input + tokens.output)}</span>}
      {costUsd !== null && <span>{cost(costUsd)}</span>}
    </>
  );
}

interface RowProps {
  session: Session;
  href?: string;
  children?: ComponentChildren;
}

/** One item of a `.session-list`. */
export function SessionRow({ session, href = link(["sessions", session.id]), children }: RowProps): JSX.Element {
  return (
    <li>
      <a class="session-row" href={href}>
        <StatusDot status={session.status} />
        <strong class="clipped">{titleOf(session)}</strong>
        <time dateTime={session.lastActiveAt} title={moment(session.lastActiveAt)}>
          {ago(session.lastActiveAt)}
        </time>
        {children}
        <span class="facts">
          <SessionFacts session={session} />
        </span>
      </a>
    </li>
  );
}
