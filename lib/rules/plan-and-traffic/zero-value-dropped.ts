import { remembered } from "../../base/once";
import { callsOf, wasAccepted } from "../../model/trails/calls";
import type { Episode } from "../../model/trails/episodes";
import { FIT, wordsOf } from "../../model/trails/names";
import type { View } from "../../model/trails/view";
import { type Attribute, editsOf } from "../../parse/plan/attributes";
import { isKnown, isNull, isZero, showValue } from "../../parse/plan/value";
import { inferred } from "../links";
import type { Observation, Rule } from "../rule";
import { about, atField, inMessage, inPlan } from "../shared/evidence";
import { isRemarked, withLoggedChanges } from "../shared/plan/applied";
import { isApiAttribute } from "../shared/plan/misreads";
import { type Outcome, outcomeOf, showsOld } from "../shared/plan/outcomes";
import { listed, nameOf, theCall } from "../shared/wording";

interface Dropped {
  attribute: Attribute;
  outcome: Outcome;
}

/** A JSON Patch clears a field by naming its path alone. */
const REMOVES = /"op": ?"remove"/;
const MAX_SHOWN = 10;

export const zeroValueDropped: Rule = {
  id: "zero-value-dropped",
  summary: "false, 0 or an empty value is left out of the request.",
  fires:
    'The plan sets false, 0, "" or [], or clears a value; the write lacks that key; and a later answer still has the old value or a default. A warning for a PATCH with no later read. With no plan, where Terraform remarks that it had planned such a value.',
  silent: "Leaving the key out had the wanted effect; an update mask names the field; the key is there.",
  severity: "error",
  fault: "provider",
  cause: "The request's field has omitempty and is no pointer, or the value is fetched with GetOk.",
  workaround: "Set the value by hand or through the API.",
  needs: ["traffic"],
  explains: ["planned-change-not-applied", "perpetual-diff", "inconsistent-result"],
  *check(picture) {
    for (const episode of withLoggedChanges(picture)) {
      const zeros =
        episode.write && episode.change.action !== "delete"
          ? editsOf(episode.change).filter((it) => isSetToZero(episode, it))
          : [];
      if (zeros.length === 0) continue;
      const writes = callsOf(episode).writes.filter(
        ({ exchange }) => wasAccepted(exchange) && exchange.intent !== "delete",
      );
      const dropped = writes.length > 0 ? zeros.flatMap((it) => droppedFrom(episode, writes, it) ?? []) : [];
      if (dropped.length > 0) yield observe(episode, writes[writes.length - 1], dropped);
    }
  },
};

function isSetToZero(episode: Episode, attribute: Attribute): boolean {
  const { before, after, within } = attribute;
  if (!isZero(after) || !isKnown(before)) return false;
  const isSet = episode.change.action === "update" && !within ? !isZero(before) || !isNull(after) : !isNull(after);
  return isSet && (!episode.logged || isRemarked(episode, attribute.name)) && isApiAttribute(attribute, episode);
}

function droppedFrom(episode: Episode, writes: View[], attribute: Attribute): Dropped | undefined {
  const fresh = episode.change.action !== "update" || isZero(attribute.before);
  if (fresh && !mayHaveDefault(episode, attribute)) return undefined;
  const outcome = outcomeOf(episode, attribute);
  const { later, read, mask, arrived } = outcome;
  if (arrived || mask === "names it" || writes.some((view) => !view.isWhole || view.matches(attribute).length > 0))
    return undefined;
  if (later) {
    const isDefault =
      later.standing === "neither" && later.fit >= FIT.joined && later.inPlace && !isNull(attribute.after);
    return !isZero(later.field) && (isDefault || (!fresh && showsOld(later))) ? { attribute, outcome } : undefined;
  }
  // A PATCH that sends the collection around it may replace that as a whole.
  const parent = { ...attribute, path: attribute.path.slice(0, -1), siblings: [] };
  const replacesParent =
    (attribute.node.quoted || attribute.inElement) &&
    writes.some((view) => view.matches(parent).some(({ fit }) => fit >= FIT.bare));
  const onlyPatches = callsOf(episode).writes.every(
    ({ exchange, message }) => exchange.method === "PATCH" && !REMOVES.test(message.body.text),
  );
  const isField = showsOld(read) || (callsOf(episode).readsBefore.every(({ subject }) => !subject) && episode.applied);
  return onlyPatches && !fresh && !replacesParent && isField ? { attribute, outcome } : undefined;
}

const nonZeroField = remembered(
  (name: string) =>
    new RegExp(`${wordsOf(name).join("s?[_-]?")}s?(?:": ?"?|>)(?:true|[1-9]|\\[\\s*["{\\d]|(?!false|null)[a-z])`, "i"),
);

/** A look at the text alone, which spares the decoding of nearly every create's answers. */
function mayHaveDefault(episode: Episode, { path }: Attribute): boolean {
  const { returns, rereads } = callsOf(episode);
  const nonZero = nonZeroField(path.at(-1) ?? "");
  return [returns.at(-1), ...rereads.slice(-3)].some((view) => view && nonZero.test(view.message.body.text));
}

function observe(episode: Episode, write: View, dropped: Dropped[]): Observation {
  const attributes = dropped.map(({ attribute }) => attribute);
  const wanted = listed(
    attributes.map((it) =>
      isNull(it.after) ? `clears ${nameOf(it)}` : `sets ${nameOf(it)} to ${showValue(it.after)}`,
    ),
  );
  const kept = dropped.flatMap(({ outcome: { later } }) =>
    later ? `${later.field.key} = ${showValue(later.field)}` : [],
  );
  const result =
    kept.length > 0 ? `afterwards the API has ${listed(kept)}` : "a PATCH leaves what it does not name as it is";
  return {
    ...about(episode, attributes),
    message: `The plan ${wanted}, but ${theCall(write.exchange)} leaves ${dropped.length > 1 ? "those keys" : "that key"} out, and ${result}.`,
    evidence: dropped
      .slice(0, MAX_SHOWN)
      .flatMap(({ attribute, outcome: { later } }) => [
        inPlan(episode, attribute, "planned, but left out of the request"),
        inMessage(write, "the write, without the key"),
        later && atField(later, "what the API has afterwards"),
      ]),
    severity: kept.length > 0 ? "error" : "warning",
    links: [kept.length === 0 && inferred("no later read shows the object")],
  };
}
