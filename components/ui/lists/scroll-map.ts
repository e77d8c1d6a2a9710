/** Firefox collapses an element of 18 million pixels, and both browsers place rows inexactly well before that. */
const TALLEST = 6_000_000;

/** This close to either end the scroll bar stays true to the pixel, so a wheel or finger can reach the last row. */
const EDGE = 50_000;

/** Relates the scroll bar's position to the offset into a list that may be taller than any element can be. */
export interface ScrollMap {
  /** The height to give the scrolled element. */
  height: number;
  compressed: boolean;
  maxOffset: number;
  toOffset(scrollTop: number): number;
  toScrollTop(offset: number): number;
}

export function scrollMap(contentHeight: number, viewportHeight: number): ScrollMap {
  const height = Math.min(contentHeight, TALLEST);
  const maxOffset = Math.max(contentHeight - viewportHeight, 0);
  const maxScrollTop = Math.max(height - viewportHeight, 0);
  return {
    height,
    compressed: height < contentHeight,
    maxOffset,
    toOffset: (scrollTop) => rescale(scrollTop, maxScrollTop, maxOffset),
    toScrollTop: (offset) => rescale(offset, maxOffset, maxScrollTop),
  };
}

function rescale(position: number, fromMax: number, toMax: number): number {
  const at = Math.min(Math.max(position, 0), fromMax);
  if (fromMax === toMax || at <= EDGE) return at;
  if (at >= fromMax - EDGE) return toMax - (fromMax - at);
  return Math.round(EDGE + ((at - EDGE) * (toMax - 2 * EDGE)) / (fromMax - 2 * EDGE));
}
