import { expect, test } from "vitest";
import { descend } from "./tree";
import { readXml } from "./xml";

test("reads elements, attributes, entities and CDATA with their offsets", () => {
  const text = '<?xml version="1.0"?><!-- a > b --><r xmlns="u" id="7"><a>x&amp;y</a><a><![CDATA[<z>]]></a><b/></r>';
  const children = descend(readXml(text)?.tree, ["r"])?.children ?? [];
  expect(children.map((it) => [it.key, it.text, text.slice(it.from, it.to)])).toEqual([
    ["@id", "7", "7"],
    ["a", "x&y", "x&amp;y"],
    ["a", "<z>", "<z>"],
    ["b", "", ""],
  ]);
});

test("gives what there is of a cut document", () => {
  const reading = readXml("<r><a>1</a><b>2");
  expect([reading?.whole, descend(reading?.tree, ["r", "b"])?.text]).toEqual([false, "2"]);
});

test("survives any depth, and refuses prose", () => {
  expect(readXml("<a>".repeat(100_000))?.whole).toBe(false);
  expect(readXml("< 200 OK")).toBeUndefined();
});
