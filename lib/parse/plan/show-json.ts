// The output of `terraform show -json PLAN`: whole values before and after, from which the diff is worked out here.
import { diffArrays } from "diff";
import type { Passage } from "../../source/passage";
import { detach, type LineRange } from "../../source/source";
import { decodeJson, decodeWholeJson } from "../values/json";
import { branch, child, type Tree } from "../values/tree";
import { addNote, noteImport, resourceChange, signReplacement } from "./header";
import { type Action, type DiffNode, diffNode, type PlanValue, type ResourceChange, SENSITIVE, UNKNOWN } from "./plan";
import type { PlanList } from "./plans";
import { canonical } from "./value";

/** One attribute in each of the five trees of a change. */
interface Sides {
  before: Tree | undefined;
  after: Tree | undefined;
  unknown: Tree | undefined;
  wasSensitive: Tree | undefined;
  sensitive: Tree | undefined;
}

const REASONS: Record<string, ResourceChange["reason"]> = {
  replace_because_tainted: "tainted",
  replace_by_request: "requested",
  replace_by_triggers: "triggered",
};
/** A state has none of these. The last is that of a plan in `terraform test -json`. */
const PLAN_KEYS = ["resource_changes", "resource_drift", "planned_values", "plan_format_version"];
const HALF_SIGNS: Record<string, string> = { create: "+", delete: "-", forget: "." };
const ALWAYS_SHOWN = new Set(["id", "name", "tags"]);
/** Past this many edits a list is shown as all removed and all added, which keeps the work linear. */
const MAX_EDITS = 200;

export function readJsonPlan(passage: Passage, input: number, plans: PlanList): void {
  const root = decodeJson(passage.text);
  if (!root || !PLAN_KEYS.some((key) => child(root, key))) return;
  const linesOf = ({ from, to }: Tree): LineRange => [passage.lineAt(from), passage.lineAt(Math.max(from, to - 1))];
  plans.close();
  plans.introduce(linesOf(root)[0]);
  for (const section of ["drift", "changes"] as const) {
    for (const entry of child(root, `resource_${section}`)?.children ?? []) {
      const change = readChange(entry, input, linesOf);
      if (change) plans.add(change, section);
    }
  }
  plans.conclude(linesOf(root)[1]);
}

function readChange(entry: Tree, input: number, linesOf: (tree: Tree) => LineRange): ResourceChange | undefined {
  const part = (key: string): Tree | undefined => child(child(entry, "change"), key);
  const address = child(entry, "address")?.text;
  const actions = part("actions")?.children.map(({ text }) => text) ?? [];
  const movedFrom = child(entry, "previous_address")?.text;
  const action = actionOf(actions, part("importing") !== undefined, movedFrom !== undefined && movedFrom !== address);
  if (!address || !action) return undefined;

  const change = resourceChange(detach(address), action, { input, lines: linesOf(entry) });
  const [deposed, reason] = [child(entry, "deposed")?.text, child(entry, "action_reason")?.text ?? ""];
  if (deposed) change.headline = `(deposed object ${deposed}) ${change.headline}`;
  if (Object.hasOwn(REASONS, reason)) change.reason = REASONS[reason];
  if (action === "replace") signReplacement(change, actions.map((it) => HALF_SIGNS[it]).join("/"));
  if (part("importing")) noteImport(change, child(part("importing"), "id")?.text);
  if (movedFrom) addNote(change, `(moved from ${movedFrom})`);

  const before = part("before");
  const sides = {
    before,
    after: action === "forget" ? before : part("after"),
    unknown: part("after_unknown"),
    wasSensitive: part("before_sensitive"),
    sensitive: part("after_sensitive"),
  };
  change.attributes = new Differ(linesOf, change.place.lines).entries(sides);
  for (const node of change.attributes) if (node.change === "keep" && !ALWAYS_SHOWN.has(node.name)) node.hidden = true;
  for (const path of part("replace_paths")?.children ?? []) markForcing(change.attributes, path.children);
  change.detail = "whole";
  return change;
}

function actionOf(actions: string[], importing: boolean, moved: boolean): Action | undefined {
  if (actions.length === 2) return "replace";
  if (actions[0] === "no-op") return importing ? "import" : moved ? "move" : undefined;
  return (["create", "update", "delete", "read", "forget"] as const).find((action) => action === actions[0]);
}

function markForcing(attributes: DiffNode[], path: readonly Tree[]): void {
  let found: DiffNode | undefined;
  for (const { kind, text } of path) {
    const nodes = found?.children ?? attributes;
    const next = kind === "number" ? nodes[Number(text)] : nodes.find(({ name }) => name === text);
    if (!next || next.change === "keep") break;
    found = next;
  }
  if (found) found.forcesReplacement = true;
}

/** The diff of two objects, neither of which hides anything. */
export function diffMembers(before: Tree | undefined, after: Tree, linesOf: (tree: Tree) => LineRange): DiffNode[] {
  return new Differ(linesOf, linesOf(after)).entries({ ...NONE, before, after });
}

class Differ {
  constructor(
    private readonly linesOf: (tree: Tree) => LineRange,
    private readonly fallback: LineRange,
  ) {}

  entries(sides: Sides): DiffNode[] {
    const byKey = new Map<string, Sides>();
    for (const side of Object.keys(sides) as (keyof Sides)[]) {
      for (const tree of sides[side]?.children ?? [])
        byKey.set(tree.key, { ...NONE, ...byKey.get(tree.key), [side]: tree });
    }
    const sorted = [...byKey].sort(([a], [b]) => (a < b ? -1 : 1));
    return sorted.flatMap(([key, inner]) => this.node(detach(key), inner) ?? []);
  }

  private node(name: string, sides: Sides): DiffNode | undefined {
    const [before, after] = [sides.before, sides.after].map((tree) => (tree?.kind === "null" ? undefined : tree));
    const unknown = isSet(sides.unknown);
    if (!before && !after && !unknown) return undefined;
    const same = before && after && canonical(before) === canonical(after) && !holdsSet(sides.unknown);
    const change = same ? "keep" : !before ? "add" : after || unknown ? "update" : "remove";
    const node = diffNode(name, "scalar", change, 0);
    node.lines = before || after ? this.linesOf((after ?? before) as Tree) : this.fallback;

    const hidden = isSet(sides.sensitive) || isSet(sides.wasSensitive);
    if (hidden || !this.fill(node, { ...sides, before, after })) {
      if (before) node.before = hidden ? SENSITIVE : planValue(before);
      if (after) node.after = hidden ? SENSITIVE : planValue(after);
    }
    if (unknown) node.after = UNKNOWN;
    return node;
  }

  /** False if the value is a scalar. */
  private fill(node: DiffNode, sides: Sides): boolean {
    const trees = [sides.before, sides.after].filter((tree) => tree !== undefined);
    if (trees.length === 0) return false;
    if (trees.every(({ kind }) => kind === "object"))
      Object.assign(node, { shape: "map", children: this.entries(sides) });
    else if (trees.every(({ kind }) => kind === "array"))
      Object.assign(node, { shape: "list", children: this.elements(sides) });
    else return node.change === "update" && fillFromJsonText(node, sides);
    return true;
  }

  private elements(sides: Sides): DiffNode[] {
    const [before, after] = [sides.before?.children ?? [], sides.after?.children ?? []];
    const at = (old: number, planned: number): DiffNode[] => {
      const node = this.node("", {
        before: before[old],
        wasSensitive: sides.wasSensitive?.children[old],
        after: after[planned],
        unknown: sides.unknown?.children[planned],
        sensitive: sides.sensitive?.children[planned],
      });
      return node ? [node] : [];
    };
    const objects = before.length === after.length && before.every(({ kind }) => kind === "object");
    if (objects) return before.flatMap((_, index) => at(index, index));

    const spelled = (trees: readonly Tree[]): string[] => trees.map((tree) => canonical(tree));
    const edits = diffArrays(spelled(before), spelled(after), { maxEditLength: MAX_EDITS }) ?? [
      { removed: true, added: false, count: before.length },
      { removed: false, added: true, count: after.length },
    ];
    let [old, planned] = [0, 0];
    return edits.flatMap(({ added, removed, count }) =>
      Array.from({ length: count }, () => at(added ? -1 : old++, removed ? -1 : planned++)).flat(),
    );
  }
}

const NONE: Sides = {
  before: undefined,
  after: undefined,
  unknown: undefined,
  wasSensitive: undefined,
  sensitive: undefined,
};

/** Terraform shows two strings that both hold JSON as a diff of their contents. */
function fillFromJsonText(node: DiffNode, sides: Sides): boolean {
  const [before, after] = [sides.before, sides.after].map((tree) =>
    tree && /^\s*[[{]/.test(tree.text) ? decodeWholeJson(tree.text) : undefined,
  );
  if (!before || !after) return false;
  const wrapped = (tree: Tree): Tree => branch("object", "", [tree], 0, 0);
  node.shape = "json";
  node.children = new Differ(() => node.lines, node.lines).entries({
    ...NONE,
    before: wrapped(before),
    after: wrapped(after),
  });
  if (node.children[0]?.change === "keep") node.reformatted = true;
  return true;
}

function planValue(tree: Tree): PlanValue {
  if (tree.kind === "object" || tree.kind === "array") return { kind: "string", text: canonical(tree) };
  return { kind: tree.kind, text: detach(tree.text) };
}

function isSet(tree: Tree | undefined): boolean {
  return tree?.kind === "boolean" && tree.text === "true";
}

function holdsSet(tree: Tree | undefined): boolean {
  return isSet(tree) || (tree?.children.some(holdsSet) ?? false);
}
