import { groupBy } from "../../../base/group";
import { oncePer } from "../../../base/once";
import { loggedChangesOf } from "../../../model/changes/logged-changes";
import type { NewValue } from "../../../model/changes/new-values";
import { rebuiltHistory } from "../../../model/changes/rebuilt";
import { type Rewritten, rebuiltTrails, rewrittenByCore, rewrittenInTraffic } from "../../../model/changes/rewritten";
import type { Picture } from "../../../model/run/picture";
import { comparePlaces } from "../../../model/run/places";
import { applyRunOf, historyOf } from "../../../model/trails/histories";
import { type Trail, trailsOf } from "../../../model/trails/trails";
import type { ResourceChange } from "../../../parse/plan/plan";
import type { ChangeEntry } from "../resources";

/** All that the analysis knows of one entry. */
export interface EntryChange {
  change: ResourceChange;
  /** It is rebuilt from the log: no plan printed it. */
  logged: boolean;
  trails: Trail[];
  rewritten: Rewritten[];
  /** What else core remarked on, without giving two values. */
  problems: NewValue[];
}

const plannedByPlace = oncePer(
  ({ plans }: Picture) =>
    new Map(
      plans.flatMap(({ changes, drift }) => [
        ...changes.map((change) => [keyOf(change, false), change] as const),
        ...drift.map((change) => [keyOf(change, true), change] as const),
      ]),
    ),
);

const loggedByAddress = oncePer((picture: Picture) => groupBy(loggedChangesOf(picture), ({ address }) => address));

/** A report's rows hold only positions. `picture` is that of the part in which the entry lies. */
export function plannedChange(picture: Picture, entry: ChangeEntry): ResourceChange | undefined {
  return entry.plan === undefined ? undefined : plannedByPlace(picture).get(keyOf(entry, entry.drift));
}

export function entryChange(picture: Picture, entry: ChangeEntry): EntryChange | undefined {
  const own = loggedByAddress(picture).get(entry.address) ?? [];
  const change = plannedChange(picture, entry);
  if (change) {
    const history = historyOf(picture, change);
    const applied = history && own.find(({ run, drift }) => !drift && run === applyRunOf(history).index);
    const rewritten = applied ? rewrittenByCore(history, applied) : [];
    return { change, logged: false, trails: trailsOf(picture, change), rewritten, problems: [] };
  }
  const logged = own.find(({ drift, place }) => drift === entry.drift && comparePlaces(place, entry.place) === 0);
  if (!logged) return undefined;
  const history = rebuiltHistory(picture, logged);
  return {
    change: history.change,
    logged: true,
    trails: rebuiltTrails(history, logged),
    rewritten: logged.drift ? [] : [...rewrittenByCore(history, logged), ...rewrittenInTraffic(history, logged)],
    problems: logged.newValues.filter(({ values }) => !values),
  };
}

function keyOf({ address, place }: Pick<ResourceChange, "address" | "place">, drift: boolean): string {
  return `${place.input} ${place.lines[0]} ${drift} ${address}`;
}
