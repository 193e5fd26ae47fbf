import type { JSX } from "preact";
import { words } from "../app/language.ts";

const t = words({ en: { previous: "Previous", next: "Next" }, zh: { previous: "上一页", next: "下一页" } });

interface Props {
  offset: number;
  limit: number;
  hasMore: boolean;
  onTurn(offset: number): void;
}

/** Turns a list's pages, and goes back to the top of the view. */
export function Pager({ offset, limit, hasMore, onTurn }: Props): JSX.Element {
  const turnTo = (label: string, to: number): JSX.Element => {
    const turn = ({ currentTarget }: JSX.TargetedMouseEvent<HTMLButtonElement>): void => {
      currentTarget.closest(".page")?.scrollIntoView();
      onTurn(to);
    };
    return (
      <button type="button" class="button" onClick={turn}>
        {label}
      </button>
    );
  };
  return (
    <div class="row end">
      {offset > 0 && turnTo(t.previous, offset - limit)}
      {hasMore && turnTo(t.next, offset + limit)}
    </div>
  );
}
