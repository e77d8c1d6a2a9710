import type { ReactNode } from "react";
import { ID_PADDING, PLACEHOLDER } from "../../../lib/text/placeholders";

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
  /** The length of a line's date, level and logger, which are drawn faintly. */
  head?: number;
  className?: string;
}

/**
 * Redacted text of a log, in the font around it. Its placeholders are marked. The shell listens to these elements:
 * a click on a placeholder offers to reveal it, and a selection offers to redact it.
 * Within an element that has `data-brief`, long ids are drawn as `aaaa…0007`.
 */
export function LogText({ text, marks = [], head = 0, className }: LogTextProps): ReactNode {
  return (
    <span data-log-text className={className}>
      {head > 0 && (
        <span data-head className="text-faint">
          {withPlaceholders(text, 0, head, marks)}
        </span>
      )}
      {withPlaceholders(text, head, text.length, marks)}
    </span>
  );
}

/** A placeholder that is no part of a log's text, so offers nothing when it is clicked. */
export function Placeholder({ text }: { text: string }): ReactNode {
  return withFiller(text, 0, text.length, []);
}

function withPlaceholders(text: string, start: number, end: number, marks: readonly TextMark[]): ReactNode[] {
  const pieces: ReactNode[] = [];
  let done = start;
  for (const { 0: placeholder, index: offset } of text.slice(start, end).matchAll(PLACEHOLDER)) {
    const index = start + offset;
    pieces.push(...marked(text, done, index, marks));
    done = index + placeholder.length;
    pieces.push(
      <span
        key={`placeholder ${index}`}
        data-placeholder={placeholder}
        className="cursor-pointer rounded-xs bg-masked-soft text-masked hover:underline"
      >
        {withFiller(text, index, done, marks)}
      </span>,
    );
  }
  return [...pieces, ...marked(text, done, end, marks)];
}

function withFiller(text: string, start: number, end: number, marks: readonly TextMark[]): ReactNode {
  const filler = ID_PADDING.exec(text.slice(start, end));
  if (!filler) return marked(text, start, end, marks);
  const [from, to] = [start + filler[1].length, start + filler[0].length];
  return (
    <span data-long-id>
      {marked(text, start, from, marks)}
      <span data-filler>
        <span>{marked(text, from, to, marks)}</span>
      </span>
      {marked(text, to, end, marks)}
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
