import { expect, test } from "vitest";
import { join, linePassage } from "../../source/passage";
import { unchunk } from "./chunks";

const passageOf = (text: string) =>
  join(
    text.split("\n").map((line, index) => linePassage(line, index + 1)),
    "\n",
  );

test.each([
  ["8000\nab-\n1\n-cd\n0\n\n", "ab--cd"],
  ["3\r\n123\r\n0\r\n\r\n", "123"],
  ['7\n{\n "a": 1\n}\n0', '{\n "a": 1\n}'],
  ["ff\nthe log ends he", "the log ends he"],
  ["0\n\n", ""],
  ['7{"a":1}0', '{"a":1}'],
  ["not chunked\n0\n", "not chunked\n0\n"],
])("%j holds %j", (body, expected) => {
  expect(unchunk(passageOf(body)).text).toBe(expected);
});

test("a value that a chunk's end cuts is located in both pieces", () => {
  expect(unchunk(passageOf("4\nk=se\n4\ncret\n0")).locate(2, 8)).toEqual([
    { line: 2, from: 2, to: 4 },
    { line: 4, from: 0, to: 4 },
  ]);
});
