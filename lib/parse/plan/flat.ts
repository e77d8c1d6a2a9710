// Terraform 0.11 and the first plugin SDK print attributes as flat paths: `ranges.1080289494: "a" => ""`.
import { LIMITS } from "../../base/limits";
import type { Place } from "../../source/source";
import { isResourceAddress } from "./address";
import { unquote } from "./diff-line";
import { actionOfSign, resourceChange } from "./header";
import { type Action, type DiffNode, diffNode, type PlanValue, type ResourceChange, SENSITIVE, UNKNOWN } from "./plan";

const HEAD = /^\s*(?:(-\/\+|\+\/-|<=|[-+~])|(CREATE|UPDATE|DESTROY|DESTROY\/CREATE):) +(\S+)((?: +\([a-z ]+\))*)\s*$/;
const VALUE = String.raw`"(?:[^"\\]|\\.)*"|<computed>|<sensitive>`;
const ATTRIBUTE = new RegExp(
  String.raw`^\s*([\w-][^":]*(?::[^\s":]+)*): +(${VALUE})(?: => (${VALUE}))?((?: \([a-z ]+\))*)\s*$`,
);
const TEST_ACTIONS: Record<string, Action> = {
  CREATE: "create",
  UPDATE: "update",
  DESTROY: "delete",
  "DESTROY/CREATE": "replace",
};
/** A list's index is short; a set's element is named by its hash, with "~" if that is not yet known. */
const SET_HASH = /^~?\d{5,}$/;
const INDEX = /^~?\d+$/;

export function readFlatHead(text: string, place: Place): ResourceChange | undefined {
  const [, sign, word, address, notes] = HEAD.exec(text) ?? [];
  if (!address || !isResourceAddress(address)) return undefined;
  const change = resourceChange(address, actionOfSign(sign ?? "") ?? TEST_ACTIONS[word], place);
  if (notes.includes("tainted")) change.reason = "tainted";
  return change.type.includes("_") || change.action === "read" ? change : undefined;
}

export function isFlatAttribute(text: string): boolean {
  return ATTRIBUTE.test(text);
}

/** Builds the same trees as newer plans give. */
export class FlatBuilder {
  private readonly containers = new Map<string, DiffNode>();
  /** Maps that a `%` count announced: their keys may hold dots. */
  private readonly counted = new Set<DiffNode>();

  constructor(private readonly change: ResourceChange) {}

  add(text: string, line: number): boolean {
    const [, path, first, second, notes] = ATTRIBUTE.exec(text) ?? [];
    if (!path) return false;
    const [before, after] = second ? [flatValue(first), flatValue(second)] : [undefined, flatValue(first)];
    const steps = path.split(".");
    const { parent, name } = this.descend(steps, line);
    if (parent && (name === "#" || name === "%")) this.count(parent, name, before, after);
    else (parent?.children ?? this.change.attributes).push(scalar(parent, name, before, after, line));
    const marked = name === "#" || name === "%" ? parent : (parent?.children ?? this.change.attributes).at(-1);
    // The id is marked in every replacement, as its result.
    if (marked && notes.includes("forces new resource") && path !== "id") marked.forcesReplacement = true;
    this.change.place.lines[1] = line;
    return true;
  }

  finish(): void {
    for (const [path, node] of [...this.containers].reverse()) {
      const changes = new Set(node.children.map(({ change }) => change));
      const [only] = changes.size === 1 ? changes : [];
      const hashed = SET_HASH.test(path.slice(path.lastIndexOf(".") + 1));
      if (hashed && !changes.has("update") && changes.has("add") !== changes.has("remove")) {
        node.change = changes.has("add") ? "add" : "remove";
      } else if (node.change === "update" && only === "keep") node.change = "keep";
      else if (node.change === "keep" && only !== "keep" && changes.size > 0) node.change = "update";
    }
  }

  private descend(steps: string[], line: number): { parent: DiffNode | undefined; name: string } {
    let parent: DiffNode | undefined;
    let path = "";
    let depth = 0;
    for (; depth < Math.min(steps.length - 1, LIMITS.nesting) && !(parent && this.counted.has(parent)); depth++) {
      path += `.${steps[depth]}`;
      let node = this.containers.get(path);
      if (!node) {
        const shape = steps[depth + 1] === "#" || INDEX.test(steps[depth + 1]) ? "list" : "map";
        const change = this.change.action === "create" ? "add" : "update";
        node = diffNode(parent?.shape === "list" ? "" : steps[depth], shape, change, line);
        this.containers.set(path, node);
        (parent?.children ?? this.change.attributes).push(node);
      }
      node.lines[1] = line;
      parent = node;
    }
    return { parent, name: steps.slice(depth).join(".") };
  }

  private count(node: DiffNode, mark: string, before: PlanValue | undefined, after: PlanValue | undefined): void {
    if (mark === "%") this.counted.add(node);
    const had = before !== undefined && before.text !== "" && before.text !== "0";
    if (after?.kind === "unknown") node.after = after;
    if (before?.text === after?.text) node.change = "keep";
    else if (!had) node.change = "add";
    else if (after?.text === "0" || after?.text === "") node.change = "remove";
  }
}

function flatValue(text: string): PlanValue {
  if (text === "<computed>" || text === '"<computed>"' || text.startsWith('"${')) return UNKNOWN;
  return text === "<sensitive>" ? SENSITIVE : { kind: "string", text: unquote(text.slice(1, -1)) };
}

/** This format has no null: an empty string stands for a value that is not there. */
function scalar(
  parent: DiffNode | undefined,
  name: string,
  before: PlanValue | undefined,
  after: PlanValue,
  line: number,
): DiffNode {
  const node = diffNode(parent?.shape === "list" ? "" : name, "scalar", "update", line);
  if (before?.kind === "string" && before.text === after.text) return { ...node, change: "keep", before, after };
  if (!before || before.text === "") return { ...node, change: "add", after };
  return after.text === "" ? { ...node, change: "remove", before } : { ...node, before, after };
}
