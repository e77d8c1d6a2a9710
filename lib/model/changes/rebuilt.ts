// Most people send the `TF_LOG_PATH` file, which holds no plan. What the plan would have shown is rebuilt here from what
// the provider read and sent, and from core's remarks, in the shapes that trails and rules know.
import { oncePer } from "../../base/once";
import { configAddress } from "../../parse/plan/address";
import { resourceChange } from "../../parse/plan/header";
import { type DiffNode, diffNode, holding, type ResourceChange } from "../../parse/plan/plan";
import { diffMembers } from "../../parse/plan/show-json";
import { isCollection, isEmpty, type Value } from "../../parse/plan/value";
import type { KeyPath, Tree } from "../../parse/values/tree";
import type { LineRange } from "../../source/source";
import { snakeCase } from "../../text/words";
import type { Picture, Run, Step } from "../run/picture";
import { isDistinctive } from "../trails/agreement";
import { asAttribute, membersOf } from "../trails/api-fields";
import { type Calls, callsOf } from "../trails/change-calls";
import type { Field } from "../trails/fields";
import { type ChangeHistory, historiesOf, stepsOf } from "../trails/histories";
import { FIT } from "../trails/names";
import { bestMatch, type ObjectView } from "../trails/object-view";
import { type LoggedChange, loggedChangesOf } from "./logged-changes";
import type { NewValue } from "./new-values";

const PAST: Record<LoggedChange["action"], string> = {
  create: "created",
  update: "updated in-place",
  replace: "replaced",
  delete: "destroyed",
};
/** Fields of a form that say which call it is, or keep it from being made twice. */
const PROTOCOL_FIELD = /^(?:action|command|version|response|signature\w*|api_?key|(?:client|idempotency)\w*token)$/i;

const histories = new WeakMap<LoggedChange, ChangeHistory>();

/** The logged changes that no plan in the input shows. */
export const unplannedChangesOf = oncePer((picture: Picture): readonly LoggedChange[] => {
  const planned = new Set<string>();
  for (const { change, run, write, laterRuns } of historiesOf(picture)) {
    const saved = run.command !== "apply" && laterRuns[0]?.plans.length === 0 ? laterRuns[0] : undefined;
    for (const index of [run.index, write?.run ?? saved?.index]) planned.add(`${index} ${change.address}`);
  }
  for (const { plans, index } of picture.runs) {
    for (const { address } of plans.flatMap((plan) => plan.drift)) planned.add(`${index} ${address}`);
  }
  return loggedChangesOf(picture).filter(({ run, address }) => !planned.has(`${run} ${address}`));
});

/**
 * A logged change as if it had been planned, so that `callsOf` and `attributesOf` work on it. An attribute's old side is
 * what was read, and its new side what core says was planned, or else what was sent, under the API's name in snake case.
 * Of drift, the sides are the state before and after the refresh. It decodes the resource's bodies.
 */
export function rebuiltHistory(picture: Picture, logged: LoggedChange): ChangeHistory {
  const history = histories.get(logged) ?? rebuild(picture, logged);
  histories.set(logged, history);
  return history;
}

function rebuild(picture: Picture, logged: LoggedChange): ChangeHistory {
  const bare = historyWith(picture, logged, diffOf(logged, undefined));
  if (logged.drift) return bare;
  const id = idNode(callsOf(bare));
  const nodes = diffOf(logged, callsOf(id ? historyWith(picture, logged, [id]) : bare));
  return historyWith(picture, logged, id && !nodes.some(({ name }) => name === "id") ? [id, ...nodes] : nodes);
}

function historyWith(picture: Picture, logged: LoggedChange, attributes: DiffNode[]): ChangeHistory {
  const { address, action, place, drift, outcome } = logged;
  const run = picture.runs[logged.run];
  const steps = stepsOf(run, address);
  const change: ResourceChange = {
    ...resourceChange(address, action, place),
    headline: headlineOf(logged),
    attributes,
  };
  change.detail = "partial";
  const isWrite = ({ kind, place: own }: Step): boolean =>
    (action === "replace" ? kind === "create" : kind === action) && own.lines[0] >= place.lines[0];
  const planLine =
    run.phases.find(({ name }) => name === "apply")?.line ?? (drift ? run.place.lines[1] + 1 : place.lines[0]);
  const neighbours = picture.runs.filter((it) => it.unit === run.unit && (it === run || hasWork(it)));
  const at = neighbours.indexOf(run);
  return {
    change,
    plan: { place, unit: run.unit, changes: drift ? [] : [change], drift: drift ? [change] : [] },
    run,
    span: { from: 0, plan: planLine - 0.5, to: Infinity },
    refresh: steps.find(({ kind }) => kind === "refresh" || kind === "import"),
    write: drift ? undefined : steps.find(isWrite),
    applied: !drift && outcome === "completed",
    earlierRun: neighbours[at - 1],
    laterRuns: neighbours.slice(at + 1, at + 3),
    previous: undefined,
    next: undefined,
    configs: picture.config.filter((it) => it.address === configAddress(address)),
    logged,
  };
}

function hasWork({ steps, exchanges }: Run): boolean {
  return steps.length + exchanges.length > 0;
}

function headlineOf({ action, drift, outcome }: LoggedChange): string {
  if (drift)
    return action === "delete" ? "was not found by the refresh" : "was read with other values than in the state";
  return `${{ completed: "was", failed: "failed to be", unknown: "was being" }[outcome]} ${PAST[action]}`;
}

/** Without `calls`, only what core says. */
function diffOf({ newValues, drift, action, place }: LoggedChange, calls: Calls | undefined): DiffNode[] {
  const [before, after] = [objectAt(place.lines[0]), objectAt(place.lines[0])];
  const reads = action === "create" ? [] : (calls?.readsBefore ?? []);
  const writes =
    action === "delete" ? [] : (calls?.writes.filter(({ exchange }) => exchange.intent !== "delete") ?? []);
  const namedByCore = new Set<Field | undefined>();

  function add(path: KeyPath, old: Value | undefined, now: Value, line: number): void {
    if (old) setAt(before, path, treeOf(old, line));
    setAt(after, path, treeOf(now, line));
  }

  for (const { path, values, place: own } of newValues) {
    if (!values || path.length === 0) continue;
    if (drift) add(path, values.expected, values.actual, own.lines[0]);
    else {
      const names = namesIn(path);
      namedByCore.add(bestMatch(writes, asAttribute(names, values.expected))?.field);
      // Under whatever name the API has it, a rare value that was read before and is saved again is the old one.
      const stayed = isDistinctive(values.actual) && reads.some((view) => view.mentions(values.actual.text));
      const old = fieldIn(reads, names, values.expected) ?? (stayed ? values.actual : undefined);
      add(path, old, values.expected, own.lines[0]);
    }
  }
  for (const view of writes) {
    for (const [names, field] of sentBy(view)) {
      if (namedByCore.has(field) || (isEmpty(field) && action === "create")) continue;
      add(names, fieldIn(reads, names, field), field, view.message.place.lines[0]);
    }
  }
  return diffMembers(before, after, ({ from }): LineRange => [from, from]);
}

export function namesIn(path: NewValue["path"]): string[] {
  return path.filter((step) => typeof step === "string");
}

/** The fields of a request's body, down to scalars and lists. Inner keys keep their case, since they may be a map's. */
function sentBy(view: ObjectView): [names: string[], field: Field][] {
  const within = (field: Field, names: string[]): [string[], Field][] =>
    field.kind === "object" && field.children.length > 0
      ? field.children.flatMap((it) => within(it, [...names, it.key]))
      : [[names, field]];
  const isForm = view.message.body.format === "form";
  return membersOf(view)
    .filter(({ key }) => !(isForm && PROTOCOL_FIELD.test(key)))
    .flatMap((field) => within(field, [snakeCase(field.key)]));
}

function fieldIn(views: readonly ObjectView[], names: readonly string[], like: Value): Field | undefined {
  const match = bestMatch(views, asAttribute(names, like));
  return match && match.fit >= FIT.joined && match.inPlace ? match.field : undefined;
}

/** By its id, the reads of the object are found that nothing else ties to it. */
function idNode({ returns, rereads, writes }: Calls): DiffNode | undefined {
  for (const view of [...returns, ...rereads]) {
    const id = membersOf(view).find((field) => field.key.toLowerCase() === "id" && !isCollection(field) && field.text);
    if (id) return keptId(id.text, view);
  }
  const isReread = (path: string): boolean => path.length > 1 && rereads.some((it) => it.exchange.path === path);
  const update = writes.find(
    ({ exchange: { intent, path } }) => intent !== "create" && (/\d[^/]*$/.test(path) || isReread(path)),
  );
  return update && keptId(update.exchange.path.slice(update.exchange.path.lastIndexOf("/") + 1), update);
}

function keptId(text: string, { message }: ObjectView): DiffNode {
  return holding(diffNode("id", "scalar", "keep", message.place.lines[0]), { kind: "string", text });
}

// The trees that are compared stand nowhere in any text, so their `from` holds the line that tells of each value.

function objectAt(line: number): Tree {
  return { kind: "object", key: "", text: "", from: line, to: line, children: [] };
}

function treeOf({ kind, key, text, children }: Value, line: number): Tree {
  const own = kind === "unknown" || kind === "sensitive" ? "string" : kind;
  return { kind: own, key, text, from: line, to: line, children: children.map((it) => treeOf(it, line)) };
}

/** A list gets only the elements that are named, so each is known by its position as its key. */
function setAt(tree: Tree, [step, ...rest]: KeyPath, value: Tree): void {
  const key = String(step);
  const children = tree.children as Tree[];
  let at = children.findIndex((it) => it.key === key);
  if (at < 0)
    at = children.push({ ...objectAt(value.from), key, kind: typeof rest[0] === "number" ? "array" : "object" }) - 1;
  if (rest.length === 0) children[at] = { ...value, key };
  else setAt(children[at], rest, value);
}
