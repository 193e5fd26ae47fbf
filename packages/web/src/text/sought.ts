import { createContext, type RefObject } from "preact";
import { useEffect } from "preact/hooks";

/** What a search looked for, inside the turn that it led to. */
export const Sought = createContext<RegExp | null>(null);

/** Matches any word or quoted phrase of a query. */
export function patternOf(query: string): RegExp | null {
  const terms = [...query.matchAll(/["“]([^"”]+)["”]|[^\s"“”]+/g)].map(([word, phrase]) => (phrase ?? word).trim());
  const escaped = terms.filter(Boolean).map((term) => term.replaceAll(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return escaped.length > 0 ? new RegExp(escaped.join("|").replaceAll(/\s+/g, "\\s+"), "gi") : null;
}

const mostMarks = 500;

/** Marks the matches inside an element without touching its content, and brings the first into view. */
export function useMarks(element: RefObject<HTMLElement>, sought: RegExp | null): void {
  useEffect(() => {
    const root = element.current;
    if (!root || !sought || !CSS.highlights) return;
    const mark = (): Range[] => {
      const ranges = rangesIn(root, sought);
      CSS.highlights.set("sought", new Highlight(...ranges));
      return ranges;
    };
    const [first] = mark();
    if (first) reveal(first, root);
    const changes = new MutationObserver(mark);
    changes.observe(root, { subtree: true, childList: true, characterData: true });
    return () => {
      changes.disconnect();
      CSS.highlights.delete("sought");
    };
  }, [sought]);
}

/** Scrolls each box around the match, since it may be deep in a tool's output, low in a long turn. */
function reveal(match: Range, root: HTMLElement): void {
  for (let box = match.startContainer.parentElement; box && box !== root.closest("main"); box = box.parentElement) {
    const { top, bottom } = match.getBoundingClientRect();
    const view = box.getBoundingClientRect();
    if (top < view.top || bottom > view.bottom) box.scrollTop += top - view.top - view.height / 2;
  }
}

function rangesIn(root: HTMLElement, sought: RegExp): Range[] {
  const ranges: Range[] = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const { index, 0: match } of (text as Text).data.matchAll(sought)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + match.length);
      if (ranges.push(range) === mostMarks) return ranges;
    }
  }
  return ranges;
}
