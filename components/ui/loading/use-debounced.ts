import { useEffect, useState } from "react";

const TYPING_PAUSE_MS = 120;

/** The value once it has stopped changing. Clearing it counts at once. */
export function useDebounced<Value>(value: Value, pause = TYPING_PAUSE_MS): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), value ? pause : 0);
    return () => clearTimeout(timer);
  }, [value, pause]);
  return settled;
}
