import type { Passage } from "../../../source/passage";
import type { Cause } from "../../claim";
import type { Range } from "../../rewrite/spellings";
import type { Findings } from "../findings";
import { without } from "../passages";

const BINARY: Cause = { kind: "blob", reason: "binary data" };
const NO_TEXT = /[\0-\x06\x0e-\x1a\x1c-\x1f\ufffd]/;
const ALL_NO_TEXT = new RegExp(NO_TEXT, "g");
/** Fewer are a letter or two of a name in another encoding. */
const FEWEST = 4;

/** Binary data cannot be vouched for, so it goes as one blob. Gives the text around it. */
export function takeBinary(findings: Findings, passage: Passage): Passage {
  const { text } = passage;
  if (!NO_TEXT.test(text)) return passage;
  const ranges: Range[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    const marks = [...line.matchAll(ALL_NO_TEXT)];
    // The short lines of an image have few marks, but follow one that has many.
    if (marks.length < FEWEST && (ranges.length === 0 || marks.length * 8 < line.length)) continue;
    const after = line.indexOf(" ", marks[marks.length - 1].index);
    ranges.push({
      from: index + line.lastIndexOf(" ", marks[0].index) + 1,
      to: index + (after < 0 ? line.length : after),
    });
  }
  if (ranges.length === 0) return passage;
  findings.place(BINARY, {
    text: ranges.map(({ from, to }) => text.slice(from, to)).join("\n"),
    locate: () => ranges.flatMap(({ from, to }) => passage.locate(from, to)),
    lineAt: () => passage.lineAt(ranges[0].from),
  });
  return without(passage, ranges, " ");
}
