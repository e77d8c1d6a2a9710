import { comparePlaces } from "../../model/run/lists";
import { callsOf } from "../../model/trails/calls";
import { type Episode, episodesOf, stepsOf } from "../../model/trails/episodes";
import { bestMatch } from "../../model/trails/view";
import { configuredAt } from "../../parse/hcl/config";
import { type Attribute, editsOf } from "../../parse/plan/attributes";
import { isEmpty, isKnown, showValue } from "../../parse/plan/value";
import { guessed, inferred } from "../links";
import type { Advice, Citation, Observation, Rule } from "../rule";
import { about, at, atField, inPlan, wholeChange } from "../shared/evidence";
import { loggedUpdatesOf } from "../shared/plan/applied";
import { appliedBefore, cameBack, likenessOf, revisionsOf, sameEditIn } from "../shared/plan/false-diffs";
import { isAllFalse } from "../shared/plan/judgements";
import { namesOf, showChange } from "../shared/wording";

const NEW_EACH_TIME = /\b(?:timestamp|plantimestamp|uuid|bcrypt)\(/;
const MAX_SHOWN = 10;

export const perpetualDiff: Rule = {
  id: "perpetual-diff",
  summary: "The same change is planned again after it was applied.",
  fires:
    "An attribute has the same old and new value in a plan that was applied and in the next plan; or two applies in a row read and send the same two values; or an acceptance test finds a plan that is not empty. An error if it is a replacement. Info if the plan after a create wants the object, or one of its values, again, or if an update completed whose own plan is not in the input.",
  silent: "Two plans with no apply between; a failed apply; one run given twice; values from timestamp() or uuid().",
  severity: "warning",
  fault: "unknown",
  cause:
    "Unknown. Update may not send the value, Read may not store it, or the API ignores it. A log of the apply would tell.",
  workaround: "Put the attribute in ignore_changes.",
  needs: ["plan"],
  *check(picture) {
    yield* episodesOf(picture).flatMap(afterCreate);
    for (const episode of [...revisionsOf(picture), ...loggedUpdatesOf(picture)]) {
      yield* afterUnplannedUpdate(episode);
      if (!appliedBefore(episode) && !episode.plan.afterApply) continue;
      const edits = editsOf(episode.change).filter(
        (it) => cameBack(episode, it) && !isNewEachTime(episode, it) && !(episode.logged && isEmpty(it.before)),
      );
      // A replacement nulls what is computed, whatever its reason.
      const again =
        episode.change.action === "replace" && edits.some(({ forces }) => forces)
          ? edits.filter(({ forces }) => forces)
          : edits;
      const forcedAnew =
        episode.change.action === "replace" &&
        !again.some(({ forces }) => forces) &&
        editsOf(episode.change).some(({ forces }) => forces);
      // With no plan, an update that sends anything new may be made for that alone.
      const hasNews = episode.logged && edits.length < editsOf(episode.change).length;
      if (again.length > 0 && !hasNews && !forcedAnew && !episode.change.reason) yield observe(episode, again);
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
      ...about(episode, again, "after create"),
      message: `The object was created, and the next plan ${wish}. Unless somebody changed it in between, no apply will settle this.`,
      evidence: [wholeChange(episode, "planned again"), wholeChange(earlier, "the create")],
      links: [guessed("somebody may have changed the object in between")],
    },
  ];
}

/** The input shows an update being applied, without its plan, and then a plan that changes the same resource. */
function afterUnplannedUpdate(episode: Episode): Observation[] {
  const { change, run, earlierRun, previous, plan } = episode;
  const steps =
    previous || plan.afterApply || episode.logged
      ? []
      : [earlierRun, run].flatMap((it) => (it ? stepsOf(it, change.address) : []));
  const update = steps.findLast(
    ({ kind, outcome, place }) =>
      kind === "update" && outcome === "completed" && comparePlaces(place, change.place) < 0,
  );
  const edits = editsOf(change).filter((it) => !isNewEachTime(episode, it));
  if (!update || update === episode.write || edits.length === 0) return [];
  return [
    {
      ...about(episode, edits, "after update"),
      message: `An update was applied, and the next plan changes ${namesOf(edits)} (${showChange(edits[0])}). If the update was for the same, no apply will settle this.`,
      evidence: [inPlan(episode, edits[0], "planned after the apply"), at(update.place, "applied")],
      links: [(isAllFalse(episode) ? inferred : guessed)("the plan that was applied is not in the input")],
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
    ...about(episode, again),
    message: `${what} ${earlier ? "was applied, and comes back in the next plan" : "is still planned after the test's apply"}.${why}`,
    evidence: [
      ...again.slice(0, MAX_SHOWN).map((it) => inPlan(episode, it, "planned again")),
      earlier && inPlan(earlier, sameEditIn(earlier, first) as Attribute, "first planned"),
      ...(earlier?.write ? [at(earlier.write.place, "applied")] : []),
      blame?.evidence,
    ],
    severity: replaced ? "error" : "warning",
    links: [again.every(({ after }) => after?.kind === "sensitive") && guessed("the plan hides the values")],
    ...(like && {
      fault: "provider",
      cause: "The state keeps the value in a form that the configuration's never equals.",
    }),
    ...blame?.advice,
  };
}

function blameOf(
  earlier: Episode,
  attribute: Attribute,
): { sentence: string; advice: Partial<Advice>; evidence: Citation } | undefined {
  const reread = bestMatch(callsOf(earlier).rereads, attribute);
  if (reread?.standing === "planned") {
    const evidence = atField(reread, "the API has the new value");
    return {
      sentence: " The API has the new value, so the read is at fault.",
      advice: { fault: "provider", cause: "Read does not store the value that the API returns." },
      evidence,
    };
  }
  if (reread?.standing !== "old") return undefined;
  const evidence = atField(reread, "the API still has the old value");
  return {
    sentence: " The API still has the old value, so the update did not take.",
    advice: { cause: "Update does not send the value, or the API ignores it." },
    evidence,
  };
}
