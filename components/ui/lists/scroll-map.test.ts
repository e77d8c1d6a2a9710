import { expect, test } from "vitest";
import { scrollMap } from "./scroll-map";

test("a list that fits in an element scrolls pixel for pixel", () => {
  const map = scrollMap(200_000, 600);
  expect(map).toMatchObject({ height: 200_000, compressed: false });
  expect(map.toOffset(123_456)).toBe(123_456);
});

test("the scroll bar reaches both ends and the middle of ten million rows", () => {
  const map = scrollMap(10_000_000 * 20, 600);
  expect(map.height).toBeLessThan(17_000_000);
  expect(map.toOffset(0)).toBe(0);
  expect(map.toOffset(map.height - 600)).toBe(10_000_000 * 20 - 600);
  expect(map.toOffset((map.height - 600) / 2)).toBe((10_000_000 * 20 - 600) / 2);
});

test("near either end of a compressed list, a pixel is a pixel", () => {
  const map = scrollMap(10_000_000 * 20, 600);
  expect(map.toScrollTop(1000)).toBe(1000);
  expect(map.toScrollTop(map.maxOffset - 1000)).toBe(map.height - 600 - 1000);
});

test("a list shorter than its viewport does not scroll", () => {
  expect(scrollMap(100, 600).toOffset(40)).toBe(0);
});
