import { expect, test } from "vitest";
import { encode } from "./bytes";
import { findMatches, prepareSearch } from "./search";

function matchesOf(value, text) {
  return findMatches(prepareSearch([{ entry: 0, kind: "blob", value }]), encode(text), () => "take");
}

test("a long run of digits is covered whole by a value that it repeats", () => {
  const covered = new Uint8Array(13_000);
  for (const { from, to } of matchesOf("1".repeat(8000), "1".repeat(13_000))) covered.fill(1, from, to);
  expect(covered.includes(0)).toBe(false);
});

test("pieces of a value that repeats itself hardly overlap, so the work grows with the text", () => {
  const pieces = matchesOf("a1".repeat(4000), "a1".repeat(12_000)).filter(({ form }) => form === "piece");
  expect(pieces.reduce((sum, { from, to }) => sum + to - from, 0)).toBeLessThan(3 * 24_000);
});
