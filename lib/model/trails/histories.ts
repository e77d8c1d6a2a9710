import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import type { ConfiguredResource } from "../../parse/hcl/config";
import { configAddress } from "../../parse/plan/address";
import type { Plan, ResourceChange } from "../../parse/plan/plan";
import type { Place } from "../../source/source";
import type { LoggedChange } from "../changes/logged-changes";
import type { Picture, Remark, Run, Step } from "../run/picture";
import { isAmongLines } from "../run/places";

/** A planned change, with what led to it and what became of it. */
export interface ChangeHistory {
  change: ResourceChange;
  plan: Plan;
  run: Run;
  /** The lines of its run between the plans before and after its own, and where its own stands. */
  span: { from: number; plan: number; to: number };
  /** The refresh or import before the plan. */
  refresh: Step | undefined;
  /** The create or update that carries it out: in its own run, or in the next if the plan was saved. */
  write: Step | undefined;
  applied: boolean;
  /** Its neighbours in the same unit: the run before its own, and up to two after. */
  earlierRun: Run | undefined;
  laterRuns: Run[];
  /** The same address in the plans just before and just after. */
  previous: ChangeHistory | undefined;
  next: ChangeHistory | undefined;
  /** The blocks that may configure it. An issue often shows several variants. */
  configs: readonly ConfiguredResource[];
  /** What it was rebuilt from, if no plan shows it. Its new values are then mostly just what was sent. */
  logged?: LoggedChange;
}

const stepsByAddress = oncePer((run: Run) => groupBy(run.steps, ({ address }) => address));
const remarksByAddress = oncePer((run: Run) => groupBy(run.remarks, ({ address }) => address));
const showsWrites = oncePer((run: Run) => run.steps.some(isCreateOrUpdate));

export function historiesOf(picture: Picture): ChangeHistory[] {
  return [...historyMap(picture).values()];
}

/** Undefined for drift, which nobody planned. */
export function historyOf(picture: Picture, change: ResourceChange): ChangeHistory | undefined {
  return historyMap(picture).get(change);
}

export function stepsOf(run: Run, address: string): readonly Step[] {
  return stepsByAddress(run).get(address) ?? [];
}

/** The run in which the change is carried out, or would be. */
export function applyRunOf({ run, laterRuns, write }: ChangeHistory): Run {
  return laterRuns.find(({ index }) => index === write?.run) ?? run;
}

/** What Terraform remarked on this resource in that run. */
export function remarksOf(history: ChangeHistory): Remark[] {
  return remarksByAddress(applyRunOf(history)).get(history.change.address) ?? [];
}

/** What the API may call the object, the surest first. */
export function idsOf({ change, refresh, write }: ChangeHistory): string[] {
  const old = (name: string): string | undefined => {
    const value = change.attributes.find((it) => it.name === name)?.before;
    return value?.kind === "string" || value?.kind === "number" ? value.text : undefined;
  };
  const whole = [refresh?.id, change.importId, old("id"), change.action === "replace" ? undefined : write?.id];
  const tails = whole.map((id) => /[/:,|]([^/:,|]{3,})$/.exec(id?.slice(-200) ?? "")?.[1]);
  return [...new Set([...whole, ...tails, old("name")])].filter((id): id is string => Boolean(id));
}

const historyMap = oncePer((picture: Picture): Map<ResourceChange, ChangeHistory> => {
  const configs = groupBy(picture.config, ({ address }) => address);
  const units = groupBy(picture.runs.filter(isActive), ({ unit }) => unit);
  const all = [...units.values()].flatMap((runs) => historiesOfUnit(runs, configs));
  return new Map(all.map((history) => [history.change, history]));
});

/** An `init` or a `version` between a plan and its apply does not part them. */
function isActive({ command, plans, steps, exchanges }: Run): boolean {
  return command === "apply" || (command !== "init" && plans.length + steps.length + exchanges.length > 0);
}

function historiesOfUnit(runs: Run[], configs: Map<string, ConfiguredResource[]>): ChangeHistory[] {
  const all: ChangeHistory[] = [];
  let earlier = new Map<string, ChangeHistory>();
  for (const [index, run] of runs.entries()) {
    const [earlierRun, laterRuns] = [runs[index - 1], runs.slice(index + 1, index + 3)];
    for (const [plan, span] of spansOf(run)) {
      const own = plan.changes.map((change): ChangeHistory => {
        const previous = change.address ? earlier.get(change.address) : undefined;
        const found = configs.get(configAddress(change.address)) ?? [];
        const { refresh, write, applied } = courseOf(change, run, span, laterRuns[0]);
        return {
          change,
          plan,
          run,
          span,
          refresh,
          write,
          applied,
          earlierRun,
          laterRuns,
          previous,
          next: undefined,
          configs: found,
        };
      });
      for (const history of own) {
        if (history.previous) history.previous.next = history;
        all.push(history);
      }
      if (!isScrap(plan)) earlier = new Map(own.map((history) => [history.change.address, history]));
    }
  }
  return all;
}

function isScrap({ changes }: Plan): boolean {
  return changes[0]?.address === "";
}

function spansOf(run: Run): [Plan, ChangeHistory["span"]][] {
  const whole = run.plans.filter((plan) => !isScrap(plan));
  const lines = whole.map((plan) => planLine(run, plan));
  const spans = whole.map((plan, at): [Plan, ChangeHistory["span"]] => [
    plan,
    { from: lines[at - 1] ?? 0, plan: lines[at], to: lines[at + 1] ?? Infinity },
  ]);
  const scraps = run.plans.filter(isScrap);
  return spans.concat(scraps.map((plan) => [plan, { from: 0, plan: planLine(run, plan), to: Infinity }]));
}

/** A plan that was given beside its log stands where the log's apply begins. */
function planLine(run: Run, { place }: Plan): number {
  if (isAmongLines(run, place)) return place.lines[0];
  const firstWrite = run.steps.find((step) => isCreateOrUpdate(step) && isAmongLines(run, step.place));
  const firstCall = run.steps.some(isCreateOrUpdate)
    ? run.exchanges.find(({ intent }) => intent !== "read" && intent !== "other")
    : undefined;
  const applyLine =
    run.phases.find(({ name }) => name === "apply")?.line ?? (firstWrite ?? firstCall?.request)?.place.lines[0];
  return (applyLine ?? run.place.lines[1] + 1) - 0.5;
}

function courseOf(
  { address }: ResourceChange,
  run: Run,
  span: ChangeHistory["span"],
  nextRun: Run | undefined,
): Pick<ChangeHistory, "refresh" | "write" | "applied"> {
  const between = (place: Place, from: number, to: number): boolean =>
    !isAmongLines(run, place) || (place.lines[0] > from && place.lines[0] < to);
  const steps = stepsOf(run, address);
  const refreshes = steps.filter(({ kind }) => kind === "refresh" || kind === "import");
  const refresh = refreshes.findLast(({ place }) => between(place, span.from, span.plan));

  const saved = span.to === Infinity && run.command !== "apply" && nextRun?.plans.length === 0 ? nextRun : undefined;
  const write =
    steps.find((step) => isCreateOrUpdate(step) && between(step.place, span.plan, span.to)) ??
    (saved && stepsOf(saved, address).find(isCreateOrUpdate));
  // A paste may keep "Apply complete!" and drop the lines of progress.
  const { command, outcome } = saved ?? run;
  const applied = write
    ? write.outcome === "completed"
    : command === "apply" && outcome === "succeeded" && span.to === Infinity && !showsWrites(saved ?? run);
  return { refresh, write, applied };
}

function isCreateOrUpdate({ kind }: Step): boolean {
  return kind === "create" || kind === "update";
}
