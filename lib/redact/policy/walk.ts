import { lastAtMost } from "../../base/sorted";
import { unescapeForm, unescapeGo, unescapeJson, unescapeUrl, unescapeXml } from "../../parse/values/escapes";
import { isGroup, isOpen, type Slot } from "../../parse/values/slot";
import { readSlots } from "../../parse/values/slots";
import { type Passage, slice } from "../../source/passage";
import type { Cause } from "../claim";
import type { Range } from "../rewrite/spellings";
import { takeBinary } from "./binary";
import { claimSlot, isValue, isWording, takeByRole } from "./by-key";
import { COMMAND_SHAPES } from "./commands";
import {
  enter,
  isPermission,
  keyIn,
  roleIn,
  rootScope,
  type Scope,
  secretAround,
  secretFlagBefore,
} from "./containers";
import { Findings } from "./findings";
import { KeyTerms } from "./key-terms";
import { isSecretRole, type Role } from "./keys";
import { hidesNothing } from "./looks";
import type { OwnKey } from "./own-key";
import { SlotPassage, unplaced, without } from "./passages";
import { Seen } from "./seen";
import { type Shape, takeShape } from "./shape";
import { takeShapes } from "./shapes";
import { noteTerms } from "./terms";
import type { Topic } from "./topic";

/** Encodings inside encodings. What is deeper still goes whole. */
const DEEPEST = 10;
const TOO_DEEP: Cause = { kind: "blob", reason: "text that is nested too deeply to be read" };

/** Stands for what a command's pattern took. It is no letter, and parts no token. */
const TAKEN = "\x7f";
const MAY_HOLD_SLOTS = /[\s"'=<{[:@]/;
const HOLDS_SLOTS = /["'={[<]|: /;
const ANY_COMMAND = ["", "i"].map((flags) => {
  const hints = COMMAND_SHAPES.map(({ hint }) => hint).filter((hint) => hint.flags === flags);
  return new RegExp(hints.map(({ source }) => source).join("|"), flags);
});
/** V8 keeps a backtrack entry for each character of a counted repeat, so a longer token is read in parts. */
const TOKEN = /[^\s"│]{1,1000000}/g;
/** A short run of letters, a lower-case name, a small number or a time has no shape. */
const SHAPELESS =
  /^(?:[A-Za-z]{0,11}|(?:[a-z]{1,11}[_-]){1,8}[a-z]{1,11}|\d{1,5}|\W+|(?:\d{4}-\d\d-\d\dT)?\d\d:\d\d:\d\d(?:\.\d{1,9})?Z?)[:,.]?$/;
const ESCAPES: readonly [RegExp, (passage: Passage) => Passage][] = [
  [/%[0-9A-F]{2}[\w.=&-]{0,40}\+[a-z]/, unescapeForm],
  [/%[2-7C-F][0-9A-F]|%0[9AD]/i, unescapeUrl],
  [/\\u[0-9a-f]{4}|\\\//i, unescapeJson],
  [/^(?!.{0,200}[A-Z]:\\).*?\\(?:[nrt]|x[0-9a-f]{2})/, unescapeGo],
  [/&(?:#\w+|amp|lt|gt|quot|apos);/, unescapeXml],
];
/** In a sentence, the word before a value may name it. */
const AFTER_TRACE = /(?<=(?:\bversion|\bcommit|checksum|request[ -]id) )/iy;
const AFTER_ID = /(?<=\b(?:(?:uu)?id|account|project) )/iy;
/** These hold for all that is inside a value, whatever keys it seems to have. */
const INHERITED: ReadonlySet<Role> = new Set(["name", "tags", "trace", "code", "digest"]);

export interface WalkOptions {
  /** Only its keys are looked for. */
  ownKey?: Pick<OwnKey, "enter" | "causeOf">;
  /** Credentials' shapes that packs add. */
  shapes?: readonly Shape[];
}

/** A text whose slots are being read. */
interface Reading {
  passage: Passage;
  role: Role;
  /** The stretches that were dealt with as values, in order. `sealed` are those of them that are JSON or headers. */
  covered: Range[];
  sealed: Range[];
}

/** Leads every slot of a text, and all the text between its slots, through the steps of the policy. */
export class Walk {
  readonly findings = new Findings((text, at) => this.readHidden(text, at));
  private readonly keys = new KeyTerms(this.findings, (key) => this.readPlain(key, "unknown"));
  private readonly seen = { values: new Seen(), texts: new Seen(), lines: new Seen() };
  private depth = 0;
  private hidden = 0;

  constructor(
    private readonly topic: Topic,
    private readonly options: WalkOptions = {},
  ) {}

  /** The slots of a group that was read elsewhere, as a record's fields are, each with its own positions. */
  readFields(group: Slot, passages: readonly Passage[]): void {
    const scope = rootScope(group);
    for (const [index, passage] of passages.entries()) {
      this.keys.note(scope, index, passage);
      this.readScalar(scope, index, passage, "message", passage);
    }
  }

  readText(passage: Passage, role: Role): void {
    const { text } = passage;
    if (this.seen.texts.has(text, role)) return;
    const { placements } = this.findings;
    if (++this.depth > DEEPEST) {
      if (!hidesNothing(text)) this.findings.place(TOO_DEEP, passage);
    } else if (MAY_HOLD_SLOTS.test(text)) this.readStructure(takeBinary(this.findings, passage), role);
    else this.readPlain(takeBinary(this.findings, passage), role);
    this.depth--;
    this.settle(this.seen.texts, text, role, placements);
  }

  private readHidden(text: string, at: Passage): void {
    this.hidden++;
    this.readText(unplaced(text, at), "variable");
    this.hidden--;
  }

  private readStructure(passage: Passage, role: Role): void {
    const reading: Reading = { passage, role, covered: [], sealed: [] };
    const holds = role === "variable" || role === "suspect" ? "variables" : role === "tags" ? "tags" : undefined;
    this.readGroup(rootScope(readSlots(passage.text), holds), reading, true);
    if (this.options.ownKey) return;
    const rest = without(passage, this.takeCommands(reading), TAKEN);
    const prose =
      reading.covered.length > 0 && !INHERITED.has(role) && role !== "message" && role !== "url" ? "unknown" : role;
    let from = 0;
    for (const range of reading.covered) {
      this.readLines(rest, from, range.from, prose);
      from = Math.max(from, range.to);
    }
    this.readLines(rest, from, rest.text.length, prose);
  }

  /** `isLoose` is false inside JSON and headers, whose every character belongs to a slot. */
  private readGroup(scope: Scope, reading: Reading, isLoose: boolean): void {
    const { children } = scope.group;
    const { passage, covered } = reading;
    for (let index = 0; index < children.length; index++) {
      const slot = children[index];
      if (isLoose && !isGroup(slot) && slot.to <= (covered.at(-1)?.to ?? 0)) continue;
      if (slot.key !== "" && this.hidden === 0) this.keys.note(scope, index, passage);
      if (isGroup(slot)) {
        const isSealed = slot.notation === undefined || slot.notation === "header";
        const inner = enter(scope, index, this.topic);
        this.options.ownKey?.enter(inner);
        this.readGroup(inner, reading, !isSealed);
        if (isLoose && isSealed) for (const ranges of [covered, reading.sealed]) ranges.push(slot);
      } else if (slot.kind === "string" || slot.kind === "number") {
        if (this.readScalar(scope, index, passage, reading.role) && isLoose) covered.push(slot);
      }
    }
  }

  /** Tells whether the value is dealt with. If not, it is read with the text around it. */
  private readScalar(scope: Scope, index: number, outer: Passage, around: Role, own?: Passage): boolean {
    const { findings } = this;
    const slot = scope.group.children[index];
    const key = secretFlagBefore(scope, index) ?? keyIn(scope, slot);
    if (slot.text === "" || !isValue(slot)) return false;
    const { ownKey } = this.options;
    const cause = ownKey ? ownKey.causeOf(scope, key) : secretAround(scope, index, key, this.topic);
    if (cause && !isWording(slot)) {
      claimSlot(findings, cause, slot, own ?? new SlotPassage(slot, outer));
      return true;
    }
    let role = roleIn(scope, index, key);
    if (role === "unknown" && INHERITED.has(around)) role = around;
    // A command's flags are nobody's schema.
    // OAuth sends its one-time code in a query. Anywhere else, a code names an error.
    if (slot.notation === "query" && key === "code") role = "suspect";
    if (slot.notation === "flag" && (role === "choice" || role === "code")) role = "unknown";
    if (isSecretRole(role) && isPermission(scope, slot.text)) role = "choice";
    const isWhole = !isOpen(slot) && key !== "";
    if (isWhole && this.seen.values.has(slot.text, role)) return true;

    const at = own ?? new SlotPassage(slot, outer);
    const { placements } = findings;
    const isTaken = !ownKey && key !== "" && takeByRole(findings, slot, at, role);
    if (!isTaken && isOpen(slot) && isPartOfProse(slot, role)) return false;
    if (!isTaken) this.readText(at, remainingRole(role, key, slot.text));
    if (isWhole) this.settle(this.seen.values, slot.text, role, placements);
    return true;
  }

  /** Patterns that reach across slots. Gives the ranges that they took, in order. */
  private takeCommands({ passage, role, covered, sealed }: Reading): Range[] {
    const taken: Range[] = [];
    let starts: number[] | undefined;
    let start = 0;
    for (const { from: end, to: next } of [...sealed, { from: passage.text.length, to: 0 }]) {
      const [offset, text] = [start, passage.text.slice(start, end)];
      start = next;
      if (text.length < 8 || !ANY_COMMAND.some((hint) => hint.test(text))) continue;
      // What lies inside one value was found there, with its escapes undone.
      const skip = (from: number, to: number): boolean => {
        starts ??= [-1, ...covered.map((range) => range.from)];
        return offset + to <= (covered[lastAtMost(starts, offset + from) - 1]?.to ?? 0);
      };
      const search = { findings: this.findings, at: slice(passage, offset, end), text, role, skip };
      for (const shape of COMMAND_SHAPES) {
        if (!shape.hint.test(text)) continue;
        for (const { from, to } of takeShape(shape, search)) taken.push({ from: offset + from, to: offset + to });
      }
    }
    return taken.sort((a, b) => a.from - b.from);
  }

  private readLines(passage: Passage, from: number, to: number, role: Role): void {
    if (to - from < 2) return;
    const text = passage.text.slice(from, to);
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = text.indexOf("\n", start);
      if (end < 0) end = text.length;
      const line = text.slice(start, end);
      if (line.length < 2 || this.seen.lines.has(line, role)) continue;
      const { placements } = this.findings;
      this.readPlain(slice(passage, from + start, from + end), role);
      this.settle(this.seen.lines, line, role, placements);
    }
  }

  /** One line without slots: its shapes, and then its words. */
  private readPlain(line: Passage, role: Role): void {
    if (this.options.ownKey) return;
    const { findings } = this;
    const { text } = line;
    findings.reservePlaceholders(text);
    let rest = "";
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      if (token.length < 4 || (SHAPELESS.test(token) && role !== "id")) continue;
      const at = slice(line, index, index + token.length);
      const decoded = ESCAPES.find(([sign]) => sign.test(token))?.[1](at) ?? at;
      if (decoded !== at) this.readText(decoded, role);
      const left =
        decoded === at ? takeShapes(findings, at, roleAt(text, index) ?? role, this.options.shapes ?? []) : "";
      rest += text.slice(rest.length, index) + left.padEnd(token.length, "\0");
    }
    if (this.hidden === 0) noteTerms(findings, line, rest + text.slice(rest.length), role);
  }

  /** Remembers a text that needed no place, unless it was only looked into for what it holds. */
  private settle(seen: Seen, text: string, role: Role, placementsBefore: number): void {
    if (this.hidden === 0 && placementsBefore === this.findings.placements) seen.add(text, role);
  }
}

/** Where an open value ends is a guess, so one that may hold a sentence or further slots is read with its line. */
function isPartOfProse({ key, text, notation }: Slot, role: Role): boolean {
  if (role === "unknown") return true;
  if (notation === "prose") return role !== "trace" && role !== "id";
  if (role === "name" || role === "tags") return /^[A-Z][a-z]+$/.test(key) && text.split(" ").length > 4;
  if (role === "id") return text.split(" ").length > 2;
  if (role === "code" || role === "variable") return false;
  return text.includes(" ") || ((role === "value" || role === "reference") && HOLDS_SLOTS.test(text));
}

/** How a value is read that its key did not take whole. */
function remainingRole(role: Role, key: string, value: string): Role {
  if (role === "suspect") return /key$/i.test(key) ? "label" : "value";
  if (role === "hook") return "url";
  if (role === "account" || role === "organisation" || role === "user" || role === "bucket") {
    return /^[\p{L} _@-]+$/u.test(value) ? "name" : "id";
  }
  return role === "authorization" || role === "cookie" || isSecretRole(role) ? "choice" : role;
}

function roleAt(line: string, at: number): Role | undefined {
  if (line[at - 1] !== " ") return undefined;
  AFTER_TRACE.lastIndex = at;
  AFTER_ID.lastIndex = at;
  if (AFTER_TRACE.test(line)) return "trace";
  return AFTER_ID.test(line) ? "id" : undefined;
}
