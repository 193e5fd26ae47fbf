import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { List } from "../parts/virtual-list.tsx";

/** A reader this close to the end is taken to be following it. */
const nearPx = 32;

interface EndInView {
  isAway: boolean;
  show(): void;
  release(): void;
}

/** Keeps a list's end in view as it grows, until the reader scrolls up or unfolds something to read it. */
export function useEndInView(list: List, viewport: RefObject<HTMLElement>, initially: boolean): EndInView {
  const pinned = useRef(initially);
  const [isAway, setAway] = useState(false);
  const distance = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number =>
    scrollHeight - scrollTop - clientHeight;
  const place = useRef(0);
  const settle = (): void => {
    const element = viewport.current as HTMLElement;
    if (pinned.current) {
      element.scrollTop = element.scrollHeight;
      place.current = element.scrollTop;
    }
    setAway(distance(element) > element.clientHeight / 2);
  };
  const release = (): void => {
    pinned.current = false;
  };
  // The list makes up for a row that changes its height above the view, which would look like the reader scrolling.
  list.shouldAdjustScrollPositionOnItemSizeChange = ({ end }) => !pinned.current && end <= (list.scrollOffset ?? 0) + 1;

  useLayoutEffect(() => {
    const element = viewport.current as HTMLElement;
    const onScroll = (): void => {
      if (element.scrollTop < place.current && distance(element) > 1) release();
      else if (element.scrollTop > place.current && distance(element) < nearPx) pinned.current = true;
      place.current = element.scrollTop;
      setAway(!pinned.current && distance(element) > element.clientHeight / 2);
    };
    element.addEventListener("scroll", onScroll);
    element.addEventListener(
      "click",
      ({ target }) => (target as Element).closest("[aria-expanded=false]") && release(),
      true,
    );
    const sizes = new ResizeObserver(settle);
    for (const watched of [element, ...element.children]) sizes.observe(watched);
    settle();
    return () => sizes.disconnect();
  }, []);

  const show = (): void => {
    pinned.current = true;
    list.cancelScroll();
    settle();
  };
  return { isAway, show, release };
}
