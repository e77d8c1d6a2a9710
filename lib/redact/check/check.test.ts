import fc from "fast-check";
import { expect, test } from "vitest";
import { findLeak } from "./check";
import { makeChecklist } from "./checklist";

test("a value of any length is found at any offset, in either letter case", () => {
  const value = fc.stringMatching(/^[g-z]{4,40}$/);
  const margin = fc.stringMatching(/^[ "=]{0,14}$/);
  fc.assert(
    fc.property(value, margin, margin, fc.boolean(), (value, before, after, upper) => {
      const list = makeChecklist([{ entry: 7, kind: "user", value, reach: "words" }]);
      const text = (middle: string) => new TextEncoder().encode(before + middle + after);
      expect(findLeak(list, text(upper ? value.toUpperCase() : value))).toEqual({ entry: 7, offset: before.length });
      expect(findLeak(list, text(value.slice(1)))).toBeUndefined();
    }),
    { seed: 1, numRuns: 500 },
  );
});
