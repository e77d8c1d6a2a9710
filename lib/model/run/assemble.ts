import { groupBy } from "../../base/group";
import { mergeMentions } from "../diagnostics/diagnostics";
import type { RunDraft } from "../progress/draft";
import { isWrite } from "../progress/steps";
import { errorOf, outcomeOf } from "./outcome";
import type { Run, Step } from "./picture";
import { comparePlaces } from "./places";

/** Commands that print a plan or progress. */
const PLANNING = new Set([undefined, "plan", "apply", "destroy", "refresh", "import"]);

/** Turns the drafts of all inputs into runs, numbered in order. */
export function assembleRuns(drafts: readonly RunDraft[]): Run[] {
  const kept = drafts.filter(hasContent).sort((a, b) => comparePlaces(a.place, b.place));
  for (const { steps, place } of kept) steps.endAll(place.lines[1]);
  const outputs = matchOutputs(kept);
  const joined = new Set(outputs.values());
  return kept.filter((draft) => !joined.has(draft)).map((draft, index) => toRun(draft, outputs.get(draft), index));
}

function hasContent(draft: RunDraft): boolean {
  const { log, exchanges, plans, remarks, crashes, tests, unit } = draft;
  // Outside its units, a wrapper has log records of its own.
  const isLog = log.present && (unit !== "" || log.hasEnd || draft.tool !== undefined);
  return (
    isLog || !draft.isBlank || [exchanges, plans, remarks, crashes.crashes, tests].some(({ length }) => length > 0)
  );
}

/** Pairs each log that lacks Terraform's output with the output that was given apart from it, in order. */
function matchOutputs(drafts: readonly RunDraft[]): Map<RunDraft, RunDraft> {
  const waiting = drafts.filter((it) => !it.log.present && it.exchanges.length === 0 && PLANNING.has(it.command));
  const pairs = new Map<RunDraft, RunDraft>();
  for (const draft of drafts) {
    if (!draft.log.present || draft.printed || draft.plans.length > 0 || !PLANNING.has(draft.command)) continue;
    const at = waiting.findIndex((output) => isOutputOf(output, draft));
    if (at >= 0) pairs.set(draft, waiting.splice(at, 1)[0]);
  }
  return pairs;
}

function isOutputOf(output: RunDraft, log: RunDraft): boolean {
  if (output.place.input === log.place.input && !adjoins(output, log)) return false;
  if (output.command && log.command && output.command !== log.command) return false;
  return !output.steps.steps.some(isWrite) || log.command !== "plan";
}

/** As in an issue, which has the two one after the other. Both apply, or neither does. */
function adjoins(output: RunDraft, log: RunDraft): boolean {
  const [first, second] = [output.place, log.place].sort(comparePlaces);
  const applies = ({ command, phases }: RunDraft): boolean =>
    command === "apply" || phases.some(({ name }) => name === "apply");
  return output.unit === log.unit && first.lines[1] + 1 >= second.lines[0] && applies(output) === applies(log);
}

function toRun(draft: RunDraft, output: RunDraft | undefined, index: number): Run {
  const both = output ? [draft, output] : [draft];
  const steps = output ? joinSteps(draft.steps.steps, output.steps.steps) : draft.steps.steps;
  const mentions = both.flatMap((it) => it.mentions);
  const run: Run = {
    index,
    place: draft.place,
    output: output?.place,
    unit: draft.unit,
    tool: draft.tool ?? output?.tool,
    command: draft.command ?? output?.command ?? commandShown(steps, both),
    phases: draft.phases,
    providerStarts: draft.providerStarts.starts,
    outcome: "unknown",
    interrupted: both.some((it) => it.interruptedAt !== undefined),
    error: undefined,
    printed: draft.printed || output !== undefined,
    tests: both.flatMap((it) => it.tests),
    graphAddresses: [...draft.graphAddresses],
    sliced: draft.sliced,
    log: draft.log,
    startTime: draft.clock.start,
    endTime: draft.clock.end,
    landmarks: both.flatMap((it) => it.landmarks),
    exchanges: draft.exchanges,
    plans: both.flatMap((it) => it.plans),
    steps,
    diagnostics: mergeMentions(mentions, steps),
    crashes: draft.crashes.crashes.length > 0 ? draft.crashes.crashes : (output?.crashes.crashes ?? []),
    remarks: both.flatMap((it) => it.remarks),
  };
  run.outcome = outcomeOf(run, both);
  run.error = errorOf(run, draft);
  run.log.hasEnd ||= run.log.present && run.outcome !== "unknown";
  settleSteps(run);
  for (const list of [run.exchanges, steps, run.diagnostics, run.crashes, run.remarks]) {
    for (const item of list) item.run = index;
  }
  return run;
}

function commandShown(steps: Step[], drafts: RunDraft[]): string | undefined {
  if (steps.some(isWrite)) return "apply";
  return drafts.some(({ plans }) => plans.length > 0) ? "plan" : undefined;
}

/** A step that both tell of keeps its lines in the log, where its calls are. */
function joinSteps(logged: Step[], printed: Step[]): Step[] {
  const twins = new Map(logged.map((step) => [`${step.kind} ${step.address}`, step]));
  const steps = [...logged];
  for (const step of printed) {
    const twin = twins.get(`${step.kind} ${step.address}`);
    if (twin) Object.assign(twin, { id: step.id, outcome: step.outcome, took: twin.took ?? step.took });
    else steps.push(step);
  }
  return steps;
}

/** Gives an outcome to the steps that no line ended. */
function settleSteps(run: Run): void {
  const errors = run.diagnostics.filter(({ severity }) => severity === "error");
  const stepsOf = groupBy(run.steps, (step) => step.address);
  for (const { address, places } of errors) {
    const step = stepsOf.get(address ?? "")?.findLast((it) => it.outcome !== "completed" || isWrite(it));
    if (!step || step.outcome === "completed") continue;
    step.outcome = "failed";
    const { input, lines } = places[0];
    if (input === step.place.input && lines[1] > step.place.lines[0]) {
      step.place.lines[1] = Math.min(step.place.lines[1], lines[1]);
    }
  }
  const blamesAll = run.outcome === "failed" && run.log.hasEnd && errors.every((it) => it.address !== undefined);
  const wentOn = run.plans.length > 0 || run.steps.some(isWrite);
  for (const step of run.steps) {
    if (step.outcome !== "unknown") continue;
    const isDone = isWrite(step) ? !run.printed && blamesAll : wentOn || blamesAll;
    if (isDone || run.outcome === "succeeded") step.outcome = "completed";
  }
}
