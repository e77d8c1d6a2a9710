import { type Attribute, attributesOf } from "../../parse/plan/attributes";
import { printedNode } from "../../parse/plan/pairing";
import { isEmpty, showValue, type Value } from "../../parse/plan/value";
import { unescapeUrlText } from "../../parse/values/escapes";
import type { Place } from "../../source/source";
import { agrees, isDistinctive } from "../trails/agreement";
import { asAttribute } from "../trails/api-fields";
import { callsOf } from "../trails/change-calls";
import { isVolatile } from "../trails/differences";
import type { ChangeHistory } from "../trails/histories";
import { FIT } from "../trails/names";
import { bestMatch, type ObjectView } from "../trails/object-view";
import { type Stop, stopsAround, type Trail } from "../trails/trails";
import type { LoggedChange } from "./logged-changes";
import type { NewValue } from "./new-values";
import { namesIn } from "./rebuilt";

/** A value that came back otherwise than it was planned or sent. */
export interface Rewritten {
  attribute: string;
  expected: Value;
  actual: Value;
  /** The remark of core's, or the answer, that shows it. */
  place: Place;
  trail: Trail;
}

/** A trail for each attribute of a rebuilt change. Only core can say what was planned, or what the state holds. */
export function rebuiltTrails(history: ChangeHistory, { newValues, drift }: LoggedChange): Trail[] {
  return attributesOf(history.change).map((attribute) => {
    const said = newValues.find(({ values, place }) => values && place.lines[0] === attribute.lines[0]);
    const { name, node, changed } = attribute;
    const stops = said ? stopsWith(attribute, history, said, drift) : stopsAround(attribute, history, []);
    return { attribute: name, node: printedNode(node), changed, stops };
  });
}

/** Those that core remarked on, whether the change was planned or is rebuilt. */
export function rewrittenByCore(history: ChangeHistory, { newValues, drift }: LoggedChange): Rewritten[] {
  return (drift ? [] : newValues).flatMap((said) => {
    if (!said.values) return [];
    const { attribute, path, values, place } = said;
    const stops = stopsWith(
      { ...asAttribute(namesIn(path), values.expected), changed: true, before: undefined },
      history,
      said,
      false,
    );
    return { attribute, ...values, place, trail: { attribute, node: undefined, changed: true, stops } };
  });
}

/** Those of a rebuilt change where the API's last answer is not what was sent, in any spelling, and core is silent. */
export function rewrittenInTraffic(history: ChangeHistory, { newValues }: LoggedChange): Rewritten[] {
  const calls = callsOf(history);
  // An answer may be a job's record, with a name and a status of its own.
  const isObject = (view: ObjectView): boolean =>
    attributesOf(history.change).some(
      (it) => it.after && isDistinctive(it.after) && it.name !== "id" && agrees(it.after, view.matches(it)[0]?.field),
    );
  const [returns, rereads] = [calls.returns, calls.rereads].map((views) => views.filter(isObject));
  const remarked = new Set(newValues.map(({ attribute }) => attribute));
  return attributesOf(history.change).flatMap((attribute) => {
    const { name, path, after: expected, inElement } = attribute;
    if (!expected || name === "id" || inElement || remarked.has(name) || isVolatile(path, [expected])) return [];
    const match = bestMatch(rereads, attribute) ?? bestMatch(returns, attribute);
    if (match?.fit !== FIT.exact || !match.inPlace || isSame(expected, match.field)) return [];
    const trail = { attribute: name, node: undefined, changed: true, stops: stopsAround(attribute, history, []) };
    return { attribute: name, expected, actual: match.field, place: match.view.message.place, trail };
  });
}

/** An API may answer in another form: an object for its id, seconds for "20h", a document in percent escapes. */
function isSame(sent: Value, answered: Value): boolean {
  if (agrees(sent, answered) || (sent.kind !== answered.kind && !isEmpty(answered))) return true;
  return agrees(sent, { ...answered, text: unescapeUrlText(answered.text) });
}

function stopsWith(attribute: Attribute, history: ChangeHistory, { values, place }: NewValue, drift: boolean): Stop[] {
  const stop = (kind: Stop["kind"], value: Value | undefined, agrees: Stop["agrees"]): Stop => {
    return { kind, value: showValue(value), place, agrees };
  };
  if (drift) {
    const reads = stopsAround(attribute, history, []).filter(({ kind }) => kind === "configured" || kind === "read");
    const unjudged = reads.map((it) => ({ ...it, agrees: undefined }));
    return [stop("old", values?.expected, "old"), ...unjudged, stop("saved", values?.actual, undefined)];
  }
  const stops = stopsAround(attribute, history, [stop("planned", values?.expected, "planned")]);
  // The API's answer counts as the planned value in any spelling, but here the spelling is the point.
  const actual = showValue(values?.actual);
  const judged = stops.map(
    (it): Stop => (it.value === actual && it.kind !== "read" ? { ...it, agrees: "neither" } : it),
  );
  return [...judged, stop("saved", values?.actual, "neither")];
}
