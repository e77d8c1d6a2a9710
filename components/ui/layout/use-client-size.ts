import { type RefCallback, useCallback, useState } from "react";

/** Follows the inner width or height of the element that gets the `ref`. It is 0 until there is one. */
export function useClientSize(side: "clientWidth" | "clientHeight"): [size: number, ref: RefCallback<HTMLElement>] {
  const [size, setSize] = useState(0);
  const ref = useCallback(
    (element: HTMLElement | null) => {
      if (!element) return;
      const observer = new ResizeObserver(() => setSize(element[side]));
      observer.observe(element);
      setSize(element[side]);
      return () => observer.disconnect();
    },
    [side],
  );
  return [size, ref];
}
