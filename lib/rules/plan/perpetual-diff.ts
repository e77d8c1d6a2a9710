import { callsOf } from "../../model/trails/calls";
import { type Episode, episodesOf } from "../../model/trails/episodes";
import { bestMatch } from "../../model/trails/view";
import { configuredAt } from "../../parse/hcl/config";
import { type Attribute, editsOf } from "../../parse/plan/attributes";
import { isKnown, showValue } from "../../parse/plan/value";
import type { Evidence, Observation, Rule } from "../rule";
import { likenessOf, revisionsOf, sameEditIn } from "../shared/plan/false-diffs";
import { appliedBefore, cameBack } from "../shared/plan/recurrence";
import { about, atField, inPlan, keyOf, namesOf, showChange, wholeChange } from "../shared/plan/wording";

const NEW_EACH_TIME = /\b(?:timestamp|plantimestamp|uuid|bcrypt)\(/;
const MAX_SHOWN = 10;

export const perpetualDiff: Rule = {
  id: "perpetual-diff",
  summary: "The same change is planned again after it was applied.",
  fires:
    "An attribute has the same old and new value in a plan that was applied and in the next plan; or an acceptance test finds a plan that is not empty. An error if it is a replacement. Info if the plan after a create wants the object, or one of its values, again.",
  silent: "Two plans with no apply between; a failed apply; one run given twice; values from timestamp() or uuid().",
  severity: "warning",
  fault: "provider",
  cause: "Either Update does not send the value, or Read does not store it as it was configured.",
  workaround: "Put the attribute in ignore_changes.",
  needs: ["plan"],
  *check(picture) {
    yield* episodesOf(picture).flatMap(afterCreate);
    for (const episode of revisionsOf(picture)) {
      if (!appliedBefore(episode) && !episode.plan.afterApply) continue;
      const edits = editsOf(episode.change).filter((it) => cameBack(episode, it) && !isNewEachTime(episode, it));
      // A replacement nulls what is computed, whatever its reason.
      const again =
        episode.change.action === "replace" && edits.some(({ forces }) => forces)
          ? edits.filter(({ forces }) => forces)
          : edits;
      const forcedAnew =
        episode.change.action === "replace" &&
        !again.some(({ forces }) => forces) &&
        editsOf(episode.change).some(({ forces }) => forces);
      if (again.length > 0 && !forcedAnew && !episode.change.reason) yield observe(episode, again);
    }
  },
};

/** The plan right after a create wants the object again, or a value that the create set. So it would after drift. */
function afterCreate(episode: Episode): Observation[] {
  const earlier = appliedBefore(episode);
  if (earlier?.change.action !== "create" || episode.change.action === "delete" || episode.next?.previous?.applied)
    return [];
  const isCreate = episode.change.action === "create";
  if (isCreate && !episode.refresh) return [];
  const signatureOf = ({ name, after }: Attribute): string => `${name} ${showValue(after)}`;
  const set = new Set(isCreate ? [] : editsOf(earlier.change).map(signatureOf));
  const again = isCreate ? [] : editsOf(episode.change).filter((it) => isKnown(it.after) && set.has(signatureOf(it)));
  if (!isCreate && again.length === 0) return [];
  const wish = isCreate ? "creates it again" : `sets ${namesOf(again)} to what the create had set already`;
  return [
    {
      key: keyOf(episode, again, "after create"),
      ...about(episode, again),
      message: `The object was created, and the next plan ${wish}. Unless somebody changed it in between, no apply will settle this.`,
      evidence: [wholeChange(episode, "planned again"), wholeChange(earlier, "the create")],
      severity: "info",
      confidence: "possible",
    },
  ];
}

function isNewEachTime({ configs }: Episode, { path, after }: Attribute): boolean {
  const expressions = configs.flatMap((config) => configuredAt(config, path));
  return (
    (after?.kind !== "sensitive" && !isKnown(after)) ||
    expressions.some(({ expression }) => NEW_EACH_TIME.test(expression))
  );
}

function observe(episode: Episode, again: Attribute[]): Observation {
  const earlier = appliedBefore(episode);
  const [first] = again;
  const replaced = episode.change.action === "replace";
  const like = likenessOf(first, episode.change);
  const values = like ? "" : ` (${showChange(first)})`;
  const what = `${replaced ? "The replacement for" : "The change to"} ${namesOf(again)}${again.length === 1 ? values : ""}`;
  const blame = earlier && !like ? blameOf(earlier, sameEditIn(earlier, first) as Attribute) : undefined;
  const why = like
    ? ` The two sides differ only in ${like.how}, so no apply will ever settle it.`
    : (blame?.sentence ?? "");
  return {
    key: keyOf(episode, again),
    ...about(episode, again),
    message: `${what} ${earlier ? "was applied, and comes back in the next plan" : "is still planned after the test's apply"}.${why}`,
    evidence: [
      ...again.slice(0, MAX_SHOWN).map((it) => inPlan(episode, it, "planned again")),
      ...(earlier ? [inPlan(earlier, sameEditIn(earlier, first) as Attribute, "first planned")] : []),
      ...(earlier?.write ? [{ ...earlier.write.place, label: "applied" }] : []),
      ...(blame ? [blame.evidence] : []),
    ],
    severity: replaced ? "error" : "warning",
    confidence: again.every(({ after }) => after?.kind === "sensitive") ? "possible" : "certain",
    ...(like && { cause: "Read stores the value in the API's form, which the configuration's never equals." }),
    ...(blame && { cause: blame.cause }),
  };
}

function blameOf(
  earlier: Episode,
  attribute: Attribute,
): { sentence: string; cause: string; evidence: Evidence } | undefined {
  const reread = bestMatch(callsOf(earlier).rereads, attribute);
  if (reread?.standing === "planned") {
    const evidence = atField(reread, "the API has the new value");
    return {
      sentence: " The API has the new value, so the read is at fault.",
      cause: "Read does not store the value that the API returns.",
      evidence,
    };
  }
  if (reread?.standing !== "old") return undefined;
  const evidence = atField(reread, "the API still has the old value");
  return {
    sentence: " The API still has the old value, so the update is at fault.",
    cause: "Update does not send the value, or the API ignores it.",
    evidence,
  };
}
