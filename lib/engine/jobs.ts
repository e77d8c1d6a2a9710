import { runToEnd } from "../base/steps";
import { type KeptEdits, keptEdits } from "../redact/rewrite/kept-edits";
import { redactedSources } from "../redact/rewrite/view";
import { REDACT_SCANS } from "../redact/scans";
import type { Scan } from "../redact/segment";
import type { Place } from "../source/source";
import type { StoredSource } from "../source/stored";
import { asUnredacted } from "../source/unredacted";
import { analyse, type Subject } from "./analysis";
import { findRunStarts, type Part } from "./parts";
import { type PartReport, partReportOf } from "./report";
import { openSegment, type SegmentTask } from "./segments";

export const SCANS = { ...REDACT_SCANS, runStarts: () => findRunStarts };

/** What any worker can be asked to do: set up once for the arguments, then take one task after another. */
const JOBS = {
  scan(raw: readonly StoredSource[], { name, args }: { name: keyof typeof SCANS; args: unknown }) {
    const scan = (SCANS[name] as Scan<unknown, unknown>)(args);
    return (task: SegmentTask): unknown => {
      // The one scan that reads only a few lines of a segment.
      if (name !== "acrossCuts") raw[task.input].readAhead([task.runUpLine, task.lines[1]]);
      return scan(openSegment(raw[task.input], task));
    };
  },
  analyse(raw: readonly StoredSource[], { replacements, config }: Subject) {
    const sources = replacements ? redactedSources(raw, replacements) : raw.map(asUnredacted);
    return (part: Part): PartReport => {
      for (const { input, lines } of part.read) raw[input].readAhead(lines);
      return partReportOf(runToEnd(analyse(sources, part, config)), part.own);
    };
  },
};

export type JobName = keyof typeof JOBS;
export type JobArgs<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobTask<Name extends JobName> = Parameters<ReturnType<(typeof JOBS)[Name]>>[0];
export type JobResult<Name extends JobName> = ReturnType<ReturnType<(typeof JOBS)[Name]>>;

/** The edits that a job reads and adds to in this thread, if it looks at the redacted log. */
export function editsOfJob(args: JobArgs<JobName>): KeptEdits | undefined {
  const replacements = ("args" in args ? (args.args as Partial<Subject> | undefined) : args)?.replacements;
  return replacements && keptEdits(replacements);
}

/** Nothing is likely to follow an export, so its edits are not worth their memory. */
export function isLastPass(args: JobArgs<JobName>): boolean {
  return "name" in args && args.name === "exporting";
}

export function placesOfTask(task: JobTask<JobName>): Place[] {
  return "read" in task ? task.read : [task];
}

type Job = (raw: readonly StoredSource[], args: unknown) => (task: unknown) => unknown;

export function startJob(raw: readonly StoredSource[], name: JobName, args: unknown): (task: unknown) => unknown {
  return (JOBS[name] as Job)(raw, args);
}
