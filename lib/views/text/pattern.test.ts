import { expect, test } from "vitest";
import { runToEnd } from "../../base/steps";
import { compilePattern, findInSlices, marksIn } from "./pattern";

const literal = (text, matchCase = false) => compilePattern({ text, regex: false, matchCase });
const regex = (text) => compilePattern({ text, regex: true, matchCase: false });
const marked = (text, pattern) => marksIn(text, pattern).map(({ from, to }) => text.slice(from, to));

test("plain text is matched as it stands, in any case unless asked", () => {
  expect(marked("a.b[0] A.B[0] axb0", literal("a.b[0]"))).toEqual(["a.b[0]", "A.B[0]"]);
  expect(marked("Get GET", literal("GET", true))).toEqual(["GET"]);
});

test("an expression marks each match, and none that is empty", () => {
  expect(marked("é 404 then 503", regex("[45]\\d\\d"))).toEqual(["404", "503"]);
  expect(marked("abba", regex("b*"))).toEqual(["bb"]);
});

test("an expression that would backtrack for ever simply finds nothing", () => {
  expect(regex("(a+)+$").find(`${"a".repeat(50_000)}!`, 0)).toBeUndefined();
});

test("a bad expression gets a reason, which does not quote it", () => {
  expect(() => regex("(nightjar")).toThrow("That is not a valid regular expression: missing closing ).");
  expect(() => regex("a(?=b)")).toThrow("look-around and back-references are not supported");
  expect(() => regex("\\w{1000}\\d{1000}\\s{1000}")).toThrow("would take too long");
  expect(() => literal("a".repeat(2000))).toThrow("at most 1000 characters");
});

test("a match is found wherever it lies among the slices of a long text", () => {
  for (const at of [0, 63_997, 64_000, 64_001, 65_997, 128_000, 199_994]) {
    const text = `${"x".repeat(at)}needle`.padEnd(200_000, "x");
    expect(runToEnd(findInSlices(text, literal("needle"), 0))).toEqual({ from: at, to: at + 6 });
  }
});

test("the edge of a slice is not the edge of the text", () => {
  const text = `a${"x".repeat(200_000)}z`;
  expect(runToEnd(findInSlices(text, regex("^x|x$"), 0))).toBeUndefined();
  expect(runToEnd(findInSlices(text, regex("z$"), 0))?.from).toBe(200_001);
});
