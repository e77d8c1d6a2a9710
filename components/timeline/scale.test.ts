import { expect, test } from "vitest";
import { fitted, placed, scaled, shifted, ticksOf } from "./scale";

test("zooming and moving stay within the run", () => {
  expect(fitted(scaled({ start: 0, end: 1000 }, 0.5), 1000)).toEqual({ start: 250, end: 750 });
  expect(fitted(scaled({ start: 0, end: 800 }, 2), 1000)).toEqual({ start: 0, end: 1000 });
  expect(fitted(shifted({ start: 500, end: 900 }, 0.5), 1000)).toEqual({ start: 600, end: 1000 });
  expect(fitted({ start: 70, end: 70 }, 1000)).toEqual({ start: 65, end: 75 });
  expect(fitted({ start: 900, end: 5 }, 4)).toEqual({ start: 0, end: 4 });
});

test("a bar is cut at the edge of the view", () => {
  expect(placed({ start: 0, end: 150 }, { start: 100, end: 300 })).toEqual({ left: "0%", width: "25%" });
});

test("ticks are round, and told apart however close", () => {
  const labels = (start, end) => ticksOf({ start, end }).map(({ label }) => label);
  expect(labels(0, 21_000)).toEqual(["0 s", "5 s", "10 s", "15 s", "20 s"]);
  expect(labels(61_990, 62_015)).toEqual(["1:01.99", "1:01.995", "1:02", "1:02.005", "1:02.01"]);
});
