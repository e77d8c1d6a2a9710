import { groupBy } from "../../../base/group";
import type { Run } from "../../../model/run/picture";
import type { Exchange } from "../../../parse/http/exchange";
import { child, descend, type KeyPath, type Tree } from "../../../parse/values/tree";
import { type Located, leavesOf } from "../../../parse/values/tree-search";
import { endLine, ownerOf, startLine, succeeded, trafficOf } from "./calls";

/** Two callers read one object and then wrote it, and the later write lacks what the earlier added. */
export interface LostUpdate {
  staleRead: Exchange;
  earlier: Exchange;
  later: Exchange;
  value: string;
  field: KeyPath;
}

const CALLS_TRIED = 40;

export function* lostUpdates(run: Run): Generator<LostUpdate> {
  for (const calls of groupBy(trafficOf(run), objectOf).values()) {
    let previous = -1;
    for (const [index, later] of calls.entries()) {
      if (later.intent === "read") continue;
      const before = calls.slice(Math.max(index - CALLS_TRIED, 0), index);
      const lost = previous >= 0 && lostBetween(calls[previous], later, before);
      if (lost && !survives(lost, calls.slice(index + 1, index + CALLS_TRIED))) yield lost;
      previous = index;
    }
  }
}

/** The later write only added to the object, if the read after it still has the value. */
function survives({ value, later }: LostUpdate, following: Exchange[]): boolean {
  const read = following.find((call) => call.intent === "read" && startLine(call) > endLine(later));
  const tree = later.method === "PUT" ? undefined : read?.response?.body.tree;
  return tree !== undefined && textsOf(tree).has(value);
}

/** `things/1:getPolicy` and `things/1:setPolicy` are one object. */
function objectOf(call: Exchange): string | undefined {
  if (!succeeded(call) || call.intent === "delete" || call.path.length < 2) return undefined;
  return call.operation ? undefined : call.host + call.path.replace(/:[gs]et(?=[A-Z])/, ":");
}

function lostBetween(earlier: Exchange, later: Exchange, before: Exchange[]): LostUpdate | undefined {
  const owner = ownerOf(later);
  if (owner !== undefined && owner === ownerOf(earlier)) return undefined;
  const reads = before.filter((call) => call.intent === "read");
  const staleRead =
    reads.findLast((call) => owner !== undefined && ownerOf(call) === owner) ?? unownedRead(reads, earlier);
  if (!staleRead || startLine(staleRead) > endLine(earlier)) return undefined;
  // A new object, or a list of operations, is not built from what was read and replaces nothing.
  if (later.method !== "PUT" && (later.status === 201 || !sharesFields(staleRead, later))) return undefined;
  const [read, first, second] = [staleRead.response?.body, earlier.request.body, later.request.body];
  if (!read?.tree || !first.tree || !second.tree || read.state !== "whole" || second.state !== "whole")
    return undefined;
  const lost = lostLeaf(read.tree, first.tree, second.tree, later.method === "PUT");
  return lost && { staleRead, earlier, later, value: lost.node.text, field: lost.path };
}

/** An element that the first write added to a list which the second sends without it, or a field that the second sets back. */
function lostLeaf(read: Tree, first: Tree, second: Tree, replacesAll: boolean): Located | undefined {
  const [known, kept] = [textsOf(read), textsOf(second)];
  return leavesOf(first).find(({ node, path }) => {
    const inList = path.findIndex((step) => typeof step === "number");
    if (inList >= 0) return descend(second, path.slice(0, inList)) && !known.has(node.text) && !kept.has(node.text);
    const [old, last] = [descend(read, path), descend(second, path)];
    if (old) return old.text !== node.text && old.text === last?.text;
    // A new entry of a map that was read, and that the second write sends whole.
    const map = path.slice(0, -1);
    return replacesAll && !last && map.length > 0 && descend(read, map) && descend(second, map);
  });
}

/** Two reads and then two writes, with no read between the writes. */
function unownedRead(reads: Exchange[], earlier: Exchange): Exchange | undefined {
  const last = reads.at(-1);
  const isFree =
    last && reads.length >= 2 && (!ownerOf(last) || !ownerOf(earlier) || ownerOf(last) !== ownerOf(earlier));
  return isFree ? last : undefined;
}

function sharesFields(read: Exchange, write: Exchange): boolean {
  return (
    write.request.body.tree?.children.some(({ key }) => key !== "" && child(read.response?.body.tree, key)) ?? false
  );
}

function textsOf(tree: Tree): Set<string> {
  return new Set(leavesOf(tree).map(({ node }) => node.text));
}
