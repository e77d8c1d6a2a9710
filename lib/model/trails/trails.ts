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
import { type Standing, standingOf } from "./agreement";
import { callsOf } from "./calls";
import { type Episode, episodeOf } from "./episodes";
import { FIT, nameFit, namingOf } from "./names";
import { unshownAttributes } from "./unshown";
import { bestMatch, type Sighted, type View } from "./view";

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
  agrees: Standing | undefined;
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
  const episode = episodeOf(picture, change);
  const replanned = groupBy(
    episode?.applied && episode.next ? attributesOf(episode.next.change) : [],
    ({ name }) => name,
  );
  const shown = attributesOf(change).map((attribute): Trail => {
    const again = replanned.get(attribute.name)?.shift();
    const planned = planStops(attribute, change);
    const stops = episode ? stopsAround(attribute, episode, planned) : planned;
    if (again?.changed && episode?.next) stops.push(replannedStop(attribute, again, episode.next.change));
    return { attribute: attribute.name, node: printedNode(attribute.node), changed: attribute.changed, stops };
  });
  if (!episode) return shown;
  const unshown = unshownAttributes(episode).map((attribute): Trail => {
    return { attribute: attribute.name, node: undefined, changed: false, stops: stopsAround(attribute, episode, []) };
  });
  return [...shown, ...unshown];
}

/** What the configuration and the traffic say of an attribute, around the stops that its plan gives. */
export function stopsAround(attribute: Attribute, episode: Episode, planned: Stop[]): Stop[] {
  const { readsBefore, writes, returns, rereads } = callsOf(episode);
  const [read, sent, returned, reread] = [readsBefore, writes, returns, rereads].map((views) =>
    bestMatch(views, attribute),
  );
  // That a message lacks the attribute is worth a stop only if the API is seen to have it.
  const isField = [read, sent, returned, reread].some(Boolean);
  const stop = (kind: StopKind, match: Sighted | undefined, lacking?: View): Stop[] => {
    if (match) return [fieldStop(kind, attribute, match)];
    return isField && lacking?.isWhole ? [absentStop(kind, attribute, lacking)] : [];
  };
  const sameCall = ({ exchange }: View): boolean => exchange.path === (read ?? reread)?.view.exchange.path;
  return [
    ...configuredStops(attribute, episode),
    ...stop("read", read, readsBefore.findLast(sameCall)),
    ...planned,
    ...stop("sent", sent, writes.at(-1)),
    ...stop("returned", returned),
    ...stop("reread", reread, rereads.findLast(sameCall)),
  ];
}

function configuredStops({ path, after, node }: Attribute, { configs }: Episode): Stop[] {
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
  const value = showValue({ kind: "unknown", key: "", text: expression.replace(/\s+/g, " ") || "{ … }", children: [] });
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
    agrees: exactStanding(attribute, again.before),
  };
}

function fieldStop(kind: StopKind, attribute: Attribute, { view, field, fit }: Sighted): Stop {
  return {
    kind,
    value: showValue(field),
    place: view.message.place,
    agrees: exactStanding(attribute, field),
    exchange: view.exchange.index,
    ...(field.path && { field: field.path }),
    fieldName: attributeName(view.namesOf(field)),
    matchedBy: fit === FIT.none ? "value" : "name",
  };
}

function absentStop(kind: StopKind, attribute: Attribute, { message, exchange }: View): Stop {
  const agrees = kind === "sent" ? undefined : standingOf(attribute, undefined);
  return { kind, value: undefined, place: message.place, agrees, exchange: exchange.index };
}

/** Where the two sides are spellings of one value, which spelling this is. */
function exactStanding(attribute: Attribute, value: Value | undefined): Standing | undefined {
  const standing = standingOf(attribute, value);
  if (standing !== "both" || !attribute.changed || !value) return standing;
  const spelledAs = (side: Value | undefined): boolean => side !== undefined && canonical(side) === canonical(value);
  return spelledAs(attribute.before) ? "old" : spelledAs(attribute.after) ? "planned" : "both";
}
