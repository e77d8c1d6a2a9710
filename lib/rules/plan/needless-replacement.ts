import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import { isDistinctive, isShortFormOf } from "../../model/trails/agreement";
import { callsOf } from "../../model/trails/change-calls";
import type { ChangeHistory } from "../../model/trails/histories";
import { FIT } from "../../model/trails/names";
import { allMatches, type MatchInView } from "../../model/trails/object-view";
import type { Attribute } from "../../parse/plan/attributes";
import { isEmpty, isKnown, isNull, isZero, showValue } from "../../parse/plan/value";
import { MAY_BE_MEANT } from "../confidence";
import type { Citation, Observation, Rule } from "../rule";
import { about, atField, inPlan } from "../shared/evidence";
import { listed, nameOf, showChange } from "../shared/messages";
import { isImported, likenessOf, orderMayMatter, sameEditIn, updatesAndReplacements } from "../shared/plan/edits";
import { maskedRead } from "../shared/plan/masked-reads";
import { unreadValues } from "../shared/plan/misreads";
import { forcingOf } from "../shared/plan/real-changes";

/** Why one forcing attribute is no real change. */
interface Explanation {
  reason: string;
  evidence?: Citation;
  /** The value is added, and nothing shows that the object has it. */
  weak?: true;
  /** A mask also hides whether the secret has changed. */
  masked?: true;
}

const NAMES_OBJECT = /^(?:id|uuid|slug|name|key)$/i;

export const needlessReplacement: Rule = {
  id: "needless-replacement",
  summary: "A replacement is forced by something that did not change.",
  fires:
    "Every attribute that forces the replacement differs only in spelling, order, emptiness or a mask; or is an id against an ARN, URL or path that ends in it; or is added to an object that is being imported; or has the value that the read shows, perhaps as the name of what the state has by its id. Info for an added value with no sign of an import.",
  silent: "One forcing attribute really changes or is unknown; tainted objects, -replace and replace_triggered_by.",
  severity: "error",
  fault: "provider",
  infers: "the two sides are taken to mean the same to the API",
  cause: "The attribute forces a new object, and Read or the import does not set it, or sets it in another form.",
  workaround: "Do not apply. Put the attribute in ignore_changes, and set prevent_destroy.",
  needs: ["plan"],
  explains: ["perpetual-diff"],
  *check(picture) {
    for (const history of updatesAndReplacements(picture)) {
      const forcing = forcingOf(history);
      if (forcing.length === 0 || forcing.every((it) => sameEditIn(history.next, it))) continue;
      const explanations = forcing.map((attribute) => explanationFor(history, attribute));
      if (explanations.every((it) => it !== undefined)) yield observe(history, forcing, explanations);
    }
  },
};

function explanationFor(history: ChangeHistory, attribute: Attribute): Explanation | undefined {
  const { before, after } = attribute;
  const name = nameOf(attribute);
  if (after?.kind === "unknown") return undefined;
  const like = likenessOf(attribute, history.change);
  if (like?.kind === "order" && orderMayMatter(history, attribute)) return undefined;
  if (like?.kind === "masked") return { reason: `${name} is a mask against the real secret`, masked: true };
  if (like) return { reason: `${name} differs only in ${like.how} (${showChange(like)})` };
  if (isZero(before) && isZero(after)) return { reason: `${name} is unset either way (${showChange(attribute)})` };
  if (isShortAgainstLong(attribute))
    return { reason: `${name} names one object in two forms (${showChange(attribute)})` };
  const masked = maskedRead(history, attribute);
  if (masked)
    return {
      reason: `the API returns ${name} as a ${masked.as}`,
      masked: true,
      evidence: atField(masked, `the ${masked.as} in the answer`),
    };
  if (isEmpty(before) && !isNull(after)) return explanationForAdded(history, attribute);
  return explanationFromRead(history, attribute);
}

function explanationFromRead(history: ChangeHistory, attribute: Attribute): Explanation | undefined {
  const { before, after } = attribute;
  const unread = unreadByPlace(history).get(attribute)?.[0]?.match;
  if (unread) {
    return {
      reason: `the API has just returned ${nameOf(attribute)} as ${showValue(after)}`,
      evidence: atField(unread, "the object already has it"),
    };
  }
  const holds = ({ field }: MatchInView, side: Attribute["before"]): boolean =>
    side !== undefined &&
    isDistinctive(side) &&
    field.children.some(({ key, text }) => NAMES_OBJECT.test(key) && text === side.text);
  const both = allMatches(callsOf(history).refreshes, attribute).find(
    (it) => it.fit >= FIT.bare && holds(it, before) && holds(it, after),
  );
  return (
    both && {
      reason: `${nameOf(attribute)} names one object in two forms (${showChange(attribute)})`,
      evidence: atField(both, "the object with both names"),
    }
  );
}

function isShortAgainstLong({ before, after, name }: Attribute): boolean {
  const [olds, news] = [before, after].map((side) => (side?.kind === "array" ? side.children : side ? [side] : []));
  // An id may also come with just its zone or parent before it.
  const endsIn = (long: string, short: string): boolean =>
    isShortFormOf(short, long) || (/_ids?$/.test(name) && long.endsWith(`/${short}`));
  const related = (a: string, b: string): boolean => a === b || endsIn(a, b) || endsIn(b, a);
  const comparable = olds.length > 0 && olds.length === news.length && isKnown(before) && isKnown(after);
  return (
    comparable &&
    olds.every(({ text }, index) => text !== "" && related(text, news[index].text)) &&
    olds.some(({ text }, index) => text !== news[index].text)
  );
}

const unreadByPlace = oncePer((history: ChangeHistory) =>
  groupBy(unreadValues(history), ({ attribute }) => attribute.within ?? attribute),
);

function explanationForAdded(history: ChangeHistory, attribute: Attribute): Explanation {
  const name = attribute.within ? attribute.within.path.join(".") : nameOf(attribute);
  const read = unreadByPlace(history).get(attribute.within ?? attribute)?.[0];
  if (read)
    return {
      reason: `${name} is only missing from the state: the API has just returned it`,
      evidence: atField(read.match, "the object already has it"),
    };
  const added = attribute.within ? name : `${name} = ${showValue(attribute.after)}`;
  if (isImported(history)) return { reason: `${added} is added to an object whose import left it unset` };
  return { reason: `${added} is added`, weak: true };
}

function observe(history: ChangeHistory, forcing: Attribute[], explanations: Explanation[]): Observation {
  const reasons = listed(explanations.map(({ reason }) => reason));
  const weak = explanations.some((it) => it.weak);
  return {
    ...about(history, forcing),
    message: weak
      ? `The object is replaced only because ${reasons}. If it was imported and has that already, the replacement is needless.`
      : `Do not apply: the object would be ${history.change.keepsOld ? "abandoned and a second one created" : "destroyed and created again"} for no real change, since ${reasons}.${explanations.some((it) => it.masked) ? " That holds only if you did not change the secret." : ""}`,
    evidence: [
      ...forcing.map((it) => inPlan(history, it, "forces the replacement, with no real change")),
      ...explanations.map((it) => it.evidence),
    ],
    links: [weak && MAY_BE_MEANT],
  };
}
