import { type RefObject, useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useClientSize } from "../layout/use-client-size";
import { scrollMap } from "./scroll-map";

/** A scroll by less than this comes from a wheel, key or finger; one pixel of the scroll bar's thumb is more. */
const NUDGE = 2500;
const SETTLE_MS = 200;

interface Position {
  scrollTop: number;
  /** Into the list at its true height. */
  offset: number;
}

export interface VirtualScroll extends Position {
  height: number;
  /** Without the header. */
  viewport: number;
  onScroll(): void;
  scrollTo(offset: number): void;
}

/** Small movements go pixel for pixel, however tall the list; the thumb catches up when they stop. */
export function useVirtualScroll(
  element: RefObject<HTMLElement | null>,
  contentHeight: number,
  headerHeight: number,
): VirtualScroll {
  const [clientHeight, measure] = useClientSize("clientHeight");
  useLayoutEffect(() => measure(element.current), [measure, element]);
  const viewport = Math.max(clientHeight - headerHeight, 0);
  const map = useMemo(() => scrollMap(contentHeight, viewport), [contentHeight, viewport]);
  const [position, setPosition] = useState<Position>({ scrollTop: 0, offset: 0 });
  const latest = useRef(position);

  const scrollTo = useCallback(
    (wanted: number): void => {
      if (!element.current) return;
      const offset = Math.min(Math.max(wanted, 0), map.maxOffset);
      element.current.scrollTop = map.toScrollTop(offset);
      latest.current = { scrollTop: element.current.scrollTop, offset };
      setPosition(latest.current);
    },
    [element, map],
  );

  function onScroll(): void {
    const scrollTop = element.current?.scrollTop ?? 0;
    const moved = scrollTop - latest.current.scrollTop;
    if (moved === 0) return;
    const nudged = map.compressed && Math.abs(moved) < NUDGE && scrollTop > 0;
    const offset = nudged ? latest.current.offset + moved : map.toOffset(scrollTop);
    latest.current = { scrollTop, offset: Math.min(Math.max(offset, 0), map.maxOffset) };
    setPosition(latest.current);
  }

  useLayoutEffect(() => scrollTo(latest.current.offset), [scrollTo]);

  useEffect(() => {
    if (Math.abs(map.toScrollTop(position.offset) - position.scrollTop) <= 1) return;
    const timer = setTimeout(() => scrollTo(latest.current.offset), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [map, position, scrollTo]);

  return { ...position, height: map.height, viewport, onScroll, scrollTo };
}
