import fc from "fast-check";
import { expect, test } from "vitest";
import { readJson, readJsonLazily } from "./json";
import { outlineOf } from "./json-outline";

const plain = ({ kind, key, text, from, to, children }) => ({
  kind,
  key,
  text,
  from,
  to,
  children: children.map(plain),
});
const asData = (reading) => reading && { ...reading, tree: plain(reading.tree) };

test("an outline has the extent of each object and array, and none is fooled by a string", () => {
  expect(outlineOf('{"a":[1,{}],"b":"\\"]"}')).toEqual({ starts: [0, 5, 8], ends: [22, 11, 10] });
  expect(['{"a":1', '{"a" 1}', "[1 2]", "[1}", '"a"'].map(outlineOf)).toEqual(Array(5).fill(undefined));
});

test("a lazy reading equals an eager one, also where a piece of the text is lost", () => {
  const json = fc
    .tuple(fc.jsonValue({ maxDepth: 4 }), fc.nat(2))
    .map(([it, indent]) => JSON.stringify([it], null, indent));
  fc.assert(
    fc.property(json, fc.nat(), fc.nat(3), (whole, at, lost) => {
      const text = whole.slice(0, at % whole.length) + whole.slice((at % whole.length) + lost);
      expect(asData(readJsonLazily(text))).toEqual(asData(readJson(text)));
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test("what is nested too deeply is read alike", () => {
  const text = "[".repeat(5000) + "]".repeat(5000);
  expect(asData(readJsonLazily(text))).toEqual(asData(readJson(text)));
});
