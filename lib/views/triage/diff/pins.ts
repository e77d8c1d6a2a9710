import type { Finding } from "../../../rules/rule";
import { overlaps } from "../../../share/places";
import type { Place } from "../../../source/source";
import { titleOf } from "../../report/finding-list";
import { clip } from "../../text/text";

const NOTE_CHARS = 500;

export interface Pin extends Pick<Finding, "rule" | "severity"> {
  /** Into the report's findings. */
  index: number;
  /** What the finding says of this line, unless it has said the same of one above. */
  note: string | undefined;
}

interface Pinnable {
  role: string;
  sign: string;
  attribute: string;
  line: number | undefined;
  pins: Pin[];
}

/** Pins a finding to the lines of a diff that it cites, and to its other attributes. Failing both, to the header. */
export function pin(lines: readonly Pinnable[], place: Place, finding: Finding, index: number): void {
  const { rule, severity, attributes, evidence } = finding;
  const notes = new Map<Pinnable, string | undefined>();
  for (const item of evidence) {
    const line = overlaps(item, place) && citedLine(lines, item, attributes);
    if (line && !notes.has(line)) notes.set(line, item.label);
  }
  const cited = new Set(Array.from(notes.keys(), ({ attribute }) => attribute));
  for (const attribute of attributes) {
    const line = cited.has(attribute) ? undefined : lineOfAttribute(lines, attribute);
    if (line) notes.set(line, notes.size === 0 || line.role === "unplanned" ? titleOf(finding) : undefined);
  }
  if (notes.size === 0) notes.set(lines[0], undefined);
  else if (notes.size > 1 && lines[0].role === "header") notes.delete(lines[0]);

  const said = new Set<string | undefined>();
  for (const line of lines.filter((it) => notes.has(it))) {
    const note = notes.get(line);
    line.pins.push({ index, rule, severity, note: note && !said.has(note) ? clip(note, NOTE_CHARS) : undefined });
    said.add(note);
  }
}

export function lineOfAttribute(lines: readonly Pinnable[], attribute: string): Pinnable | undefined {
  const named = lines.filter((line) => line.attribute === attribute && line.role !== "remark");
  return named.find(({ sign }) => sign !== "") ?? named[0];
}

/** A JSON plan has a whole change on one line, so there only the attribute can tell which row is meant. */
function citedLine(
  lines: readonly Pinnable[],
  { lines: [first, last] }: Place,
  attributes: readonly string[],
): Pinnable | undefined {
  const cited = lines.filter(({ line }) => line !== undefined && line >= first && line <= last);
  if (cited[0]?.role !== "header") return cited[0];
  return cited.find(({ attribute, sign }) => sign !== "" && attributes.includes(attribute)) ?? cited[0];
}
