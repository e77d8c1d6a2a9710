import { beforeAll, expect, test } from "vitest";
import { loadCases } from "./cases";
import type { Figure, Figures } from "./scoring/figures";
import { scoreCases } from "./scoring/score-cases";

/** In percent. Raise one when `npm run score` shows a higher figure. */
const FLOORS: Record<Figure, number> = {
  runs: 100,
  credentials: 100,
  identifiers: 100,
  names: 100,
  "credentials-profile": 99.7,
  strict: 100,
  kept: 98,
  "kept-strict": 97,
  shapes: 100,
  equal: 100,
  different: 100,
  lines: 100,
  idempotent: 100,
  versions: 100,
  exchanges: 100,
  "exchanges-real": 100,
  resources: 100,
  changes: 100,
  "changes-real": 100,
  findings: 100,
  "findings-expected": 99,
  quiet: 100,
  "same-diagnosis": 100,
  "same-diagnosis-strict": 100,
};

let figures: Figures;

beforeAll(async () => {
  figures = await scoreCases(loadCases());
});

test.each(Object.entries(FLOORS))("%s is at least %d%%", (figure, floor) => {
  expect(figures.percent(figure), figures.misses(figure).join("\n")).toBeGreaterThanOrEqual(floor);
});
