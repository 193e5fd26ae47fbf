import type { Answer, EventValue } from "@sumeru/client";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { client } from "../app/house.ts";
import { words } from "../app/language.ts";
import { attempt } from "../app/notices.tsx";
import { Icon } from "../parts/icon.tsx";
import { editOf } from "../tools/edits.ts";
import { ToolInput } from "../tools/tool-input.tsx";

const t = words({
  en: {
    title: "Permission request",
    asks: "The agent asks to use",
    allow: "Allow",
    deny: "Deny",
    more: "more waiting",
  },
  zh: { title: "授权请求", asks: "智能体请求使用", allow: "允许", deny: "拒绝", more: "个请求在等待" },
});

interface Props {
  sessionId: string;
  question: EventValue<"permission">;
  /** How many more are open. */
  behind: number;
}

export function Question({ sessionId, question: { requestId, tool, input }, behind }: Props): JSX.Element {
  const edit = useMemo(() => editOf(tool, input), [input]);
  const [busy, setBusy] = useState(false);
  const button = (decision: Answer): JSX.Element => {
    // The second click of a double click must not answer the request that has taken this one's place.
    const answer = async ({ detail: clicks }: MouseEvent): Promise<void> => {
      if (busy || clicks > 1) return;
      setBusy(true);
      await attempt(() => client.value.answer(sessionId, requestId, decision));
      setBusy(false);
    };
    return (
      <button type="button" class={`button ${decision === "allow" ? "primary" : ""}`} onClick={answer}>
        {t[decision]}
      </button>
    );
  };
  return (
    <section class="question" aria-label={t.title}>
      <p role="alert">
        <Icon name="lock" /> {t.asks} <strong>{tool.slice(0, 100)}</strong>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="question-input" tabIndex={0}>
        <ToolInput input={input} edit={edit} />
      </div>
      <div class="row end">
        {behind > 0 && (
          <span class="muted">
            {behind} {t.more}
          </span>
        )}
        {button("deny")}
        {button("allow")}
      </div>
    </section>
  );
}
