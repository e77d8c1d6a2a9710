import { expect, test } from "vitest";
import { bodyOf } from "../../../testing/views";
import { BodyDifference } from "./body-difference";

const SIGNS = { same: " ", added: "+", removed: "-" };
const between = (...values) =>
  new BodyDifference(...values.map((value) => bodyOf(typeof value === "string" ? value : JSON.stringify(value))));
const drawn = (difference) =>
  difference.rows(0, 99).map((row) => (row.kind === "gap" ? `(${row.lines})` : SIGNS[row.kind] + row.text));
const marked = ({ text, marks }) => marks.map(({ from, to }) => text.slice(from, to));

test("layout and the order of keys are no difference", () => {
  expect(between('{"a":1,"b":[2]}', '{ "b": [ 2 ],\n "a": 1 }').summary).toMatchObject({ added: 0, removed: 0 });
});

test("a number is not its string, and the changed words are marked", () => {
  const difference = between({ name: "old cat", port: 80 }, { name: "new cat", port: "80" });
  expect(drawn(difference)).toEqual(['-name: "old cat"', "-port: 80", '+name: "new cat"', '+port: "80"']);
  expect(difference.rows(0, 4).map(marked)).toEqual([["old"], [], ["new"], ['"', '"']]);
});

test("one more element does not shift the rest, and equal stretches are counted", () => {
  const numbers = Array.from({ length: 20 }, (_, index) => index);
  expect(drawn(between(numbers, numbers.toSpliced(10, 0, 99)))).toEqual([
    "(7)",
    " - 7",
    " - 8",
    " - 9",
    "+- 99",
    " - 10",
    " - 11",
    " - 12",
    "(7)",
  ]);
});

test("text is compared by lines, and a change far into a line is brought into view", () => {
  const start = "word ".repeat(5000);
  const difference = between(`${start}before`, `${start}after`);
  expect(difference.summary.structural).toBe(false);
  expect(difference.rows(0, 2).map(marked)).toEqual([["before"], ["after"]]);
});

test("bodies with too little in common are not aligned, and that is said", () => {
  const list = (prefix) => ["head", ...Array.from({ length: 3000 }, (_, index) => prefix + index), "tail"];
  expect(between(list("a"), list("b")).summary).toEqual({
    rows: 6002,
    states: ["whole", "whole"],
    added: 3000,
    removed: 3000,
    structural: true,
    rough: true,
  });
});
