import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { words } from "../app/language.ts";
import { attempt } from "../app/notices.tsx";
import { IconButton } from "./icon.tsx";

const t = words({ en: { copy: "Copy", copied: "Copied" }, zh: { copy: "复制", copied: "已复制" } });

/** Absent from a page that came over plain HTTP from another machine, which has no clipboard. */
export function CopyButton({ text }: { text: string }): JSX.Element | null {
  const [copied, setCopied] = useState(false);
  if (!isSecureContext) return null;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <IconButton icon={copied ? "check" : "copy"} label={copied ? t.copied : t.copy} onClick={() => attempt(copy)} />
  );
}
