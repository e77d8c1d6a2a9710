import { groupBy } from "../../../base/group";
import { oncePer } from "../../../base/once";
import type { Picture } from "../../../model/run/picture";
import { type ChangeHistory, historiesOf, stepsOf } from "../../../model/trails/histories";
import { type Attribute, editsOf } from "../../../parse/plan/attributes";
import { type Likeness, likeElements, likeness } from "../../../parse/plan/likeness";
import type { DiffNode, ResourceChange } from "../../../parse/plan/plan";
import { canonical, isEmpty, isNull, isZero, sideOf } from "../../../parse/plan/value";
import type { Citation } from "../../rule";
import { inPlan } from "../evidence";
import { maskedRead } from "./masked-reads";

export interface FalseDiff {
  history: ChangeHistory;
  attribute: Attribute;
  like: Omit<Likeness, "kind"> & { kind: Likeness["kind"] | "sensitivity" };
  /** The read that gave a mask or a hash for a value that the plan hides. */
  read?: ReturnType<typeof maskedRead>;
  /** It is so for one element of a list that has real changes as well. */
  partly?: true;
}

const ORDER_MATTERS =
  /(?:^|[._])(?:rules?|routes?|steps?|stages?|args|arguments|commands?|entry_?point|ordered\w*|\w*order|priorit\w+|pipeline|layers?|chain|sequence|fallbacks?|tasks?|columns?|name_?servers|dns_servers|policies|boot|preferences?|ciphers?|cipher_suites|search)$/i;

const RANKS = /weight|priority|percent|primary|default|active|enabled/;

const known = new WeakMap<Attribute, Likeness | undefined>();

/** Updates and replacements: the changes that have an old side and a new one. */
export const updatesAndReplacements = oncePer((picture: Picture): readonly ChangeHistory[] =>
  historiesOf(picture).filter(({ change }) => change.action === "update" || change.action === "replace"),
);

/** What two plans in a row both show is given once, from the later. */
export const falseDiffsIn = oncePer((history: ChangeHistory) =>
  latestEdits(history).flatMap((it) => falseDiffOf(history, it) ?? []),
);

export function falseDiffOf(history: ChangeHistory, attribute: Attribute): FalseDiff | undefined {
  const { before, after, name, node } = attribute;
  const found = (like: FalseDiff["like"]): FalseDiff => ({ history, attribute, like });
  if (onlyMarked(history.change).has(node.lines[0]))
    return found({ kind: "sensitivity", how: "sensitivity", before, after });
  const whole = likenessOf(attribute, history.change);
  if (whole) return found(whole);
  const read = maskedRead(history, attribute);
  if (read) return { ...found({ kind: "masked", how: "a mask in place of the secret", before, after }), read };
  const [element] = before?.kind === "array" && after?.kind === "array" ? likeElements(before, after, name).pairs : [];
  return element?.kind === "cosmetic" ? { ...found(element), partly: true } : undefined;
}

/** The lines of the attributes above which Terraform remarks that only their sensitivity changes. */
const onlyMarked = oncePer((change: ResourceChange): Set<number> => {
  const linesIn = (nodes: DiffNode[], remarks: DiffNode["remarks"] = []): number[] => [
    ...remarks.flatMap(({ text, position }) => (/value is unchanged/.test(text) && nodes[position]?.lines[0]) || []),
    ...nodes.flatMap((node) => linesIn(node.children, node.remarks)),
  ];
  return new Set(linesIn(change.attributes, change.remarks));
});

export function latestEdits(history: ChangeHistory): Attribute[] {
  return editsOf(history.change).filter((attribute) => !sameEditIn(history.next, attribute));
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
export function orderMayMatter(history: ChangeHistory, attribute: Attribute): boolean {
  const { name, before } = attribute;
  const members = before?.children[0]?.children ?? [];
  const isRanked = members.length > 0 && members.every(({ key }) => RANKS.test(key));
  return (ORDER_MATTERS.test(name) || isRanked) && !cameBack(history, attribute);
}

const editsBySignature = oncePer(
  (change: ResourceChange) => new Map(editsOf(change).map((it) => [signatureOf(it), it])),
);

/** The edit of that change with the same name, old value and new value. */
export function sameEditIn(history: ChangeHistory | undefined, attribute: Attribute): Attribute | undefined {
  return history && editsBySignature(history.change).get(signatureOf(attribute));
}

function signatureOf({ name, before, after }: Attribute): string {
  return [name, before && canonical(before), after && canonical(after)].join("\n");
}

/** The lines of the diff, in this plan and in the one before. */
export function diffEvidence(history: ChangeHistory, attribute: Attribute, label: string): Citation[] {
  const earlier = sameEditIn(history.previous, attribute);
  const before = earlier && history.previous ? [inPlan(history.previous, earlier, "the same in the plan before")] : [];
  return [inPlan(history, attribute, label), ...before];
}

/** The change to the same object that was applied just before this plan. */
export function appliedBefore(history: ChangeHistory): ChangeHistory | undefined {
  const { previous, run, refresh, change } = history;
  if (!previous?.applied) return undefined;
  // A run that starts no later than the last is the same one, given twice.
  const repeated = previous.run !== run && (run.startTime ?? Infinity) <= (previous.run.startTime ?? 0);
  const [idThen, idNow] = [previous.write?.id, refresh?.id];
  const another = change.action === "update" && idThen !== undefined && idNow !== undefined && idThen !== idNow;
  return repeated || another ? undefined : previous;
}

/** Whether this very edit was applied, and is planned again. */
export function cameBack(history: ChangeHistory, attribute: Attribute): boolean {
  return history.plan.afterApply === true || sameEditIn(appliedBefore(history), attribute) !== undefined;
}

export function isImported({ change, run, earlierRun }: ChangeHistory): boolean {
  const steps = [run, earlierRun].flatMap((it) => (it ? stepsOf(it, change.address) : []));
  return change.importId !== undefined || steps.some(({ kind }) => kind === "import");
}
