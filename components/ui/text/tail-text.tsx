import type { ReactNode } from "react";
import { cx } from "../cx";
import { LogText } from "./log-text";

/** A text on one line that gives up its middle rather than its end, which is where addresses and paths differ. */
export function TailText({ text, tail, className }: { text: string; tail: number; className?: string }): ReactNode {
  return (
    <span title={text} className={cx("flex min-w-0", className)}>
      {tail > 0 && <LogText text={text.slice(0, tail)} className="min-w-[2ch] shrink-[9999] truncate" />}
      <LogText text={text.slice(tail)} className="truncate" />
    </span>
  );
}
