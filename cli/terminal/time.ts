import { slowestRun, timelineOfRun } from "../../lib/engine/timelines";
import { describeTime, ownerName } from "../../lib/model/timeline/describe";
import type { Link } from "../../lib/model/timeline/timeline";
import { formatDuration } from "../../lib/text/format";
import { restLine, shownOf, type View } from "./view";

const LINKS_LISTED = 3;
const LABEL_WIDTH = 15;
const DURATION_WIDTH = 12;

/** Where the time of the chosen run went, or of the slowest. */
export function* timeText(view: View): Generator<string> {
  const { report, screen } = view;
  const run = view.run?.index ?? slowestRun(report);
  const timeline = run === undefined ? undefined : timelineOfRun(report, run);
  if (run === undefined || !timeline) return;
  const label = (text: string): ["dim", string] => ["dim", text.padEnd(LABEL_WIDTH)];

  const which = `Time of run ${run + 1}${view.run ? "" : ", the slowest"}`;
  yield screen.heading(report.runs.length > 1 ? which : "Time");
  yield screen.paragraph(2, describeTime(timeline));
  const phases = timeline.phases.map(({ name, start, end }) => `${name} ${formatDuration(end - start)}`);
  if (phases.length > 0) yield screen.paragraph(2, phases.join(", "), label("Phases"));

  const { chain } = timeline;
  const longestFirst = chain.toSorted((a, b) => b.duration - a.duration);
  const shown = new Set<Link>(shownOf(view, longestFirst, LINKS_LISTED));
  for (const [at, link] of chain.filter((it) => shown.has(it)).entries()) {
    const duration = formatDuration(link.duration).padEnd(DURATION_WIDTH);
    yield screen.line(2, label(at === 0 ? "Longest chain" : ""), duration, ownerName(link));
  }
  yield restLine(view, chain.length - shown.size, 2 + LABEL_WIDTH);
}
