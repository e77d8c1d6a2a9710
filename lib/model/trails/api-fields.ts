import { type Attribute, attributesOf } from "../../parse/plan/attributes";
import { attributeName } from "../../parse/plan/nodes";
import { diffNode } from "../../parse/plan/plan";
import { isZero, type Value } from "../../parse/plan/value";
import { snakeCase } from "../../text/words";
import { callsOf } from "./change-calls";
import { changesBetween } from "./differences";
import type { Field } from "./fields";
import type { ChangeHistory } from "./histories";
import { isEnvelope, unwrapped } from "./names";
import { bestMatch, type ObjectView } from "./object-view";

const MAX_UNSHOWN = 200;

/** A field of the API as if it were an attribute that the plan leaves alone, under the name Terraform would give it. */
export function asAttribute(names: readonly string[], value: Value | undefined): Attribute {
  const path = unwrapped(names).map(snakeCase);
  const node = diffNode(path.at(-1) ?? "", "scalar", "keep", 0);
  const sides = { before: value, after: value, changed: false, forces: false };
  return {
    path,
    name: attributeName(path),
    ...sides,
    node,
    lines: node.lines,
    siblings: [],
    inElement: false,
    within: undefined,
  };
}

/** The object's own members, from under any envelopes, and from under a lone key that wraps them all. */
export function membersOf(view: ObjectView): Field[] {
  const members = (field: Field): Field[] =>
    field.children.flatMap((it) =>
      it.kind === "object" && (isEnvelope(it.key) || field.children.length === 1) ? members(it) : it,
    );
  return view.subject?.kind === "object" ? members(view.subject) : [];
}

/** What the apply changed or sent, of which the plan shows nothing. */
export function unshownAttributes(history: ChangeHistory): Attribute[] {
  const { readsBefore, writes, rereads } = callsOf(history);
  const views = [...readsBefore, ...writes];
  const shown = new Set<Field | undefined>();
  for (const attribute of attributesOf(history.change)) {
    for (const view of views) {
      for (let field = view.matches(attribute)[0]?.field as Field | undefined; field; field = field.parent)
        shown.add(field);
    }
  }
  const changed = changesBetween(readsBefore, rereads).filter(({ before }) => !before || !shown.has(before));
  const sent = writes.flatMap((view) => membersOf(view).filter((field) => !shown.has(field) && field.key !== "type"));
  const candidates = [
    ...changed.map(({ names, before }) => asAttribute(names, before)),
    ...sent.map((field) =>
      asAttribute([field.key], bestMatch(readsBefore, asAttribute([field.key], field))?.field ?? field),
    ),
  ];
  const taken = new Set(attributesOf(history.change).map(({ name }) => name));
  // What is empty throughout tells nothing.
  const telling = candidates.filter(({ before }, index) => index < changed.length || !isZero(before));
  return telling.filter(({ name }) => !taken.has(name) && taken.add(name)).slice(0, MAX_UNSHOWN);
}
