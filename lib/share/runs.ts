// Which run a finding belongs to, and why a run failed where no finding tells.

import { startsWithin } from "../engine/parts";
import type { Report, RunRow } from "../engine/report";
import type { RunFailure } from "../model/run/outcome";
import type { Finding } from "../rules/rule";
import type { Place } from "../source/source";
import { overlaps } from "./places";

/** The error that a run failed with, where no finding explains it. */
export interface RunCause extends RunFailure {
  run: number;
  /** Such as "The apply failed". */
  heading: string;
  /** What kind of error it is, and what follows from that. */
  meaning: string;
}

const IN_VALIDATION = "The configuration did not pass validation, so nothing was planned or applied.";
const UNEXPLAINED = "No rule explains this error.";
const NO_DETAIL = " The input holds only its summary: the rest is in what the command printed.";

/** A finding without evidence is about the analysis, and so about every run. */
export function isAboutRun(
  { evidence, resources }: { evidence: readonly Place[]; resources: readonly string[] },
  run: RunRow,
): boolean {
  if (evidence.length === 0) return true;
  const places = run.output ? [run.place, run.output] : [run.place];
  if (!evidence.some((item) => startsWithin(places, item))) return false;
  // The lines of Terragrunt's units lie among each other.
  return run.unit === "" || resources.length === 0 || resources.some((address) => run.resources.includes(address));
}

/** Of that run, or else of the last one that failed. */
export function causeOf({ runs, findings, diagnostics }: Report, chosen?: number): RunCause | undefined {
  const run = chosen === undefined ? runs.findLast(({ failure }) => failure) : runs[chosen];
  if (!run?.failure) return undefined;
  const { failure, tests, outcome, index, command } = run;
  // A test only says that something went wrong, so any alarm in its run says more.
  const explains = ({ severity, evidence }: Finding): boolean =>
    severity === "error" ||
    (severity === "warning" && tests.length > 0) ||
    evidence.some((item) => failure.places.some((place) => overlaps(item, place)));
  if (findings.some((finding) => isAboutRun(finding, run) && explains(finding))) return undefined;

  const subject = runs.length > 1 ? `Run ${index + 1}${command ? ` (${command})` : ""}` : `The ${command ?? "run"}`;
  const ending = outcome === "cancelled" ? "had an error before it was cancelled" : outcome;
  const meaning = run.phases.at(-1)?.name === "validate" ? IN_VALIDATION : UNEXPLAINED;
  const isBare = !run.printed && failure.detail === "" && diagnostics.some((it) => it.run === index);
  return { ...failure, run: index, heading: `${subject} ${ending}`, meaning: meaning + (isBare ? NO_DETAIL : "") };
}
