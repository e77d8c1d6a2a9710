import { groupBy } from "../../../base/group";
import { oncePer } from "../../../base/once";
import type { Run } from "../../../model/run/picture";
import type { DiffNode, ResourceChange } from "../../../parse/plan/plan";
import type { Place } from "../../../source/source";

export interface PlannedValue {
  address: string;
  attribute: string;
  text: string;
  side: "before" | "after";
  place: Place;
}

/** The last change that a run planned for each address. */
export const changesOf = oncePer(
  (run: Run) => new Map(run.plans.flatMap((plan) => plan.changes).map((change) => [change.address, change])),
);

/** Where each string stands in a run's plans. */
export const plannedValuesOf = oncePer((run: Run) =>
  groupBy([...changesOf(run).values()].flatMap(stringsOf), (it) => it.text),
);

export function stringsOf({ address, attributes, place }: ResourceChange): PlannedValue[] {
  const found: PlannedValue[] = [];
  const queue: [DiffNode, string][] = attributes.map((node) => [node, node.name]);
  for (const [node, attribute] of queue) {
    for (const side of ["before", "after"] as const) {
      const value = node[side];
      if (value?.kind !== "string" && value?.kind !== "number") continue;
      found.push({ address, attribute, text: value.text, side, place: { input: place.input, lines: node.lines } });
    }
    for (const child of node.children) queue.push([child, child.name || attribute]);
  }
  return found;
}
