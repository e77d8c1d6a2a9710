import { noteCap } from "../../base/caps";
import { append } from "../../base/lists";
import { oncePer } from "../../base/once";
import type { Exchange, HttpMessage } from "../../parse/http/exchange";
import type { Attribute } from "../../parse/plan/attributes";
import { isCollection, scalarsOf } from "../../parse/plan/value";
import { type Agreement, agreementOf, agrees, base64, isDistinctive } from "./agreement";
import { type Field, fieldsOfBody, fieldsOfQuery, flatten, indexScalars, itemAround } from "./fields";
import { contextFit, FIT, isEnvelope, type Naming, nameFit, namingOf, singularWordsOf } from "./names";

/** A field that may be an attribute's. */
export interface Match {
  field: Field;
  /** One of `FIT`. With `none`, only the value tells. */
  fit: number;
  /** It lies under no name that is foreign to the attribute. */
  inPlace: boolean;
  agreement: Agreement | undefined;
}

interface Decoded {
  root: Field | undefined;
  scalars?: Map<string, Field[]>;
}

interface Prepared {
  named: { field: Field; naming: Naming }[];
  /** Positions in `named`. */
  byWord: Map<string, number[]>;
  positions: Map<Field, number>;
  /** The words of keys that hold the whole object, such as `topic` in `{ "topic": { … } }`. */
  wrappers: Set<string>;
}

/** A name that fits more fields than this is in a long list, where siblings are not compared. */
const MAX_RIVALS = 64;
const MAX_NEAR = 256;
const MAX_ANCHORS = 12;
/** A long-running operation's record has a name and a status of its own, which are not the object's. */
const OPERATION = /#operation"|"operationType":|"name": ?"[^"]*\boperations\//;
const OPERATION_CHARS = 600;
const MAX_SEARCHED_CHARS = 20_000_000;
const WEIGHT = { context: 4, value: 22, sibling: 6, object: 1 };

const decode = oncePer((message: HttpMessage): Decoded => ({ root: fieldsOfBody(message.body) }));

/** The scalars of a body that have exactly this text. */
export function fieldsHolding(message: HttpMessage, text: string): readonly Field[] {
  const known = decode(message);
  known.scalars ??= known.root ? indexScalars(known.root) : new Map();
  return known.scalars.get(text) ?? [];
}

/** What one request or response says of one object. In a list of many, that is the item with the object's id. */
export class ObjectView {
  private located: { subject: Field | undefined } | undefined;
  private prepared: Prepared | undefined;
  private searches = 0;
  private readonly found = new Map<Attribute, Match[]>();

  constructor(
    readonly exchange: Exchange,
    readonly message: HttpMessage,
    /** The object's ids, the surest first; or the very item. */
    private readonly identity: readonly string[] | Field,
  ) {}

  /** The body is decoded when this is first asked for. */
  get subject(): Field | undefined {
    this.located ??= { subject: "kind" in this.identity ? this.identity : findSubject(this.message, this.identity) };
    return this.located.subject;
  }

  get isRequest(): boolean {
    return this.message === this.exchange.request;
  }

  /** Whether a missing field is really missing. */
  get isWhole(): boolean {
    const { state, format } = this.message.body;
    return state === "whole" && (this.subject !== undefined || format === "empty");
  }

  get fields(): Field[] {
    return this.prepare().named.map(({ field }) => field);
  }

  /** The field's keys from the object down. */
  namesOf(field: Field): readonly string[] {
    return field.path ? field.names.slice(this.subject?.names.length ?? 0) : field.names;
  }

  /** The fields that may be this attribute's, the likeliest first. */
  matches(attribute: Attribute): readonly Match[] {
    let matches = this.found.get(attribute);
    if (!matches) {
      matches = this.byName(attribute);
      if (matches.length === 0) matches = this.byValue(attribute);
      this.found.set(attribute, matches);
    }
    return matches;
  }

  /** Whether the text stands anywhere in the message, also in its URL, escaped or in base64. */
  mentions(text: string): boolean {
    if (fieldsHolding(this.message, text).length > 0) return true;
    this.searches++;
    // Past its budget a message is taken to mention anything, which keeps rules quiet.
    if (this.searches * this.message.body.text.length > MAX_SEARCHED_CHARS) {
      noteCap("some of the planned values, when it searched a huge body for them");
      return true;
    }
    const places = [this.message.body.text, this.isRequest ? this.exchange.url : ""].map((it) => it.toLowerCase());
    const spellings = [text, JSON.stringify(text).slice(1, -1), base64(text)];
    if (spellings.some((spelling) => places.some((place) => place.includes(spelling.toLowerCase())))) return true;
    return this.fields.some((field) => field.text.includes(text));
  }

  private byName(attribute: Attribute): Match[] {
    const own = namingOf(attribute.path);
    const { named, byWord, positions, wrappers } = this.prepare();
    const buckets = stemsOf(own).map((stem) => byWord.get(stem) ?? []);
    const near = new Set(buckets.filter(({ length }) => length <= MAX_NEAR).flat());
    if (buckets.some(({ length }) => length > MAX_NEAR)) {
      for (const field of this.beside(attribute)) near.add(positions.get(field) ?? 0);
    }
    const scored = [...near]
      .sort((a, b) => a - b)
      .flatMap((index) => {
        const { field, naming } = named[index];
        const fit = nameFit(own, naming);
        if (fit === FIT.none) return [];
        const agreement = agreementOf(attribute, field);
        const agreeing = agreement !== undefined && agreement !== "neither";
        // Half a name needs the value's backing.
        if (fit === FIT.part && !(agreeing && sharesValue(attribute, field))) return [];
        const context = contextFit(own, naming, wrappers);
        const score =
          fit +
          WEIGHT.context * context +
          (agreeing ? WEIGHT.value : 0) -
          (field.kind === "object" ? WEIGHT.object : 0);
        return { field, fit, inPlace: context >= 0, agreement, score };
      });
    if (scored.length > 1 && scored.length <= MAX_RIVALS) {
      for (const match of scored) match.score += WEIGHT.sibling * agreeingSiblings(attribute, match.field);
    }
    return scored.sort((a, b) => b.score - a.score);
  }

  /** In a long list, only the items that hold a rare value of the attribute's block are looked at. */
  private beside({ siblings }: Attribute): Field[] {
    const values = siblings.slice(0, MAX_ANCHORS).flatMap(({ before, after }) => [before, after]);
    const holders = values.map((value) =>
      value && isDistinctive(value) ? fieldsHolding(this.message, value.text) : [],
    );
    const items = holders
      .filter(({ length }) => length <= MAX_ANCHORS)
      .flatMap((fields) => fields.map(({ parent }) => parent));
    return items.flatMap((item) => (item && item.children.length <= MAX_RIVALS ? item.children : []));
  }

  private byValue(attribute: Attribute): Match[] {
    const sides = [attribute.after, attribute.before].filter((side) => side?.kind !== "object");
    const values = sides.flatMap((side) => scalarsOf(side).filter(isDistinctive).slice(0, 3));
    const holders = values.flatMap(({ text }) => fieldsHolding(this.message, text).slice(0, MAX_RIVALS));
    const fields = holders
      .filter((field) => this.holds(field))
      .map((field) => (field.key === "" && field.parent) || field);
    return [...new Set(fields)].map((field) => ({
      field,
      fit: FIT.none,
      inPlace: false,
      agreement: agreementOf(attribute, field),
    }));
  }

  private holds(field: Field): boolean {
    let around: Field | undefined = field;
    while (around && around !== this.subject) around = around.parent;
    return around !== undefined;
  }

  private wrappingNames(): readonly string[] {
    const ids = "kind" in this.identity ? [] : this.identity.slice(0, 3);
    const holders = ids.flatMap((id) => fieldsHolding(this.message, id).slice(0, MAX_RIVALS));
    let wrapper = holders.find(({ key }) => /id(?:entifier)?$|name$/i.test(key))?.parent;
    if (!wrapper) {
      wrapper = this.subject;
      for (let inner = loneObject(wrapper); inner; inner = loneObject(inner)) wrapper = inner;
    }
    return wrapper?.names ?? [];
  }

  private prepare(): Prepared {
    if (this.prepared) return this.prepared;
    const { query } = this.exchange;
    const roots = [this.subject, this.isRequest && query ? fieldsOfQuery(query) : undefined];
    const fields = roots.flatMap((root) => (root ? flatten(root).slice(1) : [])).filter(({ key }) => key !== "");
    const named = fields.map((field) => ({ field, naming: namingOf(this.namesOf(field)) }));
    const byWord = new Map<string, number[]>();
    for (const [index, { naming }] of named.entries()) for (const stem of stemsOf(naming)) append(byWord, stem, index);
    const positions = new Map(fields.map((field, index) => [field, index]));
    this.prepared = { named, byWord, positions, wrappers: new Set(this.wrappingNames().flatMap(singularWordsOf)) };
    return this.prepared;
  }
}

/** A match, with the message that it is in. */
export interface MatchInView extends Match {
  view: ObjectView;
}

/** The likeliest field in any of these messages; of equally likely ones, the last message's. */
export function bestMatch(views: readonly ObjectView[], attribute: Attribute): MatchInView | undefined {
  let best: MatchInView | undefined;
  for (const view of views) {
    const [match] = view.matches(attribute);
    if (match && (!best || rankOf(match) >= rankOf(best))) best = { ...match, view };
  }
  return best;
}

export function allMatches(views: readonly ObjectView[], attribute: Attribute): MatchInView[] {
  return views.flatMap((view) => view.matches(attribute).map((match) => ({ ...match, view })));
}

/** Not by which side it agrees with: that is what the caller wants to learn. */
function rankOf({ fit, inPlace, agreement }: Match): number {
  return fit + (inPlace ? WEIGHT.value : 0) + (agreement === "neither" ? 0 : WEIGHT.value);
}

/** Two names that fit in any way share one of these. */
function stemsOf({ keys, bare }: Naming): string[] {
  return [...new Set([...keys, bare.join(""), ...bare.map((word) => word.slice(0, 4))])];
}

function findSubject(message: HttpMessage, ids: readonly string[]): Field | undefined {
  if (OPERATION.test(message.body.text.slice(0, OPERATION_CHARS))) return undefined;
  const { root } = decode(message);
  for (const id of ids) {
    const holders = fieldsHolding(message, id).filter(({ key }) => key !== "");
    const items = new Set(holders.map(itemAround));
    if (items.has(undefined)) return root;
    // Several items that name it are its parts, unless one has it as its own id.
    const own = items.size > 1 ? holders.filter(({ key }) => /^_?(?:id|uuid)$/i.test(key)).map(itemAround) : [...items];
    if (own.length === 1) return own[0];
  }
  return root;
}

/** The only object among the members, if it holds more than all the rest: beside it may be a status or a query. */
function loneObject(field: Field | undefined): Field | undefined {
  const [only, other] = field?.children.filter(({ kind }) => kind === "object") ?? [];
  return field &&
    only &&
    !other &&
    (only.children.length > field.children.length || isEnvelope(only.key) || loneObject(only))
    ? only
    : undefined;
}

function sharesValue({ before, after }: Attribute, field: Field): boolean {
  return [before, after].some((side) =>
    scalarsOf(side)
      .slice(0, MAX_RIVALS)
      .some((it) => isDistinctive(it) && agrees(field.kind === "array" ? { ...field, children: [it] } : it, field)),
  );
}

/** Tells which of several like blocks a field belongs to. */
function agreeingSiblings(attribute: Attribute, field: Field): number {
  const neighbours =
    field.parent?.children.slice(0, MAX_RIVALS).filter((it) => it !== field && !isCollection(it)) ?? [];
  return attribute.siblings.slice(0, MAX_RIVALS).filter((sibling) => {
    const sides = [sibling.before, sibling.after].filter((side) => side !== undefined && side.text !== "");
    return sibling !== attribute && neighbours.some((it) => sides.some((side) => side?.text === it.text));
  }).length;
}
