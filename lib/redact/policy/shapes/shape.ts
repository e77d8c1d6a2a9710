import { type Passage, slice } from "../../../source/passage";
import type { Cause } from "../../claim";
import type { Range } from "../../rewrite/spellings";
import type { Role } from "../context/keys";
import type { Findings } from "../findings";
import { hidesNothing } from "../looks";

/** A row of a table of patterns. */
export interface Shape extends Cause {
  /** A cheap test that every match passes. */
  hint: RegExp;
  /** Global, and with the flag `d` if it has groups. The value is the first that took part, or else the whole match. */
  pattern: RegExp;
  /** Makes the claims for a match, and tells whether it is dealt with. Without it the value goes everywhere. */
  take?(hit: Hit): boolean;
}

export interface Hit extends Range {
  findings: Findings;
  shape: Shape;
  value: Passage;
  /** What `from` and `to` count in. */
  text: string;
  role: Role;
}

export interface ShapeSearch {
  findings: Findings;
  at: Passage;
  /** That of `at`, perhaps with what other shapes took blanked out. */
  text: string;
  role: Role;
  /** Refuses a match by its extent. */
  skip?(from: number, to: number): boolean;
}

function takeEverywhere({ findings, shape, value }: Hit): boolean {
  findings.claim(shape, value, shape.kind === "object-id" ? "words" : "anywhere");
  return true;
}

/** The ranges that the shape took. */
export function takeShape(shape: Shape, { findings, at, text, role, skip }: ShapeSearch): Range[] {
  const { pattern, take = takeEverywhere } = shape;
  const taken: Range[] = [];
  for (let next = 0; ; ) {
    // Taking a match may use the same pattern on another text.
    pattern.lastIndex = next;
    const match = pattern.exec(text);
    if (!match) return taken;
    next = pattern.lastIndex;
    if (skip?.(match.index, next)) continue;
    const group = match.findIndex((found, index) => index > 0 && found !== undefined);
    const [from, to] = match.indices?.[Math.max(group, 0)] ?? [match.index, next];
    const value = slice(at, from, to);
    if (!hidesNothing(value.text) && take({ findings, shape, value, text, from, to, role })) taken.push({ from, to });
  }
}

export function textBefore({ text, from }: Hit, length = 24): string {
  return text.slice(Math.max(0, from - length), from);
}
