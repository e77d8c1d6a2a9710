import type { KeyPath, Tree } from "../../decode/tree";
import { groupBy } from "../../group";
import type { Exchange } from "../../http/exchange";
import type { Run } from "../../run/picture";
import { endLine, ownerOf, startLine, succeeded, trafficOf } from "./calls";
import { leavesOf } from "./trees";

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
      if (lost) yield lost;
      previous = index;
    }
  }
}

/** `things/1:getPolicy` and `things/1:setPolicy` are one object. */
function objectOf(call: Exchange): string | undefined {
  if (!succeeded(call) || call.intent === "delete" || call.path.length < 2) return undefined;
  const replaces = call.method === "PUT" || call.method === "PATCH" || /:set[A-Z]/.test(call.path);
  return replaces || call.intent === "read" ? call.host + call.path.replace(/:[gs]et(?=[A-Z])/, ":") : undefined;
}

function lostBetween(earlier: Exchange, later: Exchange, before: Exchange[]): LostUpdate | undefined {
  const owner = ownerOf(later);
  if (owner !== undefined && owner === ownerOf(earlier)) return undefined;
  const reads = before.filter((call) => call.intent === "read");
  const staleRead =
    reads.findLast((call) => owner !== undefined && ownerOf(call) === owner) ?? unownedRead(reads, earlier);
  if (!staleRead || startLine(staleRead) > endLine(earlier)) return undefined;
  const [read, first, second] = [staleRead.response?.body, earlier.request.body, later.request.body];
  if (!read?.tree || !first.tree || !second.tree || read.state !== "whole" || second.state !== "whole")
    return undefined;
  const [known, kept] = [textsOf(read.tree), textsOf(second.tree)];
  const keptLists = new Set(leavesOf(second.tree).map(({ path }) => listOf(path)));
  const lost = leavesOf(first.tree).find(
    ({ node, path }) =>
      listOf(path) !== undefined && keptLists.has(listOf(path)) && !known.has(node.text) && !kept.has(node.text),
  );
  return lost && { staleRead, earlier, later, value: lost.node.text, field: lost.path };
}

/** Two reads and then two writes, with no read between the writes. */
function unownedRead(reads: Exchange[], earlier: Exchange): Exchange | undefined {
  const last = reads.at(-1);
  const isFree =
    last && reads.length >= 2 && (!ownerOf(last) || !ownerOf(earlier) || ownerOf(last) !== ownerOf(earlier));
  return isFree ? last : undefined;
}

function textsOf(tree: Tree): Set<string> {
  return new Set(leavesOf(tree).map(({ node }) => node.text));
}

/** The outermost list that the path leads through. */
function listOf(path: KeyPath): string | undefined {
  const at = path.findIndex((step) => typeof step === "number");
  return at < 0 ? undefined : path.slice(0, at).join(".");
}
