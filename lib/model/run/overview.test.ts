import { expect, it } from "vitest";
import { log, printedError } from "../../testing/drawn-log";
import { pictureOf } from "../../testing/picture";
import { gapMark, sliceHeading } from "../progress/slice-marks";
import { mergeOverviews, overviewOf } from "./overview";

const overview = (text) => overviewOf(pictureOf(text));

const START = log`
  [INFO] OpenTofu version: 1.8.5
  [INFO] CLI command args: []string{"apply"}
  [DEBUG] Starting graph walk: walkApply
  after 2s
  P [DEBUG] working`;
const END = log`
  after 3s
  [DEBUG] provider: plugin exited`;

it("counts the lines that nothing understands", () => {
  expect(overview(`Dear diary\n\n${printedError("no")}\nbye\n`).linesNotUnderstood).toBe(2);
});

it("knows a slice, and does not take its silence for success", () => {
  const slice = `${sliceHeading(5, 90)}\n${START}${gapMark(85)}\n${END}`;
  expect(overview(slice)).toMatchObject({ slice: true, linesNotUnderstood: 0, outcome: "unknown" });
});

it("adds up the parts of a log", () => {
  const parts = [START + END, `${START}${printedError("no")}\n${END}`];
  expect(mergeOverviews(parts.map(overview))).toEqual(overview(parts.join("")));
  expect(overview(parts.join(""))).toMatchObject({ runs: 2, outcome: "failed", commands: ["apply"] });
});
