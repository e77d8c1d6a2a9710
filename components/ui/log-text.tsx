import type { ReactNode } from "react";
import { PLACEHOLDER } from "../../lib/redact/placeholders";

export interface TextMark {
  from: number;
  to: number;
  /** Without one, it looks like a search hit. */
  className?: string;
}

interface LogTextProps {
  text: string;
  /** In order, and not overlapping. */
  marks?: readonly TextMark[];
  className?: string;
}

const EVERY_PLACEHOLDER = new RegExp(PLACEHOLDER.source, `${PLACEHOLDER.flags.replace("g", "")}g`);

/**
 * Redacted text of a log, in the font around it. Its placeholders are marked. The shell listens to these elements:
 * a click on a placeholder offers to reveal it, and a selection offers to redact it.
 */
export function LogText({ text, marks = [], className }: LogTextProps): ReactNode {
  const pieces: ReactNode[] = [];
  let done = 0;
  for (const { 0: placeholder, index } of text.matchAll(EVERY_PLACEHOLDER)) {
    pieces.push(...marked(text, done, index, marks));
    done = index + placeholder.length;
    pieces.push(
      <span
        key={`placeholder ${index}`}
        data-placeholder={placeholder}
        className="cursor-pointer rounded-xs bg-masked-soft text-masked hover:underline"
      >
        {marked(text, index, done, marks)}
      </span>,
    );
  }
  pieces.push(...marked(text, done, text.length, marks));
  return (
    <span data-log-text className={className}>
      {pieces}
    </span>
  );
}

function marked(text: string, start: number, end: number, marks: readonly TextMark[]): ReactNode[] {
  const pieces: ReactNode[] = [];
  let done = start;
  for (const mark of marks) {
    const from = Math.max(mark.from, done);
    const to = Math.min(mark.to, end);
    if (from >= to) continue;
    pieces.push(
      text.slice(done, from),
      <mark key={from} className={mark.className}>
        {text.slice(from, to)}
      </mark>,
    );
    done = to;
  }
  pieces.push(text.slice(done, end));
  return pieces;
}
