import { groupBy } from "../../base/group";
import { type Both, both } from "../../compare/comparison";
import { type Extent, extentOfFiles, extentOfRun, likeliestPair } from "../../engine/comparison";
import type { Report, RunRow } from "../../engine/report";
import type { Session } from "../../engine/session";
import { OUTCOMES } from "../../share/describe";

/** What can stand on a side: a file with all its runs, or one run. */
export interface Candidate {
  name: string;
  extent: Extent;
}

export interface Candidates {
  all: Candidate[];
  /** Into `all`. Undefined if there are not two. */
  suggested: Both<number> | undefined;
}

/** The first two files that hold a run are suggested, or else two runs of the one. */
export function candidatesOf(session: Pick<Session, "inputs">, { runs }: Report): Candidates {
  const { inputs } = session;
  const byFile = groupBy(runs, ({ place }) => inputs[place.input].file);
  const nameOf = ([{ place }]: RunRow[]): string => inputs[place.input].name.replace(/^.*\//s, "");
  const all: Candidate[] = [];
  const files: number[] = [];
  const positions = new Map<RunRow, number>();
  for (const [file, own] of byFile) {
    const plain = nameOf(own);
    const hasNamesake = [...byFile.values()].some((other) => other !== own && nameOf(other) === plain);
    const name = hasNamesake ? `${plain} (file ${file + 1})` : plain;
    // The plan's output may have been given beside its log.
    const outputs = own
      .flatMap(({ output }) => (output ? inputs[output.input].file : []))
      .filter((it) => !byFile.has(it));
    if (byFile.size > 1) {
      files.push(all.length);
      all.push({
        name: `${name}${own.length > 1 ? ", all runs" : ""}`,
        extent: extentOfFiles(session, [file, ...outputs]),
      });
    }
    if (own.length === 1) continue;
    for (const run of own) {
      positions.set(run, all.length);
      const what = [run.unit, run.command, OUTCOMES[run.outcome]].filter(Boolean).join(", ");
      all.push({
        name: `${byFile.size > 1 ? `${name}, run` : "Run"} ${run.index + 1}: ${what}`,
        extent: extentOfRun(run),
      });
    }
  }
  if (files.length > 1) return { all, suggested: { good: files[0], bad: files[1] } };
  const pair = likeliestPair(runs);
  return { all, suggested: pair && both((side) => positions.get(pair[side]) ?? 0) };
}
