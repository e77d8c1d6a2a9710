import { groupBy } from "../../base/group";
import { configuredAt } from "../../parse/hcl/config";
import { type Attribute, attributesOf } from "../../parse/plan/attributes";
import { attributeName } from "../../parse/plan/nodes";
import { printedNode } from "../../parse/plan/pairing";
import type { DiffNode, ResourceChange } from "../../parse/plan/plan";
import { canonical, showValue, type Value } from "../../parse/plan/value";
import type { KeyPath } from "../../parse/values/tree";
import type { Place } from "../../source/source";
import type { Picture } from "../run/picture";
import { type Agreement, agreementOf } from "./agreement";
import { unshownAttributes } from "./api-fields";
import { callsOf } from "./change-calls";
import { type ChangeHistory, historyOf } from "./histories";
import { FIT, nameFit, namingOf } from "./names";
import { bestMatch, type MatchInView, type ObjectView } from "./object-view";

/** In the order of a trail. */
export type StopKind =
  "configured" | "read" | "old" | "planned" | "sent" | "returned" | "reread" | "saved" | "replanned";

export const STOP_LABELS: Record<StopKind, string> = {
  configured: "configured",
  read: "read from the API",
  old: "old value",
  planned: "planned",
  sent: "sent",
  returned: "returned",
  reread: "read again",
  saved: "saved in the state",
  replanned: "planned again",
};

/** What one place of the input says about an attribute. Where the input has no such place, there is no stop. */
export interface Stop {
  kind: StopKind;
  /** As HCL or JSON would spell it, cut if long. Undefined if that place lacks the attribute. */
  value: string | undefined;
  /** For a request or response, exactly that message's place. */
  place: Place;
  /** Which side of the plan it equals. Undefined if the plan hides the value or does not know it. */
  agrees: Agreement | undefined;
  /** The index of the exchange. `sent` is in its request, the others in its response. */
  exchange?: number;
  /** Where it stands in that message's body, and the API's name for it. */
  field?: KeyPath;
  fieldName?: string;
  matchedBy?: "name" | "value";
}

/** One attribute's way through a run. Plain data. */
export interface Trail {
  /** Its path with dots, as findings and printed lines name it. Repeated blocks give several trails of one name. */
  attribute: string;
  /** Undefined for a field that the traffic shows and the plan does not. */
  node: DiffNode | undefined;
  changed: boolean;
  stops: Stop[];
}

/** A trail for each attribute that the plan shows, then for each other field that the apply sent or changed. */
export function trailsOf(picture: Picture, change: ResourceChange): Trail[] {
  const history = historyOf(picture, change);
  const replanned = groupBy(
    history?.applied && history.next ? attributesOf(history.next.change) : [],
    ({ name }) => name,
  );
  const shown = attributesOf(change).map((attribute): Trail => {
    const again = replanned.get(attribute.name)?.shift();
    const planned = planStops(attribute, change);
    const stops = history ? stopsAround(attribute, history, planned) : planned;
    if (again?.changed && history?.next) stops.push(replannedStop(attribute, again, history.next.change));
    return { attribute: attribute.name, node: printedNode(attribute.node), changed: attribute.changed, stops };
  });
  if (!history) return shown;
  const unshown = unshownAttributes(history).map((attribute): Trail => {
    return { attribute: attribute.name, node: undefined, changed: false, stops: stopsAround(attribute, history, []) };
  });
  return [...shown, ...unshown];
}

/** What the configuration and the traffic say of an attribute, around the stops that its plan gives. */
export function stopsAround(attribute: Attribute, history: ChangeHistory, planned: Stop[]): Stop[] {
  const { readsBefore, writes, returns, rereads } = callsOf(history);
  const [read, sent, returned, reread] = [readsBefore, writes, returns, rereads].map((views) =>
    bestMatch(views, attribute),
  );
  // That a message lacks the attribute is worth a stop only if the API is seen to have it.
  const isField = [read, sent, returned, reread].some(Boolean);
  const stop = (kind: StopKind, match: MatchInView | undefined, lacking?: ObjectView): Stop[] => {
    if (match) return [fieldStop(kind, attribute, match)];
    return isField && lacking?.isWhole ? [absentStop(kind, attribute, lacking)] : [];
  };
  const sameCall = ({ exchange }: ObjectView): boolean => exchange.path === (read ?? reread)?.view.exchange.path;
  return [
    ...configuredStops(attribute, history),
    ...stop("read", read, readsBefore.findLast(sameCall)),
    ...planned,
    ...stop("sent", sent, writes.at(-1)),
    ...stop("returned", returned),
    ...stop("reread", reread, rereads.findLast(sameCall)),
  ];
}

function configuredStops({ path, after, node }: Attribute, { configs }: ChangeHistory): Stop[] {
  const [config] = configs;
  // The name of a field that the plan does not show is the API's, so a like one will do.
  const like = config?.attributes.find(({ name }) => nameFit(namingOf([name]), namingOf(path.slice(0, 1))) >= FIT.bare);
  const [exact, loose] = [path, [like?.name ?? "", ...path.slice(1)]].map((it) =>
    config ? configuredAt(config, it) : [],
  );
  const found = exact.length > 0 || node.lines[0] > 0 ? exact : loose;
  if (found.length === 0)
    return config?.whole ? [{ kind: "configured", value: undefined, place: config.place, agrees: undefined }] : [];
  // Of repeated blocks, the one that spells out the planned value.
  const { expression, place } = found.find((it) => after?.text && it.expression.includes(after.text)) ?? found[0];
  const text = config.isPrivate ? "(set in the project's files)" : expression.replace(/\s+/g, " ") || "{ … }";
  const value = showValue({ kind: "unknown", key: "", text, children: [] });
  return [{ kind: "configured", value, place, agrees: undefined }];
}

function planStops({ before, after, changed, lines }: Attribute, change: ResourceChange): Stop[] {
  const place = { input: change.place.input, lines };
  const stop = (kind: "old" | "planned", value: Value | undefined): Stop => {
    return { kind, value: value && showValue(value), place, agrees: changed ? kind : "both" };
  };
  return change.action === "create" ? [stop("planned", after)] : [stop("old", before), stop("planned", after)];
}

function replannedStop(attribute: Attribute, again: Attribute, { place }: ResourceChange): Stop {
  const value = `${showValue(again.before)} -> ${showValue(again.after)}`;
  return {
    kind: "replanned",
    value,
    place: { input: place.input, lines: again.lines },
    agrees: exactAgreement(attribute, again.before),
  };
}

function fieldStop(kind: StopKind, attribute: Attribute, { view, field, fit }: MatchInView): Stop {
  return {
    kind,
    value: showValue(field),
    place: view.message.place,
    agrees: exactAgreement(attribute, field),
    exchange: view.exchange.index,
    ...(field.path && { field: field.path }),
    fieldName: attributeName(view.namesOf(field)),
    matchedBy: fit === FIT.none ? "value" : "name",
  };
}

function absentStop(kind: StopKind, attribute: Attribute, { message, exchange }: ObjectView): Stop {
  const agrees = kind === "sent" ? undefined : agreementOf(attribute, undefined);
  return { kind, value: undefined, place: message.place, agrees, exchange: exchange.index };
}

/** Where the two sides are spellings of one value, which spelling this is. */
function exactAgreement(attribute: Attribute, value: Value | undefined): Agreement | undefined {
  const agreement = agreementOf(attribute, value);
  if (agreement !== "both" || !attribute.changed || !value) return agreement;
  const spelledAs = (side: Value | undefined): boolean => side !== undefined && canonical(side) === canonical(value);
  return spelledAs(attribute.before) ? "old" : spelledAs(attribute.after) ? "planned" : "both";
}
