import type { Report } from "../../engine/report";
import type { Run, TestResult } from "../../model/run/picture";
import type { Place } from "../../source/source";
import { clip } from "../text/text";

const TEXT_CHARS = 300;

/** A run, or one of its tests. */
export interface RunItem {
  run: number;
  /** Which of the run's tests it is. */
  test: number | undefined;
  name: string;
  outcome: Run["outcome"] | TestResult["result"];
  duration: number | undefined;
  error: string | undefined;
  /** Its error's lines, or else its first. */
  place: Place;
}

/** Each run and then its tests, those that failed first. */
export function runItems({ runs }: Report): RunItem[] {
  return runs.flatMap(({ index: run, command = "run", unit, outcome, duration, failure, place, tests }): RunItem[] => {
    const own: RunItem = {
      run,
      test: undefined,
      name: clip(unit ? `${command} in ${unit}` : command, TEXT_CHARS),
      outcome,
      duration,
      error: failure && tests.every(({ error }) => !error) ? clip(failure.summary, TEXT_CHARS) : undefined,
      place: failure?.places.at(-1) ?? { input: place.input, lines: [place.lines[0], place.lines[0]] },
    };
    const items = tests.map(({ name, result, duration, error, place }, test): RunItem => {
      return {
        run,
        test,
        name: clip(name, TEXT_CHARS),
        outcome: result,
        duration,
        error: error && clip(error, TEXT_CHARS),
        place,
      };
    });
    return [own, ...items.sort((a, b) => Number(b.outcome === "failed") - Number(a.outcome === "failed"))];
  });
}
