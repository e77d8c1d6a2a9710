import { clip } from "../../lib/share/clip";
import { describePlace } from "../../lib/share/describe";
import { causeOf } from "../../lib/share/runs";
import { formatCount, formatDuration } from "../../lib/text/format";
import { type RunItem, runItems } from "../../lib/views/triage/run-list";
import type { Style } from "./screen";
import { ofRun, restLine, shownOf, type View } from "./view";

const OUTCOME_STYLES: Partial<Record<RunItem["outcome"], Style>> = {
  failed: "red",
  crashed: "red",
  cancelled: "yellow",
};
const RUNS_LISTED = 20;
const OUTCOME_WIDTH = 11;
const DURATION_WIDTH = 12;
const ERROR_CHARS = 100;
const DETAIL_CHARS = 600;

/** Each run and test, unless the overview's one line has said it all. Of many, those that did not succeed. */
export function* runsText(view: View): Generator<string> {
  const { screen, names, report } = view;
  const all = runItems(report);
  if (all.length < 2) return;
  const items = ofRun(view, all);
  const isGood = ({ outcome }: RunItem): number =>
    Number(["succeeded", "passed", "skipped", "unknown"].includes(outcome));
  const kept = new Set(
    shownOf(
      view,
      items.toSorted((a, b) => isGood(a) - isGood(b)),
      RUNS_LISTED,
    ),
  );
  const shown = items.filter((item) => kept.has(item));
  const width = shown.reduce((widest, { name }) => Math.max(widest, name.length), 0) + 2;
  yield screen.heading("Runs");
  for (const { run, test, name, outcome, duration, error, place } of shown) {
    yield screen.line(
      0,
      (test === undefined ? `${formatCount(run + 1)}. ` : "").padStart(5),
      name.padEnd(width),
      [OUTCOME_STYLES[outcome], outcome.padEnd(OUTCOME_WIDTH)],
      (duration === undefined ? "" : formatDuration(duration)).padEnd(DURATION_WIDTH),
      error ? `${clip(error, ERROR_CHARS)}  ` : "",
      ["dim", describePlace(place, names)],
    );
  }
  yield restLine(view, items.length - shown.length, 5);
  if (report.runs.length > 1 && !view.run) yield screen.line(5, ["dim", "--run NUMBER reports on one of them."]);
}

/** An error that no finding explains comes before the findings. */
export function* causeText({ screen, names, report, run }: View): Generator<string> {
  const cause = causeOf(report, run?.index);
  if (!cause) return;
  const { heading, summary, detail, address, places, meaning } = cause;
  yield screen.heading(heading);
  yield screen.paragraph(2, clip(`${summary}${detail && `: ${detail}`}`.replace(/\s+/g, " "), DETAIL_CHARS), [
    "red",
    "Error: ",
  ]);
  yield screen.line(9, ["dim", `${address ? `${address}, ` : ""}${describePlace(places[places.length - 1], names)}`]);
  yield screen.paragraph(2, meaning);
}
