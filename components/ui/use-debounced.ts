import { useEffect, useState } from "react";

const PAUSE_MS = 120;

/** The text once typing has paused. Clearing it counts at once. */
export function useDebounced(text: string, pause = PAUSE_MS): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), text === "" ? 0 : pause);
    return () => clearTimeout(timer);
  }, [text, pause]);
  return settled;
}
