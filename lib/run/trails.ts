import type { KeyPath } from "../decode/tree";
import type { DiffNode, ResourceChange } from "../plan/plan";
import type { Place } from "../source/source";
import type { Picture } from "./picture";

/** In the order of a trail. */
export type StopKind = "configured" | "read" | "old" | "planned" | "sent" | "returned" | "reread" | "replanned";

export const STOP_LABELS: Record<StopKind, string> = {
  configured: "configured",
  read: "read from the API",
  old: "old value",
  planned: "planned",
  sent: "sent",
  returned: "returned",
  reread: "read again",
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
  agrees: "old" | "planned" | "both" | "neither" | undefined;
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

export function trailsOf(picture: Picture, change: ResourceChange): Trail[] {
  throw new Error(`${picture.runs.length} ${change.address}`);
}
