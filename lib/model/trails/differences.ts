import { withoutSigning } from "../../parse/http/url";
import { cosmeticDifference } from "../../parse/plan/respelling";
import { canonical, isEmpty, type Value } from "../../parse/plan/value";
import type { Field } from "./fields";
import { singularWordsOf } from "./names";
import type { ObjectView } from "./object-view";

/** A field that two reads of one object disagree on. It is missing on one side if that read lacks it. */
export interface FieldChange {
  names: readonly string[];
  before: Field | undefined;
  after: Field | undefined;
  views: { before: ObjectView; after: ObjectView };
}

/** The last word of a field that moves by itself. */
const VOLATILE = new Set(
  `at date time timestamp etag version revision rev fingerprint status state phase count counter total generation serial
  sequence seq hash checksum digest sha md5 updated modified changed edited size usage used progress health uptime
  age nonce mtime ctime link href cursor condition took elapsed duration verified validated valid synced healthy ready dirty applied deployed connected`.split(
    /\s+/,
  ),
);
/** Any word of a field, or of one around it, that is about the call or the record's keeping. */
const BOOKKEEPING = new Set(
  "approximate updated modified modifier edited last latest pending status stat statistic metric etag audit managedfield responsemetadata requestid traceid correlationid".split(
    " ",
  ),
);
/** They end in such a word, and are yet set by a person. */
const SETTING = /^(?:node|replica|worker|session|idle|retry|batch|lease|token) (?:count|size|duration)$/;
const INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d|^1\d{9}(?:\d{3})?$/;

/** What differs between the last read before a write and the same read after it. */
export function changesBetween(readsBefore: readonly ObjectView[], readsAfter: readonly ObjectView[]): FieldChange[] {
  const callOf = ({ exchange }: ObjectView): string =>
    `${exchange.path} ${exchange.operation ?? ""} ${withoutSigning(exchange.query)}`;
  const [earlier, later] = [readsBefore, readsAfter].map((views) => new Map(views.map((view) => [callOf(view), view])));
  return [...later].flatMap(([call, after]) => {
    const before = earlier.get(call);
    if (!before || before.message.body.text === after.message.body.text || !before.isWhole || !after.isWhole) return [];
    const found: FieldChange[] = [];
    // An answer of another shape, such as an operation's, is not the object.
    if (sharesKeys(before.subject, after.subject)) compare(before.subject, after.subject, { before, after }, found);
    return found;
  });
}

export function isVolatile(names: readonly string[], values: readonly (Value | undefined)[]): boolean {
  const last = singularWordsOf(names.at(-1) ?? "");
  if (SETTING.test(last.join(" ")) || (last[0]?.startsWith("expir") && values.some(isEmpty))) return false;
  if (VOLATILE.has(last.at(-1) ?? "") && !/^(?:min|max|desired|retention|disk|pool)/.test(last[0])) return true;
  const words = names.flatMap((name) => [...singularWordsOf(name), singularWordsOf(name).join("")]);
  return words.some((word) => BOOKKEEPING.has(word)) || values.some((value) => INSTANT.test(value?.text ?? ""));
}

function sharesKeys(before: Field | undefined, after: Field | undefined): boolean {
  const keys = new Set(before?.children.map(({ key }) => key));
  const shared = after?.children.filter(({ key }) => keys.has(key)).length ?? 0;
  return shared > 0 && shared * 2 >= Math.min(keys.size, after?.children.length ?? 0);
}

function compare(
  before: Field | undefined,
  after: Field | undefined,
  views: FieldChange["views"],
  found: FieldChange[],
): void {
  if (isEmpty(before) && isEmpty(after)) return;
  const names = before ? views.before.namesOf(before) : views.after.namesOf(after as Field);
  if (names.length > 0 && isVolatile(names, [before, after])) return;
  if (
    before?.kind === "object" &&
    after?.kind === "object" &&
    before.children.length === 2 &&
    before.readings[0] &&
    after.readings[0]
  ) {
    // A `{ name, value }` pair is a field of that name.
    compare(before.readings[0], after.readings[0], views, found);
  } else if (before?.kind === "object" && after?.kind === "object") {
    const [old, now] = [before, after].map(({ children }) => new Map(children.map((it) => [it.key, it])));
    for (const key of new Set([...old.keys(), ...now.keys()])) compare(old.get(key), now.get(key), views, found);
  } else if (before && after && canonical(before, true) === canonical(after, true)) return;
  else if (before && after && isSameObjects(before, after)) {
    const byId = new Map(after.children.map((it) => [identityOf(it), it]));
    for (const [index, item] of before.children.entries()) {
      compare(item, (identityOf(item) && byId.get(identityOf(item))) || after.children[index], views, found);
    }
  } else if (!before || !after || !cosmeticDifference(before.text, after.text))
    found.push({ names, before, after, views });
}

function isSameObjects(before: Field, after: Field): boolean {
  const lists = before.kind === "array" && after.kind === "array" && before.children.length === after.children.length;
  return lists && before.children.every(({ kind }) => kind === "object");
}

function identityOf({ children }: Field): string {
  return (
    (children.find(({ key }) => /^id$/i.test(key)) ?? children.find(({ key }) => /^(?:name|key)$/i.test(key)))?.text ??
    ""
  );
}
