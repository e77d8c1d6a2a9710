import { expect, test } from "vitest";
import { linePassage } from "../../source/passage";
import { unescapeForm, unescapeGo, unescapeJson, unescapeUrl, unescapeXml } from "./escapes";

test.each([
  [unescapeJson, String.raw`\"\u0026\\n\/`, String.raw`"&\n/`],
  [unescapeJson, String.raw`\q\n"`, '\\q\n"'],
  [unescapeGo, String.raw`\xc3\xa9\U0001F600\101\a\xff`, "é😀A\x07\uFFFD"],
  [unescapeUrl, "%C3%A9+%2F%zz%ff", "é+/%zz%ff"],
  [unescapeForm, "a+%2B", "a +"],
  [unescapeXml, "&lt;&#65;&#x42;&#9999999;&nope;", "<AB&#9999999;&nope;"],
])("%o reads %j as %j, and knows where the text after it stands", (undo, escaped, expected) => {
  const passage = undo(linePassage(`${escaped}end`, 3));
  expect(passage.text).toBe(`${expected}end`);
  expect(passage.locate(expected.length, expected.length + 3)).toEqual([
    { line: 3, from: escaped.length, to: escaped.length + 3 },
  ]);
});
