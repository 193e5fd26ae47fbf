import "./long-text.css";
import type { JSX } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { words } from "../app/language.ts";
import { saveFile } from "../parts/save-file.ts";
import { countParts, partAt, partOf } from "./parts.ts";
import { Sought } from "./sought.ts";

const t = words({
  en: {
    part: (part: number, of: number) => `Part ${part} of ${of}`,
    steps: ["First", "Previous", "Next", "Last"],
    save: "Save all",
  },
  zh: {
    part: (part, of) => `第 ${part} 段，共 ${of} 段`,
    steps: ["开头", "上一段", "下一段", "末尾"],
    save: "保存全文",
  },
});

interface Props {
  text: string;
  /** Characters in a part. */
  size?: number;
  /** The text is still arriving, so its end is shown. */
  growing?: boolean;
  children(part: string): JSX.Element;
}

export function LongText({ text, size = 20_000, growing, children: show }: Props): JSX.Element {
  const sought = useContext(Sought);
  const found = useMemo(() => (sought ? partAt(text, Math.max(0, text.search(sought)), size) : 0), [sought]);
  const [chosen, choose] = useState<number>();
  const [grew] = useState(growing);
  const last = countParts(text, size) - 1;
  const part = Math.min(last, chosen ?? (grew ? last : found));
  if (last === 0) return show(text);
  return (
    <>
      <div key={part}>{show(partOf(text, part, size))}</div>
      <div class="pager">
        <span>{t.part(part + 1, last + 1)}</span>
        {[0, Math.max(0, part - 1), Math.min(last, part + 1), last].map((to, step) => (
          <button key={step} type="button" class="button quiet" aria-disabled={to === part} onClick={() => choose(to)}>
            {t.steps[step]}
          </button>
        ))}
        <button type="button" class="button quiet" onClick={() => saveFile("text.txt", new Blob([text]))}>
          {t.save}
        </button>
      </div>
    </>
  );
}
