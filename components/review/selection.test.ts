import { expect, test } from "vitest";
import { piecesToRemove } from "./selection";

test("quotes and spaces that were selected by a slip are left alone", () => {
  expect(piecesToRemove(' "night jar",')).toEqual(["night jar"]);
});

test("a selection is cut at placeholders and line ends", () => {
  expect(piecesToRemove("team/REDACTED-token-1/nightjar\nsecond line")).toEqual(["team", "nightjar", "second line"]);
});

test("punctuation, scraps and a lone placeholder give nothing to remove", () => {
  expect(piecesToRemove("----\nab\nREDACTED-token-1")).toEqual([]);
});

test("half a screen of text is not taken for a value", () => {
  expect(piecesToRemove(Array.from({ length: 101 }, (_, index) => `line ${index}`).join("\n"))).toEqual([]);
});
