import { readLines, type Source } from "../../source/source";
import { hasFields, timestampSuffixAt } from "./fields";
import { readFullHead, readHead } from "./head";
import type { Sample } from "./sample";
import { OWN_REMARK, startsAfresh } from "./shapes";
import { findAnchor } from "./wrappers/anchors";
import { isPadded } from "./wrappers/spacing";
import { fillsWidth, goesOn, NOT_WRAPPED, type Wrap } from "./wraps";

const POWERSHELL_LINES = 600;
const NARROWEST = 60;
const WIDEST = 400;
const NARROWEST_TERMINAL = 20;
const WIDEST_TERMINAL = 1024;
/** More than terminals keep by default. */
const SCROLLBACK_LINES = 20_000;
const USUAL_WIDTHS = new Set([80, 100, 120, 132, 160, 200]);
const STAMPED = /^\d{4}[-/]\d\d[-/]\d\d/;
const MARKED = /[↩¶]$/;

/** Whether a console wrapped the lines, and at which width. */
export function inferWrap({ excerpts }: Sample): Wrap {
  const opening = excerpts[0].lines.slice(0, POWERSHELL_LINES);
  const named = opening.some((line) => line.includes("NativeCommandError"));
  const lines = excerpts.flatMap((excerpt) => [...excerpt.lines, ""]);
  const unwrapped = unwrappedOf(lines);
  const terminal = named ? undefined : terminalWrap(lines, unwrapped);
  const width = unwrapped.padded && !named ? 0 : powerShellWidth(opening, named);
  return terminal ?? (named || width > 0 ? { ...NOT_WRAPPED, wrapped: true, atSpaces: true, width } : unwrapped);
}

/** A terminal's wrap that nothing proves and nothing rules out: a line of the greatest length may go on in the next. */
export function doubtfulWrap(source: Source, { excerpts, isWhole }: Sample): Wrap | undefined {
  const sampled = excerpts.flatMap((excerpt) => excerpt.lines);
  if (!isWhole && sampled.some(({ length }) => length > WIDEST_TERMINAL)) return undefined;
  const lines = isWhole ? sampled : scrollbackOf(source);
  return possibleWraps(lines, unwrappedOf(lines))[0]?.wrap;
}

/** The few cuts of a long input may all lie outside the sample. */
function scrollbackOf(source: Source): string[] {
  const lines: string[] = [];
  for (const line of readLines(source, [1, Math.min(SCROLLBACK_LINES, source.lineCount)])) {
    lines.push(line);
    if (line.length > WIDEST_TERMINAL) break;
  }
  return lines;
}

function unwrappedOf(lines: readonly string[]): Wrap {
  return { ...NOT_WRAPPED, margin: marginOf(lines), padded: isPadded(lines) };
}

/** What every line starts with, as when wrapped text was quoted or indented afterwards. */
function marginOf(lines: readonly string[]): string {
  const filled = lines.filter((line) => line.trim() !== "" && !line.startsWith(OWN_REMARK));
  let margin = filled[0]?.slice(0, 100) ?? "";
  for (const line of filled) {
    while (!line.startsWith(margin) && line !== margin.trimEnd()) margin = margin.slice(0, -1);
  }
  return filled.length > 1 && !STAMPED.test(margin) ? structuredClone(/^.*[\s>|]/.exec(margin)?.[0] ?? "") : "";
}

interface PossibleWrap {
  wrap: Wrap;
  cuts: Set<number>;
  /** How many lines fall a little short of the width. */
  short: number;
}

/** A terminal breaks at one column, whatever stands there: no line is longer, and some are exactly as long. */
function possibleWraps(lines: readonly string[], unwrapped: Wrap): PossibleWrap[] {
  const unmarked = lines.filter((line) => !MARKED.test(line) && !line.startsWith(OWN_REMARK));
  const longest = (texts: readonly string[]): number => texts.reduce((most, { length }) => Math.max(most, length), 0);
  const count = (test: (length: number) => boolean): number => unmarked.filter(({ length }) => test(length)).length;
  // Prose around a pasted log may be wider than the terminal.
  const widths = new Set([longest(unmarked), longest(unmarked.filter((line) => readFullHead(line, 0)))]);
  return [...widths].flatMap((width) => {
    if (width < NARROWEST_TERMINAL || width > WIDEST_TERMINAL) return [];
    const wrap = { ...unwrapped, wrapped: true, width };
    const cuts = cutsIn(lines, wrap);
    const short = count((length) => length < width - 1 && length >= width - 4);
    return cuts.size > count((length) => length > width) ? [{ wrap, cuts, short }] : [];
  });
}

function terminalWrap(lines: readonly string[], unwrapped: Wrap): Wrap | undefined {
  for (const { wrap, cuts, short } of possibleWraps(lines, unwrapped)) {
    // Text that was wrapped at spaces has as many lines that fall a little short.
    if (cuts.size < short) continue;

    // Lines that are alike are alike in length too, so each ending counts once.
    const signs = new Map<string, number>();
    for (const at of cuts) {
      const [line, rest] = [lines[at], lines[at + 1]].map((text) => text.slice(wrap.margin.length));
      if (!cuts.has(at - 1) && /\S \S/.test(line)) signs.set(endingOf(line), signOfCut(line, rest, cuts.has(at + 1)));
    }
    const evidence = [...signs.values()].reduce((sum, sign) => sum + sign, 0);
    if (evidence * (USUAL_WIDTHS.has(wrap.width - wrap.margin.length) ? 2 : 1) < 1) continue;
    return { ...wrap, trimmed: cuts.size >= 12 && !lines.some((line) => line.endsWith(" ")) };
  }
  return undefined;
}

/** The indexes of the lines that would go on in the next. The rows of an export do not: they start or end alike. */
function cutsIn(lines: readonly string[], wrap: Wrap): Set<number> {
  const openingOf = (line: string): string => shapeOf(line.slice(wrap.margin.length, wrap.margin.length + 20));
  const isCut = (line: string, next: string): boolean =>
    next !== "" &&
    !MARKED.test(line) &&
    fillsWidth(line, wrap) &&
    goesOn(line, next, wrap) &&
    findAnchor(next)?.kind !== "head" &&
    (openingOf(line) !== openingOf(next) || readFullHead(line, 0) !== undefined) &&
    endingOf(line) !== endingOf(next);
  return new Set([...lines.keys()].filter((at) => isCut(lines[at], lines[at + 1] ?? "")));
}

/** A counter and what follows it, else a few characters. */
function shapeOf(opening: string): string {
  return /^\s*\d/.test(opening) ? opening.replace(/\s*\d+/, "0").slice(0, 2) : opening.slice(0, 6).replace(/\d/g, "0");
}

function endingOf(line: string): string {
  return line.slice(-3).replace(/\d/g, "0");
}

/** How much a line of full width says for a wrap, where 1 is proof. */
function signOfCut(line: string, rest: string, isRestCut: boolean): number {
  const anchor = findAnchor(line);
  const isInString = line.replaceAll('\\"', "").split('"').length % 2 === 0;
  const isInWord = /[\w.\\-]$/.test(line) && /^[a-z\d.\\_-]/.test(rest);
  const suffix = timestampSuffixAt(line + rest);
  const proofs = [
    suffix >= 0 && suffix < line.length,
    hasFields(line) && !isInString && rest.includes("="),
    isRestCut && (anchor !== undefined || isInString),
    isInString && isInWord && rest.includes('"'),
    readHead(line) !== undefined && isInWord && /\S\S$/.test(line),
    anchor !== undefined && depthOf(line) > 0 && depthOf(line + rest) === 0 && !/[[{(]$/.test(line),
  ];
  if (proofs.includes(true)) return 1;
  return anchor || isInString ? 0.5 : /^\s*[\]}]|^-{5}/.test(rest) ? 0 : 0.25;
}

/** How many brackets the text leaves open. */
function depthOf(text: string): number {
  return text.split(/[[{(]/).length - text.split(/[\]})]/).length;
}

/**
 * No record's first line, and no line that was wrapped at a space, is wider than the console. Lines that were
 * wrapped in mid-word are exactly as wide.
 */
function powerShellWidth(lines: readonly string[], named: boolean): number {
  // A marked line has another length than it had, and PowerShell lays out its own indented lines otherwise.
  const bounded = lines.filter((line) =>
    line.endsWith(" ") ? !line.startsWith("    + ") : STAMPED.test(line) && !/[↩¶]$/.test(line),
  );
  const least = Math.max(NARROWEST, ...bounded.map((line) => line.trimEnd().length));
  if (least > WIDEST) return 0;

  // One line that is logged again and again has one length too, so count different endings.
  const endings = new Map<number, Set<string>>();
  for (const [index, line] of lines.entries()) {
    if (line.length < least || line.length > least + 40 || /[ ↩¶]$/.test(line)) continue;
    if (!lines[index + 1] || startsAfresh(lines[index + 1])) continue;
    endings.set(line.length, (endings.get(line.length) ?? new Set<string>()).add(line.slice(-20)));
  }
  const wrappedAtSpace = lines.filter(
    (line, index) => line.endsWith(" ") && STAMPED.test(line) && !startsAfresh(lines[index + 1] ?? "  "),
  ).length;
  const [width, seen] = [...endings].sort(([, a], [, b]) => b.size - a.size)[0] ?? [least, new Set()];
  if (!named) return seen.size >= 5 && wrappedAtSpace >= 5 ? width : 0;
  return seen.size >= 3 || wrappedAtSpace < 5 ? width : least;
}
