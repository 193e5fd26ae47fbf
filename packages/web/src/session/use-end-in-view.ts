import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { List } from "../parts/virtual-list.tsx";

/** A reader who scrolls down to this close to the end is taken to be following it. */
const nearPx = 32;

interface EndInView {
  isAway: boolean;
  show(): void;
  release(): void;
}

const distanceToEnd = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number =>
  scrollHeight - scrollTop - clientHeight;

/** Keeps a list's end in view as it grows, until the reader scrolls up or unfolds something to read it. */
export function useEndInView(list: List, viewport: RefObject<HTMLElement>, initially: boolean): EndInView {
  const state = useRef({ pinned: initially, top: 0, height: 0 }).current;
  const [isAway, setAway] = useState(false);
  const settle = (): void => {
    const element = viewport.current;
    // A scroll event can still arrive after the list has gone.
    if (!element) return;
    if (state.pinned) element.scrollTop = element.scrollHeight;
    state.top = element.scrollTop;
    state.height = element.scrollHeight;
    setAway(distanceToEnd(element) > element.clientHeight / 2);
  };
  const release = (): void => {
    state.pinned = false;
  };
  // Rows above the view must not push the reader's place about as they are measured. At the end, `settle` sees to that.
  list.shouldAdjustScrollPositionOnItemSizeChange = ({ end }) => !state.pinned && end <= (list.scrollOffset ?? 0) + 1;

  useLayoutEffect(() => {
    const element = viewport.current as HTMLElement;
    element.addEventListener("scroll", () => {
      const moved = element.scrollTop - state.top;
      // The browser also moves the view up when rows turn out shorter than was guessed.
      if (moved < 0 && element.scrollHeight === state.height && distanceToEnd(element) > 1) release();
      else if (moved > 0 && distanceToEnd(element) < nearPx) state.pinned = true;
      settle();
    });
    // The wheel says so sooner, which matters while the list grows in every frame.
    element.addEventListener("wheel", ({ deltaY }) => deltaY < 0 && state.top > 0 && release(), { passive: true });
    const onClick = ({ target }: Event): unknown => (target as Element).closest("[aria-expanded=false]") && release();
    element.addEventListener("click", onClick, { capture: true });
    const sizes = new ResizeObserver(settle);
    for (const watched of [element, ...element.children]) sizes.observe(watched);
    settle();
    return () => sizes.disconnect();
  }, []);

  const show = (): void => {
    state.pinned = true;
    list.cancelScroll();
    settle();
  };
  return { isAway, show, release };
}
