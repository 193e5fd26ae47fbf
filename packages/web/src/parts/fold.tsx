import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useMemo, useReducer } from "preact/hooks";
import { Sought } from "../text/sought.ts";
import { Icon } from "./icon.tsx";

/** Which folds the user has opened or shut, by name. It outlives a row that scrolls out of view. */
export const Folds = createContext(new Map<string, boolean>());

interface Props {
  name: string;
  class: string;
  summary: ComponentChildren;
  /** Its content as text. It starts open when that holds what a search looked for. */
  holds(): string;
  children: ComponentChildren;
}

/** Content that is drawn only while it is open. */
export function Fold({ name, summary, holds, children, ...props }: Props): JSX.Element {
  const folds = useContext(Folds);
  const sought = useContext(Sought);
  const found = useMemo(() => sought !== null && holds().search(sought) >= 0, [sought]);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const open = folds.get(name) ?? found;
  const toggle = (): void => {
    folds.set(name, !open);
    redraw();
  };
  return (
    <div class={`fold ${props.class}`}>
      <button type="button" aria-expanded={open} onClick={toggle}>
        <Icon name="chevron" />
        {summary}
      </button>
      {open && <div class="fold-content">{children}</div>}
    </div>
  );
}
