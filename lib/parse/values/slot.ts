import { type Passage, slice } from "../../source/passage";
import { unescapeForm, unescapeGo, unescapeJson, unescapeUrl, unescapeXml } from "./escapes";
import type { Tree } from "./tree";

/** Its end is marked, so what it holds is a text of its own. */
type ClosedNotation =
  | "quoted"
  /** `<key>value</key>` */
  | "element"
  /** A heredoc, a YAML block scalar or CDATA. */
  | "block"
  /** `a=1&key=value` */
  | "query"
  | "header"
  /** A field of a log record. */
  | "field";

/** Its end is a guess, so there may be further slots inside it. */
type OpenNotation =
  /** `key: value`, or `key=value` with a line to itself. */
  | "line"
  /** `key = value`, as in HCL and plans, where a value without quotes may be an expression. */
  | "expression"
  /** `key=value` */
  | "assigned"
  /** `{Key:value Other:1}`, as Go prints a struct or a map. */
  | "struct"
  /** `key: value` or `key:value` amid other words, which may be no pair at all. */
  | "prose"
  /** `--key value` */
  | "flag";

export type Notation = ClosedNotation | OpenNotation;

/** A value and the key that it stands under, or a group of them. A tree of JSON is one as it is. */
export interface Slot extends Tree {
  children: readonly Slot[];
  /** Absent in JSON. A group has one only if the loose reader made it. */
  notation?: Notation;
  /** How many times backslash escapes were undone. */
  escapes?: number;
  /** The open value that it was read inside, as `a=b` is in `-var a=b`. */
  within?: Slot;
}

/** Keys that the reader gives to values which have none, but whose place says what they are. */
export const RESOURCE_TYPE = "resource type";
export const BLOCK_LABEL = "block label";
export const INSTANCE_KEY = "instance key";

const OPEN: ReadonlySet<Notation | undefined> = new Set(["line", "expression", "assigned", "struct", "prose", "flag"]);
/** A Windows path whose backslashes are its own. */
const RAW_PATH = /^[A-Za-z]:\\[^\\]/;

export function isOpen({ notation }: Slot): boolean {
  return notation !== undefined && OPEN.has(notation);
}

export function isGroup({ kind }: Slot): boolean {
  return kind === "object" || kind === "array";
}

/** A slot's text with its positions, given the text that it was read from. */
export function passageOf(slot: Slot, outer: Passage): Passage {
  const raw = slice(outer, slot.from, slot.to);
  return slot.notation === undefined ? unescapeJson(raw) : unescaped(raw, slot.notation, slot.escapes ?? 0);
}

export function unescaped(raw: Passage, notation: Notation, escapes: number): Passage {
  if (notation === "element") return unescapeXml(raw);
  // Base64 is often put in a query as it is, and then its "+" is no space.
  if (notation === "query") return isBareBase64(raw.text) ? unescapeUrl(raw) : unescapeForm(raw);
  let value = raw;
  for (let round = 0; round < escapes && value.text.includes("\\") && !RAW_PATH.test(value.text); round++) {
    value = /\\[xaUv0]/.test(value.text) && !value.text.includes("\\/") ? unescapeGo(value) : unescapeJson(value);
  }
  return value;
}

function isBareBase64(text: string): boolean {
  return /^[A-Za-z0-9+/]{20,}={0,2}$/.test(text) && /\d[A-Za-z]/.test(text);
}
