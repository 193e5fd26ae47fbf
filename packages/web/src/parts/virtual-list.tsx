import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from "@tanstack/virtual-core";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";

export type List = Virtualizer<HTMLElement, HTMLElement>;
type Options = VirtualizerOptions<HTMLElement, HTMLElement>;

/** Keeps track of which rows of a long list are in view. Give `viewport` to the element that scrolls. */
export function useList(given: Pick<Options, "count" | "estimateSize"> & Partial<Options>): {
  list: List;
  viewport: RefObject<HTMLElement>;
} {
  const viewport = useRef<HTMLElement>(null);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const options: Options = {
    getScrollElement: () => viewport.current,
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: () => redraw(),
    overscan: 6,
    ...given,
  };
  const [list] = useState(() => new Virtualizer(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), []);
  useLayoutEffect(() => list._willUpdate());
  return { list, viewport };
}

/** The rows in view, inside an element as tall as the whole list. */
export function rowsOf(list: List, row: (index: number) => JSX.Element): JSX.Element {
  const items = list.getVirtualItems();
  return (
    <div style={{ height: list.getTotalSize(), paddingTop: (items[0]?.start ?? 0) - list.options.scrollMargin }}>
      {items.map(({ index }) => (
        <div key={index} data-index={index} ref={list.measureElement}>
          {row(index)}
        </div>
      ))}
    </div>
  );
}
