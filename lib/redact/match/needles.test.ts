import fc from "fast-check";
import { expect, test } from "vitest";
import { encode } from "./bytes";
import { findNeedles, indexNeedles } from "./needles";

test("it offers what a plain search finds, whatever the lengths, offsets and letter case", () => {
  const needle = fc.stringMatching(/^(?:ababababab)?[ab]{3,9}$/);
  const part = fc.oneof(fc.nat(), fc.stringMatching(/^[abAB ]{0,5}$/));
  fc.assert(
    fc.property(fc.uniqueArray(needle, { minLength: 1, maxLength: 30 }), fc.array(part), (needles, parts) => {
      const text = parts.map((it) => (typeof it === "number" ? needles[it % needles.length] : it)).join("");
      const offered: string[] = [];
      findNeedles(indexNeedles(needles), encode(text), (index, from) => offered.push(`${from} ${needles[index]}`) < 0);
      const expected = needles.flatMap((it) =>
        [...text.matchAll(new RegExp(`(?=${it})`, "gi"))].map(({ index }) => `${index} ${it}`),
      );
      expect(offered.sort()).toEqual(expected.sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});
