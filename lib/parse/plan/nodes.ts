import type { DiffNode, ResourceChange } from "./plan";

/** A node with the way to it. */
export interface Located {
  node: DiffNode;
  /** Names from the resource down, without list positions: `["rule", "cidr_list"]`. */
  path: readonly string[];
  parent: Located | undefined;
}

/** Every node, parents first. `enter` says whether to look inside one. */
function locateNodes(change: ResourceChange, enter: (node: DiffNode) => boolean = () => true): Located[] {
  const found: Located[] = [];
  const visit = (nodes: readonly DiffNode[], parent: Located | undefined): void => {
    for (const node of nodes) {
      const above = parent?.path ?? [];
      const located = { node, path: node.name === "" ? above : [...above, node.name], parent };
      found.push(located);
      if (node.children.length > 0 && enter(node)) visit(node.children, located);
    }
  };
  visit(change.attributes, undefined);
  return found;
}

/** The outermost nodes that are marked `# forces replacement`. */
export function forcingNodes(change: ResourceChange): Located[] {
  return locateNodes(change, (node) => !node.forcesReplacement).filter(({ node }) => node.forcesReplacement);
}

/** The name by which findings, trails and printed lines refer to an attribute. */
export function attributeName(path: readonly string[]): string {
  return path.join(".");
}
