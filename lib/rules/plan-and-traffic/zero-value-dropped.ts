import { remembered } from "../../base/once";
import { callsOf, wasAccepted } from "../../model/trails/change-calls";
import type { ChangeHistory } from "../../model/trails/histories";
import { FIT, singularWordsOf } from "../../model/trails/names";
import type { ObjectView } from "../../model/trails/object-view";
import { type Attribute, editsOf } from "../../parse/plan/attributes";
import { isKnown, isNull, isZero, showValue } from "../../parse/plan/value";
import { inferred } from "../confidence";
import type { Observation, Rule } from "../rule";
import { about, atField, inMessage, inPlan } from "../shared/evidence";
import { listed, nameOf, theCall } from "../shared/messages";
import { type Outcome, outcomeOf, showsOld } from "../shared/plan/edit-outcomes";
import { isApiAttribute } from "../shared/plan/misreads";
import { isRemarked, withLoggedChanges } from "../shared/plan/rebuilt-changes";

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
    for (const history of withLoggedChanges(picture)) {
      const zeros =
        history.write && history.change.action !== "delete"
          ? editsOf(history.change).filter((it) => isSetToZero(history, it))
          : [];
      if (zeros.length === 0) continue;
      const writes = callsOf(history).writes.filter(
        ({ exchange }) => wasAccepted(exchange) && exchange.intent !== "delete",
      );
      const dropped = writes.length > 0 ? zeros.flatMap((it) => droppedFrom(history, writes, it) ?? []) : [];
      if (dropped.length > 0) yield observe(history, writes[writes.length - 1], dropped);
    }
  },
};

function isSetToZero(history: ChangeHistory, attribute: Attribute): boolean {
  const { before, after, within } = attribute;
  if (!isZero(after) || !isKnown(before)) return false;
  const isSet = history.change.action === "update" && !within ? !isZero(before) || !isNull(after) : !isNull(after);
  return isSet && (!history.logged || isRemarked(history, attribute.name)) && isApiAttribute(attribute, history);
}

function droppedFrom(history: ChangeHistory, writes: ObjectView[], attribute: Attribute): Dropped | undefined {
  const fresh = history.change.action !== "update" || isZero(attribute.before);
  if (fresh && !mayHaveDefault(history, attribute)) return undefined;
  const outcome = outcomeOf(history, attribute);
  const { later, read, mask, arrived } = outcome;
  if (arrived || mask === "names it" || writes.some((view) => !view.isWhole || view.matches(attribute).length > 0))
    return undefined;
  if (later) {
    const isDefault =
      later.agreement === "neither" && later.fit >= FIT.joined && later.inPlace && !isNull(attribute.after);
    return !isZero(later.field) && (isDefault || (!fresh && showsOld(later))) ? { attribute, outcome } : undefined;
  }
  // A PATCH that sends the collection around it may replace that as a whole.
  const parent = { ...attribute, path: attribute.path.slice(0, -1), siblings: [] };
  const replacesParent =
    (attribute.node.quoted || attribute.inElement) &&
    writes.some((view) => view.matches(parent).some(({ fit }) => fit >= FIT.bare));
  const onlyPatches = callsOf(history).writes.every(
    ({ exchange, message }) => exchange.method === "PATCH" && !REMOVES.test(message.body.text),
  );
  const isField = showsOld(read) || (callsOf(history).readsBefore.every(({ subject }) => !subject) && history.applied);
  return onlyPatches && !fresh && !replacesParent && isField ? { attribute, outcome } : undefined;
}

const nonZeroField = remembered(
  (name: string) =>
    new RegExp(
      `${singularWordsOf(name).join("s?[_-]?")}s?(?:": ?"?|>)(?:true|[1-9]|\\[\\s*["{\\d]|(?!false|null)[a-z])`,
      "i",
    ),
);

/** A look at the text alone, which spares the decoding of nearly every create's answers. */
function mayHaveDefault(history: ChangeHistory, { path }: Attribute): boolean {
  const { returns, rereads } = callsOf(history);
  const nonZero = nonZeroField(path.at(-1) ?? "");
  return [returns.at(-1), ...rereads.slice(-3)].some((view) => view && nonZero.test(view.message.body.text));
}

function observe(history: ChangeHistory, write: ObjectView, dropped: Dropped[]): Observation {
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
    ...about(history, attributes),
    message: `The plan ${wanted}, but ${theCall(write.exchange)} leaves ${dropped.length > 1 ? "those keys" : "that key"} out, and ${result}.`,
    evidence: dropped
      .slice(0, MAX_SHOWN)
      .flatMap(({ attribute, outcome: { later } }) => [
        inPlan(history, attribute, "planned, but left out of the request"),
        inMessage(write, "the write, without the key"),
        later && atField(later, "what the API has afterwards"),
      ]),
    severity: kept.length > 0 ? "error" : "warning",
    links: [kept.length === 0 && inferred("no later read shows the object")],
  };
}
