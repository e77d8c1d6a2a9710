import { isGroup, isOpen, type Slot } from "../../parse/values/slot";
import { readSlots } from "../../parse/values/slots";
import { type Passage, slice } from "../../source/passage";
import type { Cause } from "../claim";
import { enter, secretAround } from "./context/containers";
import { isSecretRole, type Key, type Role } from "./context/keys";
import { roleIn } from "./context/roles";
import { keyAt, rootScope, type Scope } from "./context/scope";
import type { Topic } from "./context/topic";
import { Findings } from "./findings";
import { hidesNothing } from "./looks";
import { SlotPassage, unplaced, without } from "./passages";
import { type Reading, takeCommands, takeTokens } from "./prose";
import { Seen } from "./seen";
import type { OwnKey } from "./settings/own-key";
import type { Shape } from "./shapes/shape";
import { takeBinary } from "./values/binary";
import { claimSlot, isValue, isWording, takeByRole } from "./values/by-key";
import { KeyTerms } from "./words/key-terms";
import { noteTerms } from "./words/terms";

/** Encodings inside encodings. What is deeper still goes whole. */
const DEEPEST = 10;
const TOO_DEEP: Cause = { kind: "blob", reason: "text that is nested too deeply to be read" };

/** Stands for what a command's pattern took. It is no letter, and parts no token. */
const TAKEN = "\x7f";
const MAY_HOLD_SLOTS = /[\s"'=<{[:@]/;
/** Nearly every one differs from the last, so they would only flood what is remembered. */
const TIME_OR_NUMBER =
  /^(?:\d{1,3}\.\d+|\d+|\d{4}-\d\d-\d\d[\d:.TZ+ -]*|[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} [\d: ]+GMT)$/;
const HOLDS_SLOTS = /["'={[<]|: /;
/** These hold for all that is inside a value, whatever keys it seems to have. */
const INHERITED: ReadonlySet<Role> = new Set(["name", "tags", "trace", "code", "digest"]);

export interface WalkOptions {
  /** Only its keys are looked for. */
  ownKey?: Pick<OwnKey, "enter" | "causeOf">;
  /** Credentials' shapes that packs add. */
  shapes?: readonly Shape[];
}

/** Leads every slot of a text, and all the text between its slots, through the steps of the policy. */
export class Walk {
  readonly findings = new Findings((text, at) => this.readHidden(text, at));
  private readonly keys = new KeyTerms(this.findings, (key) => this.readPlain(key, "unknown"));
  private readonly seen = {
    values: new Seen(),
    texts: new Seen(),
    lines: new Seen(),
    tokens: new Seen(),
    commandless: new Seen(),
  };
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
      const key = keyAt(scope, index);
      this.keys.note(scope, index, key, passage);
      this.readScalar(scope, index, key, passage, "message", passage);
    }
  }

  readText(passage: Passage, role: Role): void {
    const { text } = passage;
    if (this.seen.texts.has(text, role, this.depth)) return;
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
    const rest = without(passage, takeCommands(this.findings, reading, this.seen.commandless), TAKEN);
    const prose =
      (reading.covered.length > 0 || passage.text.includes("\n")) &&
      !INHERITED.has(role) &&
      role !== "message" &&
      role !== "url"
        ? "unknown"
        : role;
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
      const key = keyAt(scope, index);
      if (slot.key !== "" && this.hidden === 0) this.keys.note(scope, index, key, passage);
      if (isGroup(slot)) {
        const isSealed = slot.notation === undefined || slot.notation === "header";
        const inner = enter(scope, index, key, this.topic);
        this.options.ownKey?.enter(inner);
        this.readGroup(inner, reading, !isSealed);
        if (isLoose && isSealed) for (const ranges of [covered, reading.sealed]) ranges.push(slot);
      } else if (slot.kind === "string" || slot.kind === "number") {
        if (this.readScalar(scope, index, key, passage, reading.role) && isLoose) covered.push(slot);
      }
    }
  }

  /** Tells whether the value is dealt with. If not, it is read with the text around it. */
  private readScalar(scope: Scope, index: number, key: Key, outer: Passage, around: Role, own?: Passage): boolean {
    const { findings } = this;
    const slot = scope.group.children[index];
    if (slot.text === "" || !isValue(slot)) return false;
    const { ownKey } = this.options;
    const cause = ownKey ? ownKey.causeOf(scope, key.text) : secretAround(scope, index, key, this.topic);
    if (cause && !isWording(slot)) {
      claimSlot(findings, cause, slot, own ?? new SlotPassage(slot, outer));
      return true;
    }
    let role = roleIn(scope, index, key);
    if (role === "unknown" && INHERITED.has(around)) role = around;
    if (role === "measure" && slot.text.length < 40 && TIME_OR_NUMBER.test(slot.text)) return true;
    const isWhole = !isOpen(slot) && key.text !== "";
    if (isWhole && this.seen.values.has(slot.text, role, this.depth)) return true;

    const at = own ?? new SlotPassage(slot, outer);
    const { placements } = findings;
    const isTaken = !ownKey && key.text !== "" && takeByRole(findings, slot, at, role);
    if (!isTaken && isOpen(slot) && isPartOfProse(slot, role)) return false;
    if (!isTaken)
      this.readText(at, role === "unknown" && isTitle(slot) ? "reference" : remainingRole(role, key.text, slot.text));
    if (isWhole) this.settle(this.seen.values, slot.text, role, placements);
    return true;
  }

  private readLines(passage: Passage, from: number, to: number, role: Role): void {
    if (to - from < 2) return;
    const text = passage.text.slice(from, to);
    for (let start = 0, end = 0; start < text.length; start = end + 1) {
      end = text.indexOf("\n", start);
      if (end < 0) end = text.length;
      const line = text.slice(start, end);
      if (line.length < 2 || this.seen.lines.has(line, role, this.depth)) continue;
      const { placements } = this.findings;
      this.readPlain(slice(passage, from + start, from + end), role);
      this.settle(this.seen.lines, line, role, placements);
    }
  }

  /** One line without slots: its shapes, and then its words. */
  private readPlain(line: Passage, role: Role): void {
    const { findings, options } = this;
    if (options.ownKey) return;
    findings.reservePlaceholders(line.text);
    const rest = takeTokens(findings, line, role, options.shapes ?? [], this.seen.tokens, (token) =>
      this.readText(token, role),
    );
    if (this.hidden === 0) noteTerms(findings, line, rest, role);
  }

  /** Remembers a text that needed no place, unless it was only looked into for what it holds. */
  private settle(seen: Seen, text: string, role: Role, placementsBefore: number): void {
    if (this.hidden === 0 && placementsBefore === this.findings.placements) seen.add(text, role, this.depth);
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

/** As people spell names, though its words may be ordinary. A list's items are as often the vendor's choices. */
function isTitle({ key, text }: Slot): boolean {
  return key !== "" && /^(?:\d+ )?[A-Z][a-z]+(?:,? [A-Z][a-z]+){1,6}$/.test(text);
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
