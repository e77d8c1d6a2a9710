import { expect, test } from "vitest";
import { gapMark, readSliceMark, sliceHeading } from "./slice-marks";

test("a heading and a gap read back to their counts", () => {
  expect(readSliceMark(sliceHeading(120, 1234567))).toEqual({ kind: "slice", format: 1, kept: 120, total: 1234567 });
  expect(readSliceMark(gapMark(1))).toEqual({ kind: "gap", lines: 1 });
  expect(gapMark(45000)).toBe("[tfsift gap: 45,000 lines left out]");
});

test("a line that only quotes a mark is no mark", () => {
  expect(readSliceMark(`see ${gapMark(3)}`)).toBeUndefined();
  expect(readSliceMark(`${gapMark(3)} and more`)).toBeUndefined();
});
