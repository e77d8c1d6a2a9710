import { oncePer } from "../../../base/once";
import { append } from "../../../model/run/lists";
import { agrees, isDistinctive } from "../../../model/trails/agreement";
import { callsOf } from "../../../model/trails/calls";
import type { FieldChange } from "../../../model/trails/differences";
import type { Episode } from "../../../model/trails/episodes";
import { type Field, flatten } from "../../../model/trails/fields";
import { FIT, nameFit, nameKey, namingOf, unwrapped } from "../../../model/trails/names";
import { bestMatch } from "../../../model/trails/view";
import { type Attribute, attributesOf, editsOf } from "../../../parse/plan/attributes";
import type { Plan } from "../../../parse/plan/plan";
import { isEmpty, isKnown, isZero, scalarsOf, type Value } from "../../../parse/plan/value";
import { likenessOf } from "./false-diffs";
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
const MAX_COMPARED = 200;

/** Whether the plan accounts for a field's change: it names the field, implies it, or has another resource make it. */
export function isPlanned(episode: Episode, change: FieldChange): boolean {
  // With no plan, a value that was sent in another order or spelling than it was read is no change.
  const changed = attributesOf(episode.change)
    .filter((it) => it.changed && !(episode.logged && likenessOf(it, episode.change)))
    .slice(0, MAX_COMPARED);
  return (
    changed.some((it) => isFieldOf(it, change) || followsFrom(it, change) || goesWith(it, change)) ||
    isAnothersChange(episode, change)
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

function isAnothersChange({ plan, change }: Episode, { before, after, names }: FieldChange): boolean {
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
export function untracedEdits(episode: Episode): Attribute[] {
  const { readsBefore, rereads, returns } = callsOf(episode);
  const edits = attributesOf(episode.change).filter((it) => it.changed && it.after?.kind !== "unknown");
  const views = [...readsBefore, ...returns, ...rereads];
  return edits.filter((it) => isApiEdit(it, episode) && isKnown(it.after) && !bestMatch(views, it));
}

export function mayBe(attribute: Attribute, { before, after }: FieldChange): boolean {
  const isSwitch = (value: Value | undefined): boolean => /^(?:true|false)$/.test(value?.text ?? "");
  if (agrees(attribute.before, before) && agrees(attribute.after, after)) return true;
  if (isSwitch(attribute.after) || isSwitch(attribute.before)) return !isEmpty(after) || isZero(attribute.after);
  return isZero(attribute.after) === isZero(after);
}

export function looksDerived({ change }: Episode, { names }: FieldChange): boolean {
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
