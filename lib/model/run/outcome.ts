import type { Place } from "../../source/source";
import type { RunDraft } from "../progress/draft";
import type { Crash, Diagnostic, Phase, Run } from "./picture";
import { isAmongLines } from "./places";

/** Why a run did not succeed, in its own words. Plain data. */
export interface RunFailure {
  summary: string;
  detail: string;
  address: string | undefined;
  /** Where it was logged, then where it was printed. */
  places: Place[];
}

/** The phase in which each command ends. What another command logs does not tell how it went. */
const LAST_PHASES = new Map<string | undefined, readonly Phase["name"][]>([
  [undefined, ["plan"]],
  ["validate", ["validate"]],
  ["plan", ["plan"]],
  ["refresh", ["plan", "refresh"]],
  ["import", ["plan", "import"]],
  ["apply", ["apply"]],
  ["destroy", ["apply"]],
]);

/** `drafts` are the run's log and then its output, or the one that has both. */
export function outcomeOf(run: Run, drafts: readonly RunDraft[]): Run["outcome"] {
  const errors = run.diagnostics.filter(isError);
  if (!run.crashes.every(isRequestedDump)) return "crashed";
  if (run.interrupted || run.crashes.length > 0) return "cancelled";
  if (run.tests.length > 0) return outcomeOfTests(run);
  if (errors.some(({ summary }) => summary === "Plugin did not respond")) return "crashed";
  if (errors.length > 0 || drafts.some(({ saidFailed }) => saidFailed)) return "failed";

  const reached = drafts.findLast((draft) => draft.reached)?.reached;
  const applies = run.command === "apply" || run.command === "destroy";
  if (reached === "done" || (reached === "planned" && !applies)) return "succeeded";
  if (run.sliced) return "unknown";
  const lastPhase = run.phases.at(-1)?.name;
  if (drafts[0].asked && lastPhase !== "apply") return "cancelled";
  return run.log.hasEnd && lastPhase && LAST_PHASES.get(run.command)?.includes(lastPhase) ? "succeeded" : "unknown";
}

/** A test that passes may provoke errors on purpose. */
function outcomeOfTests({ tests, diagnostics }: Run): Run["outcome"] {
  if (tests.some(({ result }) => result === "failed")) return "failed";
  if (tests.every(({ result }) => result !== "unknown")) return "succeeded";
  return diagnostics.some(isError) ? "failed" : "unknown";
}

export function errorOf(run: Run, { interruptedAt }: RunDraft): Diagnostic | undefined {
  if (run.outcome === "succeeded") return undefined;
  const errors = run.diagnostics.filter(isError);
  if (run.outcome !== "cancelled") return errors[0];
  return errors.find(({ places: [first] }) => isAmongLines(run, first) && first.lines[0] < (interruptedAt ?? 0));
}

export function failureOf({ outcome, crashes, tests, error }: Run): RunFailure | undefined {
  const crash = outcome === "crashed" ? crashes.find((it) => !isRequestedDump(it)) : undefined;
  if (crash) return { summary: crash.reason, detail: "", address: undefined, places: crash.places };
  const test = tests.find((it) => it.error !== undefined);
  if (test) return { summary: `${test.name}: ${test.error}`, detail: "", address: undefined, places: [test.place] };
  return error && { summary: error.summary, detail: error.detail, address: error.address, places: error.places };
}

/** Ctrl-\ makes a Go program print where each goroutine is, and quit. That is how somebody ends a run that hangs. */
function isRequestedDump({ reason }: Crash): boolean {
  return reason.startsWith("SIGQUIT");
}

function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}
