import "./code.css";
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { CopyButton } from "../parts/copy-button.tsx";
import type { Piece } from "./highlight.ts";
import { LongText } from "./long-text.tsx";
import { isPatch, visibleText } from "./plain.ts";

const highlighter = signal<typeof import("./highlight.ts") | null>(null);
let requested = false;

function loadHighlighter(): void {
  if (requested) return;
  requested = true;
  import("./highlight.ts").then(
    (loaded) => (highlighter.value = loaded),
    () => (requested = false),
  );
}

/** Some grammars take quadratic time, so code past these bounds stays plain. */
const isModest = (code: string): boolean =>
  code.length <= 10_000 && code.split("\n").every((line) => line.length <= 500);

interface Props {
  text: string;
  language?: string;
}

/** Text in a fixed-width block, of any length. A patch is shown as a diff. */
export function Code({ text, language = isPatch(text) ? "diff" : undefined }: Props): JSX.Element {
  return (
    <div class="code">
      <LongText text={text}>{(part) => <Block text={part} language={language} />}</LongText>
      <CopyButton text={text} />
    </div>
  );
}

function Block({ text, language }: Props): JSX.Element {
  const loaded = highlighter.value;
  const content = useMemo(() => {
    const code = visibleText(text);
    if (language === "diff") return diffLines(code);
    if (!language || !isModest(code)) return code;
    loadHighlighter();
    return loaded ? draw(loaded.highlight(code, language)) : code;
  }, [text, language, loaded]);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
  return <pre tabIndex={0}>{content}</pre>;
}

function draw(pieces: Piece[]): ComponentChildren {
  return pieces.map((piece) => {
    if (piece.type !== "element") return piece.type === "text" && piece.value;
    return <span class={(piece.properties.className as string[]).join(" ")}>{draw(piece.children)}</span>;
  });
}

function diffLines(patch: string): JSX.Element[] {
  return patch.split(/(?<=\n)/).map((line, at, lines) => {
    const namesFile = /^--- .*\n\+\+\+ /.test(line + lines[at + 1]) || /^--- .*\n\+\+\+ /.test(lines[at - 1] + line);
    if (namesFile || /^(@@|\*\*\* |diff |index |\\ )/.test(line)) return <span class="line hunk">{line}</span>;
    if (line.startsWith("+")) return <ins class="line">{line}</ins>;
    return line.startsWith("-") ? <del class="line">{line}</del> : <span class="line">{line}</span>;
  });
}
