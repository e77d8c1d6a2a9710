import fc from "fast-check";
import { expect, test } from "vitest";
import { runToEnd } from "../base/steps";
import { textOf } from "../testing/records";
import { indexBlocks } from "./block-index";
import { readLines } from "./source";
import { memoryStore } from "./store";
import { StoredSource } from "./stored";
import { textSource } from "./text";

test("any range of lines is read rightly, whatever the size of the blocks", () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "│", "😀", " "), maxLength: 9 });
  fc.assert(
    fc.property(
      fc.array(line, { minLength: 1 }),
      fc.integer({ min: 1, max: 40 }),
      fc.nat(9),
      (lines, blockBytes, skip) => {
        const text = `${lines.join("\r\n")}\n`;
        const source = textSource(text, "a", blockBytes);
        expect(source.lineCount).toBe(lines.length);
        expect(textOf(source)).toBe(text);
        expect([...readLines(source, [skip + 1, skip + 3])]).toEqual(lines.slice(skip, skip + 3));
      },
    ),
    { seed: 1 },
  );
});

test("a last line counts with or without its line feed", () => {
  expect(["", "a", "a\n", "a\nb"].map((text) => textSource(text).lineCount)).toEqual([0, 1, 1, 2]);
});

test("any bytes become valid UTF-8 with the same lines", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 60 }), (bytes) => {
      fc.pre(bytes.length > 0);
      const store = memoryStore(bytes);
      const source = new StoredSource("a", store, runToEnd(indexBlocks("a", store)));
      const text = source.text(0);
      expect(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(source.bytes(0))).toBe(text);
      expect(text.split("\n").length).toBe(bytes.filter((byte) => byte === 10).length + 1);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("thousands of empty lines are all counted", () => {
  expect(textSource("\n".repeat(5003)).lineCount).toBe(5003);
});
