import { type RefObject, useEffect, useState } from "react";

/** Less than this is padding. */
const SLACK = 12;

/** Whether the scrolling parent of the element has more below what it shows. */
export function useMoreBelow(child: RefObject<HTMLElement | null>): boolean {
  const [more, setMore] = useState(false);
  useEffect(() => {
    const area = child.current?.parentElement;
    if (!area) return;
    const measure = (): void => setMore(area.scrollHeight - area.scrollTop - area.clientHeight > SLACK);
    const observers = [new ResizeObserver(measure), new MutationObserver(measure)] as const;
    observers[0].observe(area);
    observers[1].observe(area, { childList: true, subtree: true, characterData: true, attributeFilter: ["hidden"] });
    area.addEventListener("scroll", measure);
    return () => {
      for (const observer of observers) observer.disconnect();
      area.removeEventListener("scroll", measure);
    };
  }, [child]);
  return more;
}
