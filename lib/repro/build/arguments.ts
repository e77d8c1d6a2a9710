// A block's arguments as literals: which are set comes from the configuration, and their values from the plan.
import { isMarked } from "../changes";
import {
  at,
  entriesOf,
  type Fields,
  fieldsOf,
  isEmpty,
  isFields,
  isSame,
  itemsOf,
  leavesOf,
  type Value,
} from "../value";
import type { Evaluate, Instance } from "./saved-plan";

export interface Literals {
  arguments: Fields;
  /** For `ignore_changes`. The plan does not show the reporter's own, only that these stayed as they were. */
  ignored: string[];
  /** Arguments that depend on what is known only after an apply, which no literal can stand for. */
  unknown: string[];
}

/** One block's values in the plan. */
interface Sides {
  before: Value | undefined;
  after: Value | undefined;
  sensitive: Value | undefined;
}

export function literalsOf({ expressions = {}, evaluate, change, refreshed, mode }: Instance): Literals {
  const {
    before,
    after,
    after_sensitive: sensitive,
    after_unknown,
  } = change ?? { before: refreshed, after: refreshed };
  const literals = blockOf(expressions, { before, after, sensitive }, evaluate);
  const ignored: string[] = [];
  const unknown: string[] = [];
  const stays = (name: string): boolean => isFields(before) && isSame(before[name], at(after, name));

  for (const [name, expression] of entriesOf(expressions)) {
    if (at(after_unknown, name) === true || (isMarked(at(after_unknown, name)) && isExpression(expression))) {
      if (refersToObjects(expression)) unknown.push(name);
    } else if (change && stays(name) && at(expression, "constant_value") !== undefined) {
      if (!hasSameLeaves(literals[name], at(after, name))) ignored.push(name);
    }
  }
  for (const [name, value] of unlistedBlocks(expressions, after)) {
    if (stays(name)) {
      delete literals[name];
      ignored.push(name);
    } else literals[name] = value;
  }
  return { arguments: literals, ignored: mode === "data" ? [] : ignored, unknown };
}

/** A provider's block has no planned values. Gives the names that could not be worked out, too. */
export function settingsOf(expressions: Fields, evaluate: Evaluate): { settings: Fields; unresolved: string[] } {
  const settings = blockOf(expressions, { before: undefined, after: undefined, sensitive: undefined }, evaluate);
  const isUnresolved = (expression: Value): boolean =>
    isExpression(expression)
      ? evaluate(expression) === undefined
      : [...itemsOf(expression), expression].some((block) => entriesOf(block).some(([, inner]) => isUnresolved(inner)));
  return { settings, unresolved: entriesOf(expressions).flatMap(([name, it]) => (isUnresolved(it) ? [name] : [])) };
}

function blockOf(expressions: Value, sides: Sides, evaluate: Evaluate): Fields {
  const literals = entriesOf(expressions).map(([name, expression]): [string, Value | undefined] => {
    const inner = {
      before: at(sides.before, name),
      after: at(sides.after, name),
      sensitive: at(sides.sensitive, name),
    };
    if (Array.isArray(expression)) return [name, blocksOf(expression, inner, evaluate)];
    return [
      name,
      isExpression(expression) ? argumentOf(expression, inner, evaluate) : blockOf(expression, inner, evaluate),
    ];
  });
  return Object.fromEntries(
    [...unlistedBlocks(expressions, sides.after), ...literals].filter(([, it]) => it !== undefined && it !== null),
  );
}

function argumentOf(expression: Value, { before, after, sensitive }: Sides, evaluate: Evaluate): Value | undefined {
  const constant = at(expression, "constant_value");
  // Only the planned value carries the mark by which the redactor knows a secret.
  if (constant !== undefined && sensitive !== true) return constant;
  if (after === undefined) return before ?? (sensitive === true ? undefined : evaluate(expression));
  // A state has "" or [] for what was never set, and as an argument that may be refused.
  return isEmpty(after) && isSame(before, after) ? undefined : after;
}

/** A set of blocks is planned in another order than it is written, so each is paired by its constants. */
function blocksOf(blocks: readonly Value[], { before, after, sensitive }: Sides, evaluate: Evaluate): Value[] {
  const planned = itemsOf(after);
  const free = new Set(planned.keys());
  const written = blocks.map((block) => {
    const likeness = (index: number): number =>
      entriesOf(block).filter(
        ([name, it]) =>
          at(it, "constant_value") !== undefined && hasSameLeaves(at(it, "constant_value"), at(planned[index], name)),
      ).length;
    const [index = -1] = [...free].sort((a, b) => likeness(b) - likeness(a));
    free.delete(index);
    const marks = sensitive === true ? undefined : itemsOf(sensitive)[index];
    return blockOf(block, { before: itemsOf(before)[index], after: planned[index], sensitive: marks }, evaluate);
  });
  return [...written, ...Array.from(free, (index) => withoutEmpties(planned[index]))];
}

/** The plan's configuration leaves out `dynamic` blocks. These lists of objects are either such blocks, or computed. */
function unlistedBlocks(expressions: Value, planned: Value | undefined): [string, Value][] {
  return entriesOf(planned)
    .filter(([name, value]) => at(expressions, name) === undefined && itemsOf(value).some(isFields))
    .map(([name, value]) => [name, withoutEmpties(value)]);
}

function withoutEmpties(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutEmpties);
  if (!isFields(value)) return value;
  return Object.fromEntries(
    entriesOf(value).flatMap(([name, it]) => (isEmpty(it) ? [] : [[name, withoutEmpties(it)]])),
  );
}

/** As opposed to a block, or a list of them. A call of a function on constants shows as `{}`. */
function isExpression(value: Value): boolean {
  return isFields(value) && Object.keys(value).every((key) => key === "constant_value" || key === "references");
}

function refersToObjects(expression: Value): boolean {
  return leavesOf(expression).some(({ keys }) => keys.at(-1) === "references") || isEmpty(fieldsOf(expression));
}

function hasSameLeaves(a: Value | undefined, b: Value | undefined): boolean {
  const spelled = (value: Value | undefined): string =>
    leavesOf(value)
      .map(({ keys, text }) => `${keys.join(".")}=${text}`)
      .sort()
      .join("\n");
  return spelled(a) === spelled(b);
}
