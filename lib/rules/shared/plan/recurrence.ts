import type { Episode } from "../../../model/trails/episodes";
import type { Attribute } from "../../../parse/plan/attributes";
import { sameEditIn } from "./false-diffs";

/** The change to the same object that was applied just before this plan. */
export function appliedBefore(episode: Episode): Episode | undefined {
  const { previous, run, refresh, change } = episode;
  if (!previous?.applied) return undefined;
  // A run that starts no later than the last is the same one, given twice.
  const repeated = previous.run !== run && (run.startTime ?? Infinity) <= (previous.run.startTime ?? 0);
  const [idThen, idNow] = [previous.write?.id, refresh?.id];
  const another = change.action === "update" && idThen !== undefined && idNow !== undefined && idThen !== idNow;
  return repeated || another ? undefined : previous;
}

/** Whether this very edit was applied, and is planned again. */
export function cameBack(episode: Episode, attribute: Attribute): boolean {
  return episode.plan.afterApply === true || sameEditIn(appliedBefore(episode), attribute) !== undefined;
}
