import { groupBy } from "../../../base/group";
import { oncePer } from "../../../base/once";
import type { Picture } from "../../../model/run/picture";
import { type Episode, episodeOf, episodesOf } from "../../../model/trails/episodes";
import { type Attribute, attributesOf, editsOf } from "../../../parse/plan/attributes";
import { type Likeness, likeness } from "../../../parse/plan/likeness";
import type { DiffNode, ResourceChange } from "../../../parse/plan/plan";
import { canonical, isEmpty, isNull, isZero, sideOf } from "../../../parse/plan/value";
import type { LineRange } from "../../../source/source";
import { formatCount } from "../../../text/format";
import type { Evidence } from "../../rule";
import { maskedRead } from "./masks";
import { inPlan } from "./wording";

/** Whether a changed attribute really changes. `unknown`: the plan does not know its new value. */
export interface Verdict {
  attribute: string;
  lines: LineRange;
  verdict: "real" | "unknown" | Likeness["kind"];
}

export interface FalseDiff {
  episode: Episode;
  attribute: Attribute;
  like: Likeness;
}

const ORDER_MATTERS =
  /(?:^|[._])(?:rules?|routes?|steps?|stages?|args|arguments|commands?|entry_?point|ordered\w*|\w*order|priorit\w+|pipeline|layers?|chain|sequence|fallbacks?|tasks?|columns?|name_?servers|dns_servers|policies|boot|preferences?|ciphers?|cipher_suites|search)$/i;

const RANKS = /weight|priority|percent|primary|default|active|enabled/;

const known = new WeakMap<Attribute, Likeness | undefined>();

/** Updates and replacements: the changes that have an old side and a new one. */
export const revisionsOf = oncePer((picture: Picture): readonly Episode[] =>
  episodesOf(picture).filter(({ change }) => change.action === "update" || change.action === "replace"),
);

/** A verdict on each changed attribute, by which a view tells false diffs from real ones. */
export function verdictsOf(picture: Picture, change: ResourceChange): Verdict[] {
  const episode = episodeOf(picture, change);
  const revised = change.action === "update" || change.action === "replace";
  const verdictOn = (attribute: Attribute): Verdict["verdict"] => {
    if (attribute.after?.kind === "unknown") return "unknown";
    if (episode && revised && maskedRead(episode, attribute)) return "masked";
    return (revised && likenessOf(attribute, change)?.kind) || "real";
  };
  const changed = attributesOf(change).filter(({ changed }) => changed);
  return changed.map((attribute) => ({
    attribute: attribute.name,
    lines: attribute.lines,
    verdict: verdictOn(attribute),
  }));
}

/** Those of one kind. What two plans in a row both show is given once, from the later. */
export function* falseDiffs(picture: Picture, kind: Likeness["kind"]): Generator<FalseDiff> {
  for (const episode of revisionsOf(picture)) {
    for (const attribute of latestEdits(episode)) {
      const like = likenessOf(attribute, episode.change);
      if (like?.kind === kind) yield { episode, attribute, like };
    }
  }
}

export function latestEdits(episode: Episode): Attribute[] {
  return editsOf(episode.change).filter((attribute) => !sameEditIn(episode.next, attribute));
}

export function likenessOf(attribute: Attribute, change: ResourceChange): Likeness | undefined {
  if (!known.has(attribute)) known.set(attribute, judge(attribute, change));
  return known.get(attribute);
}

function judge(attribute: Attribute, change: ResourceChange): Likeness | undefined {
  const { before, after, name, node, within, changed } = attribute;
  if (!changed) return undefined;
  const like = (kind: Likeness["kind"], how: string): Likeness => ({ kind, how, before, after });
  if (node.reformatted) return like("cosmetic", "JSON formatting or key order");
  if (node.quoted && isNull(before) !== isNull(after) && hasTwinKey(attribute))
    return like("cosmetic", "the letter case of a key");
  const isZeroAgainstNull = isZero(before) && isZero(after) && isNull(before) !== isNull(after);
  if (!isZeroAgainstNull)
    return likeness(before, after, name) ?? (isShuffle(attribute) ? like("order", "order") : undefined);

  // `+ block {}`, a map's new key and `false` can each mean something, so they count only when nothing else does.
  if (within && !holdsOnlyZeros(within.node)) return undefined;
  const plain = isEmpty(before) && isEmpty(after) && !within && node.shape !== "block" && !node.quoted;
  return plain || isSole(attribute, change) ? like("empty", "the kind of nothing") : undefined;
}

const entriesByKey = oncePer((siblings: readonly Attribute[]) => groupBy(siblings, ({ name }) => name.toLowerCase()));

/** A map's entry that goes, and comes back under the same key in another case. */
function hasTwinKey({ siblings, name, before, after }: Attribute): boolean {
  const isTwin = (other: Attribute): boolean =>
    other.name !== name &&
    isNull(other.before) !== isNull(before) &&
    (isNull(before) ? other.before?.text === after?.text : other.after?.text === before?.text);
  return entriesByKey(siblings).get(name.toLowerCase())?.some(isTwin) ?? false;
}

const holdsOnlyZeros = oncePer((node: DiffNode): boolean =>
  isZero(sideOf(node, node.change === "add" ? "after" : "before")),
);

/** Blocks that `attributesOf` found to change places, though their sides may differ in what the plan hides. */
function isShuffle({ before, after }: Attribute): boolean {
  return [before, after].every((side) => side?.kind === "array" && side.children[0]?.kind === "object");
}

function isSole(attribute: Attribute, change: ResourceChange): boolean {
  const edits = editsOf(change);
  return [edits[0], edits.at(-1)].every(
    (it) => it === attribute || (it?.within !== undefined && it.within === attribute.within),
  );
}

/** Rules, routes and arguments are tried in turn, and blocks that swap nothing but a weight stay where they are. */
export function orderMatters({ name, before }: Attribute): boolean {
  const members = before?.children[0]?.children ?? [];
  return ORDER_MATTERS.test(name) || (members.length > 0 && members.every(({ key }) => RANKS.test(key)));
}

const editsBySignature = oncePer(
  (change: ResourceChange) => new Map(editsOf(change).map((it) => [signatureOf(it), it])),
);

/** The edit of that episode with the same name, old value and new value. */
export function sameEditIn(episode: Episode | undefined, attribute: Attribute): Attribute | undefined {
  return episode && editsBySignature(episode.change).get(signatureOf(attribute));
}

function signatureOf({ name, before, after }: Attribute): string {
  return [name, before && canonical(before), after && canonical(after)].join("\n");
}

/** The lines of the diff, in this plan and in the one before. */
export function diffEvidence(episode: Episode, attribute: Attribute, label: string): Evidence[] {
  const earlier = sameEditIn(episode.previous, attribute);
  const before = earlier && episode.previous ? [inPlan(episode.previous, earlier, "the same in the plan before")] : [];
  return [inPlan(episode, attribute, label), ...before];
}

export const isAllFalse = oncePer((change: ResourceChange): boolean =>
  editsOf(change).every((it) => likenessOf(it, change)),
);

/** Sentences on how much of the plan such a diff accounts for. */
export function extentOf({ change, plan, run }: Episode): string {
  const isAll = change.detail === "whole" && isAllFalse(change);
  const counted = plan.totals?.change ?? 0;
  const excerpt =
    counted > plan.changes.length && !run.sliced
      ? ` The plan counts ${formatCount(counted)} to change, of which the input shows ${plan.changes.length}.`
      : "";
  return `${isAll ? " Nothing in this resource really changes." : ""}${excerpt}`;
}
