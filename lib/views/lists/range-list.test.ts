import fc from "fast-check";
import { expect, test } from "vitest";
import { RangeList } from "./range-list";

test("runs behave as the plain list of their numbers", () => {
  const property = fc.property(fc.uniqueArray(fc.nat(60)), fc.nat(62), (numbers, value) => {
    const sorted = numbers.toSorted((a, b) => a - b);
    const list = new RangeList();
    for (const number of sorted) list.add(number);
    expect(list.slice(0, 100)).toEqual(sorted);
    expect(list.positionOf(value)).toBe(sorted.filter((number) => number < value).length);
  });
  fc.assert(property, { seed: 1 });
});

test("ten million lines are one run", () => {
  const list = new RangeList();
  list.add(1, 10_000_000);
  expect([list.length, list.at(9_999_999), list.positionOf(5_000_000)]).toEqual([10_000_000, 10_000_000, 4_999_999]);
});
