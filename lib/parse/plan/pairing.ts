import type { DiffNode } from "./plan";
import { plainSpelling } from "./respelling";
import { canonical, isCollection, isKnown, isZero, listDelta, sideOf, sidesOf, type Value } from "./value";

/** Beyond this many comparisons, only elements that are spelled alike are paired. */
const MAX_COMPARISONS = 2500;

const printed = new WeakMap<DiffNode, DiffNode>();

/** For a node that `pairElements` made, the added one that the plan prints. */
export function printedNode(node: DiffNode): DiffNode {
  return printed.get(node) ?? node;
}

/** Puts each removed element together with the added one that most resembles it, as one that is edited. */
export function pairElements(nodes: readonly DiffNode[]): readonly DiffNode[] {
  const [removed, added] = (["remove", "add"] as const).map((change) => nodes.filter((it) => it.change === change));
  if (removed.length === 0 || added.length === 0) return nodes;
  const partners =
    removed.length + added.length === 2 ? new Map([[added[0], removed[0]]]) : findPartners(removed, added);
  const paired = new Set(partners.values());
  return nodes.flatMap((node) => {
    const partner = partners.get(node);
    return paired.has(node) ? [] : partner ? merge(partner, node) : [node];
  });
}

function findPartners(removed: DiffNode[], added: DiffNode[]): Map<DiffNode, DiffNode> {
  const partners = new Map<DiffNode, DiffNode>();
  const [olds, news] = [removed, added].map((nodes) => nodes.map((node) => ({ node, facts: factsOf(node) })));
  if (olds.length * news.length > MAX_COMPARISONS) {
    const alike = new Map(olds.map(({ node, facts }) => [[...facts].sort().join("\n"), node]));
    for (const { node, facts } of news) {
      const key = [...facts].sort().join("\n");
      const partner = alike.get(key);
      if (partner && alike.delete(key)) partners.set(node, partner);
    }
    return partners;
  }
  const pairs = olds.flatMap((old) =>
    news.map((planned) => {
      const shared = [...old.facts].filter((fact) => planned.facts.has(fact)).length;
      return { old: old.node, planned: planned.node, share: shared / Math.max(old.facts.size, planned.facts.size, 1) };
    }),
  );
  const taken = new Set<DiffNode>();
  for (const { old, planned, share } of pairs.sort((a, b) => b.share - a.share)) {
    if (share < 0.5 || taken.has(old) || partners.has(planned)) continue;
    taken.add(old);
    partners.set(planned, old);
  }
  return partners;
}

function factsOf(node: DiffNode): Set<string> {
  const facts = (value: Value): string[] => {
    if (isCollection(value)) return value.children.flatMap(facts);
    return isZero(value) || !isKnown(value) ? [] : [`${value.key}=${plainSpelling(value.text)}`];
  };
  return new Set(sidesOf([node], node.change === "add" ? "after" : "before").flatMap(facts));
}

function merge(removed: DiffNode, added: DiffNode): DiffNode[] {
  if (removed.shape !== added.shape) return [removed, added];
  const [before, after] = [sideOf(removed, "before"), sideOf(added, "after")];
  const same = before && after && isKnown(after) && canonical(before) === canonical(after);
  const node: DiffNode = {
    ...added,
    change: same ? "keep" : "update",
    forcesReplacement: removed.forcesReplacement || added.forcesReplacement,
    children:
      added.shape === "map" || added.shape === "block"
        ? mergeMembers(removed, added)
        : [...removed.children, ...added.children],
    lines: [Math.min(removed.lines[0], added.lines[0]), Math.max(removed.lines[1], added.lines[1])],
  };
  if (removed.before) node.before = removed.before;
  printed.set(node, added);
  return [node];
}

function mergeMembers(removed: DiffNode, added: DiffNode): DiffNode[] {
  // Nested blocks may repeat, and are paired when their turn comes.
  const olds = new Map(removed.children.filter(({ shape }) => shape !== "block").map((node) => [node.name, node]));
  const merged = added.children.flatMap((node) => {
    const old = olds.get(node.name);
    return old && olds.delete(node.name) ? merge(old, node) : [node];
  });
  return [...removed.children.filter(({ name, shape }) => shape === "block" || olds.has(name)), ...merged];
}

/** Whether these sibling blocks or objects only change places: removed and added again, or edited into each other. */
export function isPermutation(nodes: readonly DiffNode[]): boolean {
  const moving = nodes.filter(({ change }) => change !== "keep");
  if (moving.length < 2) return false;
  // A hidden value may be the very thing that differs.
  if (moving.some(holdsHidden)) return false;
  const [before, after] = (["before", "after"] as const).map((side) =>
    moving.flatMap((node) => sideOf({ ...node, children: node.children.filter(travels) }, side) ?? []),
  );
  if (before.length !== after.length) return false;
  const list = (children: Value[]): Value => ({ kind: "array", key: "", text: "", children });
  if (listDelta(list(before), list(after)).added.length === 0) return true;
  const members = (values: Value[]): Value =>
    list(values.flatMap(({ children }) => children.map((it) => ({ ...it, kind: "object" as const, children: [it] }))));
  const { added, removed } = listDelta(members(before), members(after));
  return (
    added.length + removed.length === 0 &&
    moving.every(({ change }) => change === "update") &&
    fitTogether(before, after)
  );
}

/** A computed id stays in its position, or turns unknown, when blocks are edited into each other. */
function travels({ name, change, after }: DiffNode): boolean {
  return after?.kind !== "unknown" && !(name === "id" && change === "keep");
}

function holdsHidden({ change, before, after, children, remarks }: DiffNode): boolean {
  const hidden =
    before?.kind === "sensitive" ||
    after?.kind === "sensitive" ||
    remarks?.some(({ text }) => text.includes("sensitive"));
  return change !== "keep" && (hidden || children.some(holdsHidden));
}

/** Each block shows only what changes in its position, so two fit if they agree on what both show. */
function fitTogether(before: Value[], after: Value[]): boolean {
  if (before.length ** 2 > MAX_COMPARISONS) return false;
  const shown = (value: Value): Map<string, string> =>
    new Map(value.children.map((it) => [it.key, canonical(it, true)]));
  const free = after.map(shown);
  return before.map(shown).every((old) => {
    const at = free.findIndex((planned) => {
      const shared = [...old.keys()].filter((key) => planned.has(key));
      return shared.length > 0 && shared.every((key) => planned.get(key) === old.get(key));
    });
    return at >= 0 && free.splice(at, 1).length > 0;
  });
}
