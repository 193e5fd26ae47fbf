// Markdown becomes elements from a fixed list, and never HTML, so nothing that an agent writes can be markup.
import "./markdown.css";
import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import type { ComponentChild, JSX } from "preact";
import { h } from "preact";
import { useMemo } from "preact/hooks";
import { words } from "../app/language.ts";
import { Code } from "./code.tsx";
import { LongText } from "./long-text.tsx";

const t = words({ en: { image: "Image" }, zh: { image: "图片" } });

const parser = new MarkdownIt({ linkify: true }).use(cjkFriendly);
// File names such as main.py and README.md end like host names.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

export function Markdown({ text, growing }: { text: string; growing?: boolean }): JSX.Element {
  return (
    <LongText text={text} size={60_000} growing={growing}>
      {(part) => <Rendered text={part} />}
    </LongText>
  );
}

function Rendered({ text }: { text: string }): JSX.Element {
  return useMemo(() => {
    const tokens = parser.parse(text, {});
    return <div class="markdown">{weightOf(tokens) > heaviest ? <p class="as-typed">{text}</p> : draw(tokens)}</div>;
  }, [text]);
}

/** A few lines can ask for a table of 60,000 cells. Past this weight, about a table of 4,000, text stays as typed. */
const heaviest = 16_000;
const weightOf = (tokens: Token[]): number =>
  tokens.reduce((sum, { tag, children }) => sum + (tag === "code" ? 20 : 1) + (children?.length ?? 0), 0);

/** Marks can nest as deep as a text is long. Past this depth they are dropped, and their text stays. */
const deepest = 40;

function draw(tokens: Token[]): ComponentChild[] {
  const open: { token: Token; siblings: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  let depth = 0;
  for (const token of tokens) {
    if (token.nesting === 0) children.push(leaf(token));
    else if (token.nesting === 1 && depth++ < deepest) {
      open.push({ token, siblings: children });
      children = [];
    } else if (token.nesting === -1 && --depth < deepest) {
      const { token: opener, siblings } = open.pop() as (typeof open)[number];
      siblings.push(container(opener, children));
      children = siblings;
    }
  }
  return children;
}

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case "inline":
      return draw(token.children ?? []);
    case "fence":
    case "code_block":
      return <Code text={token.content.replace(/\n$/, "")} language={/\S+/.exec(token.info)?.[0].toLowerCase()} />;
    case "code_inline":
      return <code>{token.content}</code>;
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "image":
      // Loading it would tell its host whatever the agent was talked into putting in the URL.
      return outwardLink(`${token.attrGet("src")}`, `[${t.image}${token.content && `: ${token.content}`}]`);
    default:
      return token.content;
  }
}

function container(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  switch (token.type) {
    case "link_open":
      return outwardLink(`${token.attrGet("href")}`, children);
    case "ordered_list_open":
      return <ol start={Number(token.attrGet("start") ?? 1)}>{children}</ol>;
    case "table_open":
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      return <table tabIndex={0}>{children}</table>;
    case "heading_open":
      // The page's own headings come first in the outline.
      return h(`h${Math.min(6, token.markup.startsWith("#") ? token.markup.length + 1 : 2)}`, null, children);
    default:
      return h(token.tag, { "data-align": /text-align:(\w+)/.exec(`${token.attrGet("style")}`)?.[1] }, children);
  }
}

function outwardLink(href: string, children: ComponentChild): JSX.Element {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span title={href}>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
