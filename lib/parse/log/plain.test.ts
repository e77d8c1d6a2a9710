import { expect, test } from "vitest";
import { inputTexts, loadCases } from "../../../corpus/cases";
import { textSource } from "../../source/text";
import { asUnredacted } from "../../source/unredacted";
import { recordsOf } from "../../testing/records";
import { RecordReader } from "./records";
import { traitsOf } from "./traits";

function outline(record) {
  const { kind, first, last, level, logger, time, rejoined, message, fields } = record;
  const ending = message
    .locate(Math.max(0, message.text.length - 200), message.text.length)
    .filter(({ from, to }) => to > from);
  return JSON.stringify([
    kind,
    first,
    last,
    level,
    logger,
    time,
    rejoined,
    message.text,
    ending,
    fields.map(({ key, value }) => [key, value.text]),
  ]);
}

// With one line to a stretch there is never a next head in sight, so every line goes the long way.
function lineByLine(text) {
  const reader = new RecordReader(traitsOf(asUnredacted(textSource(text))), 1);
  const records = text.split(/(?<=\n)/).flatMap((line) => reader.read({ text: line, beforeHead: false }));
  return [...records, ...reader.finish()];
}

test.each(loadCases(/^(?!rec-aws-(json|trace))/))("the short cut reads $name as the long way does", (testCase) => {
  const [text] = inputTexts(testCase);
  const expected = lineByLine(text).map(outline);
  for (const blockBytes of [undefined, 300]) expect(recordsOf(text, blockBytes).map(outline)).toEqual(expected);
});
