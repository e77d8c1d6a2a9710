import { expect, test } from "vitest";
import { fitWidths, resizeWidths } from "./widths";

const COLUMNS = [
  { id: "method", size: 100, minSize: 40, stretches: false },
  { id: "path", size: 300, minSize: 40, stretches: true },
  { id: "host", size: 100, minSize: 40, stretches: true },
];

test.each([
  [900, { method: 100, path: 600, host: 200 }],
  [200, { method: 100, path: 60, host: 40 }],
  [50, { method: 100, path: 40, host: 40 }],
])("in a room of %d, the columns that stretch share what is left, down to their least", (room, widths) => {
  expect(fitWidths(COLUMNS, room)).toEqual(widths);
});

test("a resized column takes its room from those after it", () => {
  const resized = (wanted) => resizeWidths(COLUMNS, { method: 100, path: 300, host: 100, ...wanted }, 500);
  expect(resized({ path: 350 })).toEqual({ method: 100, path: 350, host: 50 });
  expect(resized({ method: 300 })).toEqual({ method: 300, path: 150, host: 50 });
  expect(resized({ path: 0 })).toEqual({ method: 100, path: 40, host: 360 });
});
