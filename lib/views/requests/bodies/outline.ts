import type { KeyPath, Tree } from "../../../parse/values/tree";
import { RangeList } from "../../lists/range-list";
import { clip } from "../../text/text";

const KEY_CHARS = 200;
const VALUE_CHARS = 500;

/** One node of a body's tree, as a row. */
export interface OutlineRow {
  /** The node's position in the outline, with nothing folded. */
  node: number;
  depth: number;
  /** A member's name, or an element's index. */
  key: string | number;
  kind: Tree["kind"];
  /** A scalar's text, cut if it is long. */
  text: string;
  children: number;
}

/** A tree laid out in reading order, without its root unless that is all there is. */
export class Outline {
  private readonly trees: Tree[] = [];
  private readonly parents: number[] = [];
  private readonly indices: number[] = [];
  private readonly depths: number[] = [];
  /** The position after each node's last descendant. */
  private readonly ends: number[] = [];

  constructor(private readonly root: Tree) {
    if (root.children.length === 0) this.push(root, -1, 0);
    const open = [{ tree: root, node: -1, next: 0 }];
    for (let top = open.at(-1); top; top = open.at(-1)) {
      const tree = top.tree.children[top.next];
      if (tree) {
        const node = this.push(tree, top.node, top.next++);
        if (tree.children.length > 0) open.push({ tree, node, next: 0 });
      } else {
        if (top.node >= 0) this.ends[top.node] = this.length;
        open.pop();
      }
    }
  }

  get length(): number {
    return this.trees.length;
  }

  row(node: number): OutlineRow {
    const { key, kind, text, children } = this.trees[node];
    const parent = this.trees[this.parents[node]] ?? this.root;
    return {
      node,
      depth: this.depths[node],
      key: parent.kind === "array" && parent.children.length > 0 ? this.indices[node] : clip(key, KEY_CHARS),
      kind,
      text: clip(text, VALUE_CHARS),
      children: children.length,
    };
  }

  text(node: number): string {
    return this.trees[node]?.text ?? "";
  }

  /** -1 at the top. */
  parent(node: number): number {
    return this.parents[node];
  }

  end(node: number): number {
    return this.ends[node];
  }

  /** The node at a path, or the deepest on the way to it: a path may go on into a string that holds JSON. */
  find(path: KeyPath): number | undefined {
    let found: number | undefined;
    for (const step of path) {
      const end = found === undefined ? this.length : this.ends[found];
      let node = found === undefined ? 0 : found + 1;
      while (node < end && step !== (typeof step === "number" ? this.indices[node] : this.trees[node].key)) {
        node = this.ends[node];
      }
      if (node >= end) return found !== undefined && this.trees[found].kind === "string" ? found : undefined;
      found = node;
    }
    return found;
  }

  /** The nodes that show when those at `foldFrom` and deeper start folded, and the `toggled` ones are the other way. */
  shown(foldFrom: number, toggled: ReadonlySet<number>): RangeList {
    const nodes = new RangeList();
    for (let node = 0; node < this.length; ) {
      nodes.add(node);
      node = this.depths[node] >= foldFrom !== toggled.has(node) ? this.ends[node] : node + 1;
    }
    return nodes;
  }

  private push(tree: Tree, parent: number, index: number): number {
    this.parents.push(parent);
    this.indices.push(index);
    this.depths.push(parent < 0 ? 0 : this.depths[parent] + 1);
    this.ends.push(this.length + 1);
    return this.trees.push(tree) - 1;
  }
}
