import { groupBy } from "../../../base/group";
import { oncePer } from "../../../base/once";
import type { LoggedChange } from "../../../model/changes/logged-changes";
import { rebuiltHistory, unplannedChangesOf } from "../../../model/changes/rebuilt";
import type { Picture } from "../../../model/run/picture";
import type { ChangeHistory } from "../../../model/trails/histories";
import { historiesOf } from "../../../model/trails/histories";
import { nameKey } from "../../../model/trails/names";

const rebuilt = (picture: Picture, wanted: (change: LoggedChange) => boolean): ChangeHistory[] =>
  unplannedChangesOf(picture)
    .filter(wanted)
    .map((change) => rebuiltHistory(picture, change));

/** The updates that the log shows being applied with no plan. Each is linked to the one in the apply before. */
export const loggedUpdatesOf = oncePer((picture: Picture): ChangeHistory[] => {
  const updates = rebuilt(picture, ({ action, drift }) => action === "update" && !drift);
  for (const own of groupBy(updates, ({ change }) => change.address).values()) {
    for (const [index, history] of own.entries()) {
      if (!history.earlierRun || own[index - 1]?.run !== history.earlierRun) continue;
      history.previous = own[index - 1];
      own[index - 1].next = history;
    }
  }
  return updates;
});

/** Planned changes, and those rebuilt from the log. Most creates go well, so only those that core remarked on are rebuilt. */
export const withLoggedChanges = oncePer((picture: Picture): ChangeHistory[] => [
  ...historiesOf(picture),
  ...loggedUpdatesOf(picture),
  ...rebuilt(picture, ({ action, newValues }) => action === "create" && newValues.length > 0),
]);

/** Objects that a refresh took for deleted, where no plan shows it. */
export function loggedLossesOf(picture: Picture): ChangeHistory[] {
  return rebuilt(picture, ({ action, drift }) => action === "delete" && drift);
}

/** Whether core says what was planned for an attribute. Without a plan, nothing else tells that from what was merely sent. */
export function isRemarked({ logged }: ChangeHistory, name: string): boolean {
  return logged?.newValues.some(({ attribute }) => nameKey(attribute) === nameKey(name)) ?? false;
}
