import { comparePlaces } from "../../model/run/places";
import { callsOf } from "../../model/trails/change-calls";
import { type ChangeHistory, historiesOf, stepsOf } from "../../model/trails/histories";
import { bestMatch } from "../../model/trails/object-view";
import { configuredAt } from "../../parse/hcl/config";
import { type Attribute, editsOf } from "../../parse/plan/attributes";
import { isEmpty, isKnown, showValue } from "../../parse/plan/value";
import { guessed, inferred } from "../confidence";
import type { Advice, Citation, Observation, Rule } from "../rule";
import { about, at, atField, inPlan, wholeChange } from "../shared/evidence";
import { namesOf, showChange } from "../shared/messages";
import { appliedBefore, cameBack, likenessOf, sameEditIn, updatesAndReplacements } from "../shared/plan/edits";
import { isAllFalse } from "../shared/plan/real-changes";
import { loggedUpdatesOf } from "../shared/plan/rebuilt-changes";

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
    yield* historiesOf(picture).flatMap(afterCreate);
    for (const history of [...updatesAndReplacements(picture), ...loggedUpdatesOf(picture)]) {
      yield* afterUnplannedUpdate(history);
      if (!appliedBefore(history) && !history.plan.afterApply) continue;
      const edits = editsOf(history.change).filter(
        (it) => cameBack(history, it) && !isNewEachTime(history, it) && !(history.logged && isEmpty(it.before)),
      );
      // A replacement nulls what is computed, whatever its reason.
      const again =
        history.change.action === "replace" && edits.some(({ forces }) => forces)
          ? edits.filter(({ forces }) => forces)
          : edits;
      const forcedAnew =
        history.change.action === "replace" &&
        !again.some(({ forces }) => forces) &&
        editsOf(history.change).some(({ forces }) => forces);
      // With no plan, an update that sends anything new may be made for that alone.
      const hasNews = history.logged && edits.length < editsOf(history.change).length;
      if (again.length > 0 && !hasNews && !forcedAnew && !history.change.reason) yield observe(history, again);
    }
  },
};

/** The plan right after a create wants the object again, or a value that the create set. So it would after drift. */
function afterCreate(history: ChangeHistory): Observation[] {
  const earlier = appliedBefore(history);
  if (earlier?.change.action !== "create" || history.change.action === "delete" || history.next?.previous?.applied)
    return [];
  const isCreate = history.change.action === "create";
  if (isCreate && !history.refresh) return [];
  const signatureOf = ({ name, after }: Attribute): string => `${name} ${showValue(after)}`;
  const set = new Set(isCreate ? [] : editsOf(earlier.change).map(signatureOf));
  const again = isCreate ? [] : editsOf(history.change).filter((it) => isKnown(it.after) && set.has(signatureOf(it)));
  if (!isCreate && again.length === 0) return [];
  const wish = isCreate ? "creates it again" : `sets ${namesOf(again)} to what the create had set already`;
  return [
    {
      ...about(history, again, "after create"),
      message: `The object was created, and the next plan ${wish}. Unless somebody changed it in between, no apply will settle this.`,
      evidence: [wholeChange(history, "planned again"), wholeChange(earlier, "the create")],
      links: [guessed("somebody may have changed the object in between")],
    },
  ];
}

/** The input shows an update being applied, without its plan, and then a plan that changes the same resource. */
function afterUnplannedUpdate(history: ChangeHistory): Observation[] {
  const { change, run, earlierRun, previous, plan } = history;
  const steps =
    previous || plan.afterApply || history.logged
      ? []
      : [earlierRun, run].flatMap((it) => (it ? stepsOf(it, change.address) : []));
  const update = steps.findLast(
    ({ kind, outcome, place }) =>
      kind === "update" && outcome === "completed" && comparePlaces(place, change.place) < 0,
  );
  const edits = editsOf(change).filter((it) => !isNewEachTime(history, it));
  if (!update || update === history.write || edits.length === 0) return [];
  return [
    {
      ...about(history, edits, "after update"),
      message: `An update was applied, and the next plan changes ${namesOf(edits)} (${showChange(edits[0])}). If the update was for the same, no apply will settle this.`,
      evidence: [inPlan(history, edits[0], "planned after the apply"), at(update.place, "applied")],
      links: [(isAllFalse(history) ? inferred : guessed)("the plan that was applied is not in the input")],
    },
  ];
}

function isNewEachTime({ configs }: ChangeHistory, { path, after }: Attribute): boolean {
  const expressions = configs.flatMap((config) => configuredAt(config, path));
  return (
    (after?.kind !== "sensitive" && !isKnown(after)) ||
    expressions.some(({ expression }) => NEW_EACH_TIME.test(expression))
  );
}

function observe(history: ChangeHistory, again: Attribute[]): Observation {
  const earlier = appliedBefore(history);
  const [first] = again;
  const replaced = history.change.action === "replace";
  const like = likenessOf(first, history.change);
  const values = like ? "" : ` (${showChange(first)})`;
  const what = `${replaced ? "The replacement for" : "The change to"} ${namesOf(again)}${again.length === 1 ? values : ""}`;
  const blame = earlier && !like ? blameOf(earlier, sameEditIn(earlier, first) as Attribute) : undefined;
  const why = like
    ? ` The two sides differ only in ${like.how}, so no apply will ever settle it.`
    : (blame?.sentence ?? "");
  return {
    ...about(history, again),
    message: `${what} ${earlier ? "was applied, and comes back in the next plan" : "is still planned after the test's apply"}.${why}`,
    evidence: [
      ...again.slice(0, MAX_SHOWN).map((it) => inPlan(history, it, "planned again")),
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
  earlier: ChangeHistory,
  attribute: Attribute,
): { sentence: string; advice: Partial<Advice>; evidence: Citation } | undefined {
  const reread = bestMatch(callsOf(earlier).rereads, attribute);
  if (reread?.agreement === "planned") {
    const evidence = atField(reread, "the API has the new value");
    return {
      sentence: " The API has the new value, so the read is at fault.",
      advice: { fault: "provider", cause: "Read does not store the value that the API returns." },
      evidence,
    };
  }
  if (reread?.agreement !== "old") return undefined;
  const evidence = atField(reread, "the API still has the old value");
  return {
    sentence: " The API still has the old value, so the update did not take.",
    advice: { cause: "Update does not send the value, or the API ignores it." },
    evidence,
  };
}
