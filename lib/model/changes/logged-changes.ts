import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import type { Action } from "../../parse/plan/plan";
import type { Place } from "../../source/source";
import { isWrite } from "../progress/steps";
import type { Picture, Run, Step } from "../run/picture";
import { type NewValue, newValueOfError, newValuesIn } from "./new-values";

/** A change to one resource that a run shows happening, whether or not the input holds its plan. Plain data. */
export interface LoggedChange {
  address: string;
  action: Extract<Action, "create" | "update" | "replace" | "delete">;
  /** Core did not apply it, but found it when it refreshed the resource. */
  drift: boolean;
  outcome: Step["outcome"];
  run: number;
  /** The line that starts it. */
  place: Place;
  newValues: NewValue[];
}

const WORST_FIRST: readonly Step["outcome"][] = ["failed", "unknown", "completed"];
const GONE = /^Root (?:object|resource) was present, but now absent/;

/** Run by run: what the refresh found changed, then what was applied. No traffic is read for it. */
export const loggedChangesOf = oncePer((picture: Picture): readonly LoggedChange[] =>
  picture.runs.flatMap((run) => [...driftOf(run), ...appliedOf(run)]),
);

function driftOf({ remarks, index }: Run): LoggedChange[] {
  return remarks.flatMap((remark): LoggedChange[] => {
    const newValues = remark.kind === "drift" ? newValuesIn(remark) : [];
    if (newValues.length === 0 || remark.address === undefined) return [];
    const action = newValues.some(({ problem }) => GONE.test(problem)) ? "delete" : "update";
    const place = firstLineOf(remark.place);
    return [{ address: remark.address, action, drift: true, outcome: "completed", run: index, place, newValues }];
  });
}

function appliedOf(run: Run): LoggedChange[] {
  const remarks = groupBy(run.remarks, ({ kind, address }) => (kind === "tolerated" ? address : undefined));
  const errors = groupBy(run.diagnostics, ({ address }) => address);
  const writes = groupBy(run.steps.filter(isWrite), ({ address }) => address);
  return [...writes].flatMap(([address, steps]) => {
    const newValues = [
      ...(remarks.get(address) ?? []).flatMap(newValuesIn),
      ...(errors.get(address) ?? []).flatMap((error) => newValueOfError(error) ?? []),
    ];
    // A test creates an object and later destroys it, which is no replacement.
    const changes = run.command !== "test" && isReplacement(steps) ? [steps] : steps.map((step) => [step]);
    const saved = changes.findLast((own) => own.some(({ kind }) => kind !== "delete"));
    return changes.map(
      (own): LoggedChange => ({
        address,
        action: own.length > 1 ? "replace" : (own[0].kind as LoggedChange["action"]),
        drift: false,
        outcome: WORST_FIRST.find((outcome) => own.some((step) => step.outcome === outcome)) ?? "unknown",
        run: run.index,
        place: firstLineOf(own[0].place),
        newValues: own === saved ? newValues : [],
      }),
    );
  });
}

/** Core applies a replacement as a create and a delete, in either order. */
function isReplacement(steps: readonly Step[]): boolean {
  const count = (kind: Step["kind"]): number => steps.filter((step) => step.kind === kind).length;
  return count("create") === 1 && count("delete") > 0 && count("update") === 0;
}

function firstLineOf({ input, lines: [first] }: Place): Place {
  return { input, lines: [first, first] };
}
