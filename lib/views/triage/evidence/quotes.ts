import type { Diagnostic } from "../../../model/run/picture";
import type { Evidence } from "../../../rules/rule";
import { overlaps } from "../../../share/places";
import { type Place, type RedactedSource, readLines } from "../../../source/source";
import { withoutColoursText } from "../../../text/colours";
import { headLength } from "../../log/log-lines";
import { clip } from "../../text/text";

const MOST_QUOTES = 5;
const QUOTE_LINES = 16;
const LINE_CHARS = 400;
const DETAIL_CHARS = 2500;

/** Text that bears on a finding and is neither a call nor the plan entry on show: an error, a trace, configuration. */
export interface Quote {
  title: string;
  severity: Diagnostic["severity"] | undefined;
  text: string;
  place: Place;
}

/** The evidence first. An error is quoted once, as its summary and detail, however often it was logged and printed. */
export function quotesOf(
  sources: readonly RedactedSource[],
  evidence: readonly Evidence[],
  known: readonly Diagnostic[],
  also: readonly Diagnostic[],
): Quote[] {
  const subjects = new Map<unknown, Evidence | Diagnostic>();
  for (const item of evidence) {
    if (subjects.size === MOST_QUOTES) break;
    const diagnostic = known.find(({ places }) => places.some((place) => overlaps(place, item)));
    subjects.set(diagnostic ?? `${item.input} ${item.lines}`, diagnostic ?? item);
  }
  for (const diagnostic of also.slice(0, MOST_QUOTES)) subjects.set(diagnostic, diagnostic);
  return [...subjects.values()]
    .slice(0, MOST_QUOTES)
    .map((subject) => ("summary" in subject ? quoteDiagnostic(subject) : quoteLines(sources, subject)));
}

function quoteDiagnostic({ severity, summary, detail, places }: Diagnostic): Quote {
  const title = severity === "error" ? "Error" : "Warning";
  return {
    title,
    severity,
    text: clip(`${summary}\n\n${detail}`.trim(), DETAIL_CHARS),
    place: places[places.length - 1],
  };
}

function quoteLines(sources: readonly RedactedSource[], { label, input, lines: [first, last] }: Evidence): Quote {
  const end = Math.min(last, first + QUOTE_LINES - 1);
  const lines = Array.from(readLines(sources[input], [first, end]), withoutColoursText).map((line) =>
    clip(line.slice(headLength(line)), LINE_CHARS),
  );
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const text = lines.map((line) => line.slice(indent)).join("\n") + (end < last ? "\n…" : "");
  return { title: clip(label, LINE_CHARS), severity: undefined, text, place: { input, lines: [first, last] } };
}
