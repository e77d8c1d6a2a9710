import type { Episode } from "../../../model/trails/episodes";
import type { Sighted, View } from "../../../model/trails/view";
import type { Exchange } from "../../../parse/http/exchange";
import type { Attribute } from "../../../parse/plan/attributes";
import { listDelta, showValue } from "../../../parse/plan/value";
import type { Evidence, Observation } from "../../rule";

const MAX_LISTED = 4;

/** The resource and attributes that an observation is about. A scrap of a diff has no address. */
export function about(
  { change }: Episode,
  attributes: readonly { name: string }[],
): Pick<Observation, "resource" | "attributes"> {
  const names = [...new Set(attributes.map(({ name }) => name))].filter(Boolean);
  return change.address ? { resource: change.address, attributes: names } : { attributes: names };
}

/** The same for the same attributes of any resource of one type, which have one cause. */
export function keyOf({ change }: Episode, attributes: readonly { name: string }[], variant = ""): string {
  return [change.type, ...new Set(attributes.map(({ name }) => name)), variant].join(" ");
}

export function inPlan({ change }: Episode, { lines }: Pick<Attribute, "lines">, label: string): Evidence {
  return { input: change.place.input, lines, label };
}

export function wholeChange({ change }: Episode, label: string): Evidence {
  return { ...change.place, label };
}

export function inMessage(view: View, label: string, field?: Sighted["field"]): Evidence {
  return { ...view.message.place, label, ...(field?.path && { field: field.path }) };
}

export function atField({ view, field }: Pick<Sighted, "view" | "field">, label: string): Evidence {
  return inMessage(view, label, field);
}

/** "a", "a and b", "a, b, c, d and 3 more". */
export function listed(items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length - MAX_LISTED;
  const shown = more > 1 ? [...distinct.slice(0, MAX_LISTED), `${more} more`] : distinct;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

/** A scrap that starts inside a list does not show the list's name. */
export function nameOf({ name }: { name: string }): string {
  return name || "the list";
}

export function namesOf(attributes: readonly { name: string }[]): string {
  return listed(attributes.map(nameOf));
}

/** `"a" -> "b"`. Of a list, only the elements that go and come. */
export function showChange({ before, after }: Pick<Attribute, "before" | "after">): string {
  const { removed, added } = listDelta(before, after);
  if (before?.kind !== "array" || after?.kind !== "array" || removed.length + added.length === 0) {
    return `${showValue(before)} -> ${showValue(after)}`;
  }
  return `${showValue({ ...before, children: removed })} -> ${showValue({ ...after, children: added })}`;
}

/** "the PATCH", "the UpdateThing call". */
export function theCall({ method, operation }: Exchange): string {
  return operation ? `the ${operation} call` : `the ${method}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const ASSUMED = " It is assumed that the two curl commands show the object before and after the apply.";
