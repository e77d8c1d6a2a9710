import { expect, test } from "vitest";
import { redacted } from "../lib/testing/redaction";
import { inputTexts, loadCases } from "./cases";

test.each(loadCases())("$name is redacted alike wherever blocks and segments end", async (testCase) => {
  const [log] = inputTexts(testCase);
  // Each segment reads a run-up of its own, so a long log gets fewer.
  const segmentBytes = Math.max(300, Math.round(log.length / 25));
  expect(await redacted(log, { blockBytes: 200, segmentBytes })).toBe(await redacted(log));
});
