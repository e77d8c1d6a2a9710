import fc from "fast-check";
import { expect, test } from "vitest";
import { join, linePassage, replace, slice, splitLines } from "./passage";

test("a range is traced through a slice, an unescaping and a join", () => {
  const joined = join([linePassage("key=a%2", 4, 10), linePassage("Fb&x", 5)], "");
  const value = replace(slice(joined, 4), /%2F/g, () => "/");
  expect(value.text).toBe("a/b&x");
  expect(value.locate(0, 3)).toEqual([
    { line: 4, from: 14, to: 17 },
    { line: 5, from: 0, to: 2 },
  ]);
  expect(value.lineAt(2)).toBe(5);
});

test("each line of a passage knows its number", () => {
  const lines = splitLines(join([linePassage("a", 3), linePassage("", 7), linePassage("b", 9)], "\n"));
  expect(lines.map((line) => line.lineAt(0))).toEqual([3, 7, 9]);
});

test("what was dropped is never part of a traced range", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom("a", "b", "#"), maxLength: 30 }),
      fc.nat(30),
      fc.nat(30),
      (text, from, length) => {
        const clean = replace(linePassage(text, 1), /#/g, () => "");
        const to = Math.min(from + length, clean.text.length);
        const traced = clean.locate(from, to).map((span) => text.slice(span.from, span.to));
        expect(traced.join("")).toBe(clean.text.slice(from, to));
      },
    ),
    { seed: 1 },
  );
});
