// A plan's outcome as `expected.json` holds it. The reporter's plan and a replay's are both brought to this form.
import { at, entriesOf, fieldsOf, isSame, itemsOf, leavesOf, textOf, type Value } from "./value";

/** `before` and `after` are left out where they are sensitive, and `after` also where it is unknown. */
export type AttributeChange = { name: string; before?: Value; after?: Value };

export type Change = {
  address: string;
  /** `create`, `update`, `replace`, `delete`, `read` or `import`. */
  action: string;
  /** Those at the top level that an update or a replacement changes. */
  attributes: AttributeChange[];
};

export type PlanOutcome = {
  changes: Change[];
  errors: { summary: string; detail: string }[];
  /** The first line of each panic. */
  crashes: string[];
};

/** From the `change` of one of the plan's `resource_changes`. None if it changes nothing. */
export function changeOf(address: string, change: Value | undefined): Change | undefined {
  const actions = itemsOf(at(change, "actions")).map(textOf);
  const action = actions.length > 1 ? "replace" : actions[0];
  const attributes = action === "update" || action === "replace" ? changedAttributes(change, action) : [];
  // Terraform also calls it an update when a value only gains or loses its sensitivity.
  const isIdle =
    !action || action === "no-op" || action === "forget" || (action === "update" && attributes.length === 0);
  if (!isIdle) return { address, action, attributes };
  return at(change, "importing") ? { address, action: "import", attributes } : undefined;
}

function changedAttributes(change: Value | undefined, action: string): AttributeChange[] {
  const { before, after, after_unknown, before_sensitive, after_sensitive, replace_paths } = fieldsOf(change);
  const forcing = itemsOf(replace_paths).map((path) => textOf(itemsOf(path)[0]));
  const names = new Set([before, after, after_unknown].flatMap((side) => entriesOf(side).map(([name]) => name)));
  return [...names].sort().flatMap((name): AttributeChange[] => {
    const isUnknown = isMarked(at(after_unknown, name));
    if (!isUnknown && isSame(at(before, name), at(after, name))) return [];
    // All else that a new object loses or cannot know yet only follows from the replacement.
    if (action === "replace" && !forcing.includes(name)) return [];
    if (isMarked(at(before_sensitive, name)) || isMarked(at(after_sensitive, name))) return [{ name }];
    return [{ name, before: at(before, name) ?? null, after: isUnknown ? undefined : (at(after, name) ?? null) }];
  });
}

/** For the plan's trees of unknown and of sensitive values: whether any part is `true`. */
export function isMarked(marks: Value | undefined): boolean {
  return leavesOf(marks).some(({ text }) => text === "true");
}
