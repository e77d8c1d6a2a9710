import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeJson, decodeWholeJson, readJson } from "./json";
import type { Tree } from "./tree";

function plain({ kind, text, children }: Tree): unknown {
  if (kind === "array") return children.map(plain);
  if (kind === "object") return Object.fromEntries(children.map((it) => [it.key, plain(it)]));
  return kind === "string" ? text : JSON.parse(text);
}

test("agrees with JSON.parse, and takes every cut of a text as cut", () => {
  const property = fc.property(fc.array(fc.jsonValue()), fc.nat(), (value, at) => {
    const text = JSON.stringify(value, null, 1);
    expect(plain(decodeWholeJson(text) as Tree)).toEqual(JSON.parse(text));
    expect(readJson(text.slice(0, 1 + (at % (text.length - 1))))?.state).toBe("cut");
  });
  fc.assert(property, { seed: 1 });
});

test("keeps digits, repeated keys and offsets", () => {
  expect(decodeJson('{"a":1.0e3,"a":"x\\ny"}')?.children).toMatchObject([
    { key: "a", kind: "number", text: "1.0e3", from: 5, to: 10 },
    { key: "a", kind: "string", text: "x\ny", from: 16, to: 20 },
  ]);
});

test.each(["[DEBUG] text", "{Name:web}", "12 things", ""])("%j is not JSON", (text) => {
  expect(decodeJson(text)).toBeUndefined();
});

test("only the strict reader minds what follows the value", () => {
  expect([decodeJson("[1] and more")?.kind, decodeWholeJson("[1] and more")]).toEqual(["array", undefined]);
});

test("survives any depth", () => {
  expect(readJson("[".repeat(100_000) + "]".repeat(100_000))).toMatchObject({ state: "whole", end: 200_000 });
});
