import { groupBy } from "../base/group";
import { oncePer } from "../base/once";
import { type Timeline, timelineOf } from "../model/timeline/timeline";
import type { Report } from "./report";

const callsByRun = oncePer(({ exchanges }: Report) => groupBy(exchanges, ({ run }) => run));

export function timelineOfRun(report: Report, run: number): Timeline | undefined {
  return report.runs[run] && timelineOf(report.runs[run], callsByRun(report).get(run) ?? []);
}

/** The run that a timeline shows unless another is chosen. Undefined if none has timestamps. */
export function slowestRun({ runs }: Report): number | undefined {
  const timed = runs.filter(({ duration }) => duration);
  return timed.sort((a, b) => (b.duration ?? 0) - (a.duration ?? 0))[0]?.index;
}
