import { expect, test } from "vitest";
import { inputTexts, loadCases } from "../../../corpus/cases";
import { recordsOf } from "../../testing/records";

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

// With one line to a block there is never a next head in sight, so every line goes the long way.
test.each(loadCases(/^(?!rec-aws-(json|trace))/))("the short cut reads $name as the long way does", (testCase) => {
  const [text] = inputTexts(testCase);
  expect(recordsOf(text).map(outline)).toEqual(recordsOf(text, 1).map(outline));
});
