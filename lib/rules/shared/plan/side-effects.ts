import { append } from "../../../base/lists";
import { oncePer } from "../../../base/once";
import { agrees, isDistinctive } from "../../../model/trails/agreement";
import { callsOf } from "../../../model/trails/change-calls";
import type { FieldChange } from "../../../model/trails/differences";
import { type Field, flatten } from "../../../model/trails/fields";
import type { ChangeHistory } from "../../../model/trails/histories";
import { FIT, nameFit, nameKey, namingOf, unwrapped } from "../../../model/trails/names";
import { bestMatch, type ObjectView } from "../../../model/trails/object-view";
import { type Attribute, attributesOf, editsOf } from "../../../parse/plan/attributes";
import type { Plan } from "../../../parse/plan/plan";
import { isCollection, isEmpty, isKnown, isZero, scalarsOf, type Value } from "../../../parse/plan/value";
import { likenessOf } from "./edits";
import { isApiEdit } from "./misreads";

/** What a change to one kind of attribute brings with it. */
const DERIVED: { from: RegExp; fields: RegExp }[] = [
  {
    from: /size|tier|plan|type|class|sku|flavor|shape|edition|count|cpu|core|memory|capacity|storage|disk|node|replica/,
    fields: /core|\bram|month|hour|rate|quota|limit|max|capacity|bandwidth|transfer|iops|throughput|disk|sku|tier/i,
  },
  { from: /name|title|slug|domain|path|host|parent|owner/, fields: /slug|url|fqdn|path|full_?name|display|handle/i },
  { from: /./, fields: /cpu|memory|price|cost|next|human|effective|computed|summary/i },
];
/** A change to one of these makes the object another kind of thing, with other fields. */
const KIND = /(?:^|[._])(?:role|level|type|mode|kind|protocol|engine|strategy|preset|template)$/;
/** One of these stands for content that the plan does not spell out. */
const DIGEST = /(?:hash|sha\d*|md5|checksum)$/;
const MAX_COMPARED = 200;

/** Whether the plan accounts for a field's change: it names the field, implies it, or has another resource make it. */
export function isPlanned(history: ChangeHistory, change: FieldChange): boolean {
  // With no plan, a value that was sent in another order or spelling than it was read is no change.
  const changed = attributesOf(history.change)
    .filter((it) => it.changed && !(history.logged && likenessOf(it, history.change)))
    .slice(0, MAX_COMPARED);
  return (
    changed.some((it) => isFieldOf(it, change) || followsFrom(it, change) || goesWith(it, change)) ||
    isAnothersChange(history, change)
  );
}

function isFieldOf(attribute: Attribute, { before, after, views, names }: FieldChange): boolean {
  const covers = (field: Field | undefined, matched: Field | undefined): boolean =>
    field !== undefined && matched !== undefined && (encloses(field, matched) || encloses(matched, field));
  if (
    covers(before, views.before.matches(attribute)[0]?.field) ||
    covers(after, views.after.matches(attribute)[0]?.field)
  )
    return true;
  const naming = namingOf(names);
  const paths = [
    attribute.path,
    ...(attribute.within ? [attribute.within.path] : []),
    ...(after?.kind === "array" || before?.kind === "array" ? attribute.path.map((name) => [name]) : []),
  ];
  return paths.some(
    (path) =>
      nameFit(namingOf(path), naming) >= (attribute.after?.kind === "unknown" ? FIT.part : FIT.bare) &&
      sameParent(path, names),
  );
}

/** `backup.enabled` is not `logging.enabled`. */
function sameParent(path: readonly string[], names: readonly string[]): boolean {
  const [own, other] = [path.slice(0, -1), unwrapped(names).slice(0, -1)];
  return own.length === 0 || other.length === 0 || nameFit(namingOf(own), namingOf(other)) !== FIT.none;
}

function encloses(outer: Field, inner: Field): boolean {
  let field: Field | undefined = inner;
  while (field && field !== outer) field = field.parent;
  return field !== undefined;
}

/** The field holds the planned value or held the old one, perhaps as part of a longer text. */
function followsFrom(attribute: Attribute, { before, after }: FieldChange): boolean {
  const holds = (field: Field | undefined, side: Value | undefined): boolean => {
    const texts = scalarsOf(side)
      .filter(isDistinctive)
      .slice(0, 20)
      .map(({ text }) => loose(text));
    return scalarsOf(field)
      .slice(0, MAX_COMPARED)
      .some(({ text }) => texts.some((planned) => planned !== "" && loose(text).includes(planned)));
  };
  return (
    (holds(after, attribute.after) && !holds(before, attribute.after)) ||
    (holds(before, attribute.before) && !holds(after, attribute.before))
  );
}

/** The settings of a feature that is switched off, and a switch that is named like a planned value: `private`. */
function goesWith({ path, before, after }: Attribute, { names }: FieldChange): boolean {
  const field = namingOf(names);
  if (before?.text === "true" && isZero(after))
    return namingOf(path).bare.some((word) => [...field.context, ...field.words].includes(word));
  return [before, after].some(
    (side) => side?.kind === "string" && nameKey(side.text.slice(0, 40)) === field.bare.join(""),
  );
}

function loose(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

function isAnothersChange({ plan, change }: ChangeHistory, { before, after, names }: FieldChange): boolean {
  const index = textsOf(plan);
  const [old, now] = [before, after].map(
    (field) =>
      new Set(
        field
          ? flatten(field)
              .filter(isDistinctive)
              .map(({ text }) => text)
          : [],
      ),
  );
  const moved = [...[...old].filter((text) => !now.has(text)), ...[...now].filter((text) => !old.has(text))];
  const keys = moved.length > 0 ? moved : [`${namingOf(names).keys[0]}=${after?.text ?? ""}`];
  return keys.some((key) => index.get(key)?.some((type) => type !== change.type));
}

/** The types of resource whose change adds or removes each value, or sets each `name=value`. */
const textsOf = oncePer((plan: Plan): Map<string, string[]> => {
  const index = new Map<string, string[]>();
  for (const change of plan.changes) {
    for (const { before, after, path } of attributesOf(change).filter(({ changed }) => changed)) {
      const texts = [...scalarsOf(before), ...scalarsOf(after)].filter(isDistinctive).map(({ text }) => text);
      const setting = `${namingOf(path).keys[0]}=${after?.text ?? ""}`;
      for (const key of [...texts, setting])
        if (!index.get(key)?.includes(change.type)) append(index, key, change.type);
    }
  }
  return index;
});

/** Planned edits that no field of the traffic is known to be: any changed field may be theirs, under another name. */
export function untracedEdits(history: ChangeHistory): Attribute[] {
  const { readsBefore, rereads, returns } = callsOf(history);
  const edits = attributesOf(history.change).filter((it) => it.changed && it.after?.kind !== "unknown");
  const views = [...readsBefore, ...returns, ...rereads];
  return edits.filter((it) => isApiEdit(it, history) && isKnown(it.after) && !bestMatch(views, it));
}

export function mayBe(attribute: Attribute, { before, after }: FieldChange): boolean {
  const isSwitch = (value: Value | undefined): boolean => /^(?:true|false)$/.test(value?.text ?? "");
  if (agrees(attribute.before, before) && agrees(attribute.after, after)) return true;
  if (isSwitch(attribute.after) || isSwitch(attribute.before)) return !isEmpty(after) || isZero(attribute.after);
  return isZero(attribute.after) === isZero(after);
}

export function looksDerived({ change }: ChangeHistory, { names }: FieldChange): boolean {
  const edited = editsOf(change)
    .slice(0, MAX_COMPARED)
    .map(({ name }) => name)
    .join(" ");
  return DERIVED.some(({ from, fields }) => from.test(edited) && fields.test(names.join(" ")));
}

/** A field that a write resets falls back on a switch, a word or a round number. Ids and counters move by themselves. */
export function looksLikeDefault({ before, after }: FieldChange): boolean {
  if (after?.kind !== "number")
    return (
      (/^[A-Za-z_/ -]*$/.test(after?.text ?? "") && !/^[a-f]+$/.test(after?.text ?? "")) ||
      /^\d{1,4}[a-z]?$/.test(after?.text ?? "")
    );
  const step = Number(after.text) - Number(before?.text);
  return after.text.length < 7 && !(step > 0 && step <= 3);
}

/** Whether a field that changed beside the plan may well follow from it, in a way that only the API's manual tells. */
export function mayFollowFromPlan({ change }: ChangeHistory, field: FieldChange): boolean {
  const words = namingOf(field.names).bare;
  const explains = (edit: Attribute): boolean => {
    if (edit.after?.kind === "sensitive" || DIGEST.test(edit.name)) return !/password|token|key$/.test(edit.name);
    if (KIND.test(edit.name) || namingOf(edit.path).bare.some((word) => words.includes(word))) return true;
    const isSwitch = field.before?.kind === "boolean";
    if (isSwitch && edit.within?.node.change === "remove") return true;
    // Two names for one setting move alike.
    return agrees(edit.before, field.before) && agrees(edit.after, field.after) && !isZero(edit.after);
  };
  return editsOf(change).slice(0, MAX_COMPARED).some(explains);
}

/** Whether the writes can have reset a field by leaving it out: only by replacing the object, or the part around it. */
export function canReset(writes: readonly ObjectView[], { names, before }: FieldChange): boolean {
  const parent = names.at(-2);
  const replaces = ({ exchange, fields }: ObjectView): boolean =>
    (exchange.method !== "PATCH" && !exchange.operation) ||
    fields.some(({ key, kind }) => key === parent && kind === "object");
  // No server fills a list by itself and then empties it.
  return writes.some(replaces) || (before !== undefined && isCollection(before));
}
