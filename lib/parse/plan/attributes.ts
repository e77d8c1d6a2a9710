import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import type { LineRange } from "../../source/source";
import { attributeName } from "./nodes";
import { isPermutation, pairElements } from "./pairing";
import type { DiffNode, ResourceChange } from "./plan";
import { sideOf, sidesOf, type Value } from "./value";

/**
 * The unit that rules and trails look at: a scalar, a list of scalars, or blocks that only change places.
 * A set's element that is printed as one removed and one added is taken as one that is edited.
 */
export interface Attribute {
  path: readonly string[];
  /** The path with dots. */
  name: string;
  before: Value | undefined;
  after: Value | undefined;
  changed: boolean;
  /** It, or something around it, is marked `# forces replacement`. */
  forces: boolean;
  node: DiffNode;
  lines: LineRange;
  /** The attributes of the same block or object, this one among them. */
  siblings: readonly Attribute[];
  /** It lies in a block or a list's element, of which there may be several. */
  inElement: boolean;
  /** The outermost block or object around it that is added or removed as a whole. */
  within: { path: readonly string[]; node: DiffNode } | undefined;
}

type Context = Pick<Attribute, "path" | "forces" | "inElement" | "within"> & { siblings: Attribute[] };

export const attributesOf = oncePer((change: ResourceChange): readonly Attribute[] => {
  const attributes: Attribute[] = [];
  collectMembers(
    change.attributes,
    { path: [], forces: false, inElement: false, within: undefined, siblings: [] },
    attributes,
  );
  return attributes;
});

/** Those that change to a value that the plan knows, though it may hide it. */
export const editsOf = oncePer((change: ResourceChange): readonly Attribute[] =>
  attributesOf(change).filter(({ changed, after }) => changed && after?.kind !== "unknown"),
);

function collectMembers(nodes: readonly DiffNode[], context: Context, found: Attribute[]): void {
  const repeats = ({ shape, name }: DiffNode): boolean => shape === "block" || name === "";
  const blocks = nodes.some(repeats) ? groupBy(nodes.filter(repeats), ({ name }) => name) : undefined;
  const { path, forces, inElement, within, siblings } = context;
  for (const node of nodes) {
    const inner = { path: node.name === "" ? path : path.concat(node.name), forces, inElement, within, siblings };
    const group = repeats(node) ? blocks?.get(node.name) : undefined;
    if (!group) collect(node, inner, found);
    else if (group[0] === node) collectElements(group, undefined, inner, found);
  }
}

function collect(node: DiffNode, outer: Context, found: Attribute[]): void {
  const context = node.forcesReplacement ? { ...outer, forces: true } : outer;
  if (node.children.length === 0 || node.before || node.after || node.becomes || node.reformatted) {
    add(node, sideOf(node, "before"), sideOf(node, "after"), context, found);
    return;
  }
  const whole = node.change === "add" || node.change === "remove";
  const inner = { ...context, within: context.within ?? (whole ? { path: context.path, node } : undefined) };
  if (node.shape === "list") collectElements(node.children, node, holdsScalars(node.children) ? context : inner, found);
  else if (node.shape === "json") for (const value of pairElements(node.children)) collect(value, inner, found);
  else collectMembers(node.children, { ...inner, siblings: [] }, found);
}

function collectElements(nodes: DiffNode[], list: DiffNode | undefined, context: Context, found: Attribute[]): void {
  if (holdsScalars(nodes) || isPermutation(nodes)) {
    const node = list ?? nodes.find(({ change }) => change !== "keep") ?? nodes[0];
    const [before, after] = (["before", "after"] as const).map((side): Value | undefined =>
      list ? sideOf(list, side) : { kind: "array", key: node.name, text: "", children: sidesOf(nodes, side) },
    );
    const attribute = add(node, before, after, context, found);
    attribute.forces ||= nodes.some(holdsForcing);
    if (!list) attribute.lines = [nodes[0].lines[0], nodes[nodes.length - 1].lines[1]];
  } else {
    for (const node of pairElements(nodes)) collect(node, { ...context, inElement: true }, found);
  }
}

function add(
  node: DiffNode,
  before: Value | undefined,
  after: Value | undefined,
  { path, forces, inElement, within, siblings }: Context,
  found: Attribute[],
): Attribute {
  const changed = node.change !== "keep" || node.reformatted === true;
  const { lines } = node;
  const attribute = {
    path,
    name: attributeName(path),
    before,
    after,
    changed,
    forces,
    node,
    lines,
    siblings,
    inElement,
    within,
  };
  siblings.push(attribute);
  found.push(attribute);
  return attribute;
}

function holdsScalars(nodes: readonly DiffNode[]): boolean {
  return nodes.every(({ shape }) => shape === "scalar" || shape === "heredoc");
}

function holdsForcing(node: DiffNode): boolean {
  return node.forcesReplacement || node.children.some(holdsForcing);
}
