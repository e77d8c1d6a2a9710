import { isPlaceholder } from "../../text/placeholders";
import type { Found } from "../edits";
import { WORD_PARTS, wordsOf } from "../learn/known-words";
import { decode, utf8Length } from "../match/bytes";
import type { Form } from "../match/spellings";
import { plainForm } from "../match/unescape";
import { isHarmlessWord } from "./vocabulary";

export interface Range {
  from: number;
  to: number;
}

/** What one log adds to the shipped vocabulary, and takes from it. In lower case. */
export interface Lexicon {
  /** Words of its keys, resource types and provider names. */
  schema: ReadonlySet<string>;
  /** Words that are somebody's name for something. They go whole, even if they split into harmless ones. */
  names: ReadonlySet<string>;
}

export interface UnknownWord extends Range {
  /** In lower case, with escapes undone. */
  word: string;
  form: Form;
}

/** A run of letters and digits, or something that is read as one, such as a UUID or a time of day. */
export interface Token extends Range {
  unknown: readonly UnknownWord[];
}

const LETTER = String.raw`[\p{L}\p{N}\p{M}]|\\{1,64}u(?!00[0-9ab]|2|fffd)[\da-fA-F]{4}|%(?:25){0,8}[89a-fA-F][\da-fA-F]`;
const PLAIN = [
  String.raw`\\{1,64}(?:u(?:00[0-9abAB]|2[\da-fA-F]{2}|fff)[\da-fA-F]|x[\da-fA-F]{2}|[nrtbf]|(?!u))`,
  String.raw`%(?:25){0,8}[0-7][\da-fA-F]|&(?:amp;){0,8}(?:amp|lt|gt|quot|apos|#\d{1,3}|#x[\da-fA-F]{1,2});`,
  // Colour codes, and box characters that were read in the wrong code page.
  String.raw`\[\d[\d;]{0,20}[mK]|Γ[öò].|â[”•].`,
  String.raw`(?:\d\dT)?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?Z?|20\d{6}T\d{6}Z|0x[\da-f]{1,16}\b`,
];
const EXPONENT = String.raw`\d(?:\.\d{1,20})?e\+\d\d\b`;
const DECIMAL = String.raw`\d{1,10}\.\d{1,20}(?:e-\d+|[mµn]?s)?(?![\p{L}\d])`;
export const UUID = String.raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}`;
// A bound on the repeat keeps the engine's stack small. A longer run is read as several.
const TOKEN = new RegExp(`${PLAIN.join("|")}|(${EXPONENT})|${DECIMAL}|(${UUID}|(?:${LETTER}){1,4000})`, "gu");

const DURATION = /^(?:(?:\d{1,9}(?:[dhmsw]|[mµnu]s))+|P(?:\d+[YMWD])*(?:T(?:\d+[HMS])+)?|\d{1,6}[KMGT]i?B?)$/;
const CHUNK_SIZE = /^(?=.*\d)[\da-f]{2,5}$/;
const DATE_OR_EPOCH = /^(?:20[0-3]\d[01]\d[0-3]\d(?:\d{6})?|1[5-9]\d{8}(?:\d{3}){0,3})$/;
const TRACE_KEY =
  /(?:req(?:uest)?|trans(?:action)?|invocation|correlation|trace|activity)[-_. ]?id["'\\]*(?:\s?[:=]\s?|>)["'\\[]*$|cf-ray\W+$/i;
const TORN_PREFIX = /^(?:[a-z][a-z.-]{0,60}_v\d+\.\d+\.\d+\w{0,4}: |[A-Z]{1,5}\] +p(?:lugin|rovider)\.)/;
const NONE: readonly UnknownWord[] = [];
const MOST_REMEMBERED = 100_000;

/** Small, a date, or round in a way that sizes, limits and time-outs are and ids are not. */
function isHarmlessNumber(digits: string): boolean {
  if (digits.length <= 5 || DATE_OR_EPOCH.test(digits)) return true;
  const number = Number(digits);
  const isLimit = Number.isInteger(Math.log2(number + 1));
  return digits.length <= 13 && (isLimit || number % 10_000 === 0 || number % 3600 === 0 || number % 65_536 === 0);
}

function whole(run: string): UnknownWord[] {
  return [{ from: 0, to: run.length, word: plainForm(run).toLowerCase(), form: "plain" }];
}

/** The parts of a run that are not known to be harmless. Camel case is split; a random-looking run is one word. */
export function unknownParts({ schema, names }: Lexicon, run: string): readonly UnknownWord[] {
  const lowered = run.toLowerCase();
  if (/^\d+$/.test(run)) return isHarmlessNumber(run) || isPlaceholder(run) ? NONE : whole(run);
  if (names.has(lowered)) return whole(run);
  const isKnown = (word: string): boolean => schema.has(word) || isHarmlessWord(word);
  if (isKnown(lowered) || isPlaceholder(run) || DURATION.test(run) || CHUNK_SIZE.test(run)) return NONE;
  if (/[^A-Za-z\d]/.test(run)) return whole(run);

  const unknown: UnknownWord[] = [];
  let [scraps, words] = [0, 0];
  for (const { 0: part, index } of run.matchAll(WORD_PARTS)) {
    const word = part.toLowerCase();
    if (part.length === 1 || /^\d{1,4}$/.test(part)) scraps++;
    else if (!isKnown(word) || names.has(word))
      unknown.push({ from: index, to: index + part.length, word, form: "plain" });
    else if (part.length > 2) words++;
    else scraps += 0.5;
  }
  const looksLikeWords =
    unknown.length === 0 ? scraps <= 4 + words : words >= unknown.length + scraps && !/\d/.test(run);
  return looksLikeWords ? unknown : whole(run);
}

/** Inside a name even harmless words go: together they are not harmless. */
export function goesInPhrase(run: string): boolean {
  return run.length > 1 && !/^\d{1,3}$/.test(run) && !isPlaceholder(run);
}

function everyPart({ names }: Lexicon, run: string): UnknownWord[] {
  if (names.has(run.toLowerCase()) || !/^[A-Za-z][a-z]+(?:[A-Z][a-z]+)+$/.test(run)) return whole(run);
  return [...run.matchAll(WORD_PARTS)].map(({ 0: part, index }) => ({
    ...whole(part)[0],
    from: index,
    to: index + part.length,
  }));
}

/**
 * A trace id is harmless. So is the `erraform` that is left of `C:\terraform` when `\t` is read as a tab, and the
 * `vider` of a provider's prefix at the start of a torn line.
 */
function isExcused(text: string, index: number, run: string): boolean {
  const before = text.slice(Math.max(index - 32, 0), index);
  if (before.endsWith("\n") && TORN_PREFIX.test(text.slice(index, index + 100))) return true;
  return TRACE_KEY.test(before) || (/\\[nrtbf]$/.test(before) && isHarmlessWord(before.at(-1) + run));
}

function exponentWord(text: string): readonly UnknownWord[] {
  const [mantissa, exponent] = text.split("e+");
  const word = mantissa.replace(".", "").padEnd(Number(exponent) + 1, "0");
  const isId = word.length === Number(exponent) + 1 && !isHarmlessNumber(word) && !isPlaceholder(word);
  return isId ? [{ from: 0, to: text.length, word, form: "exponent" }] : NONE;
}

const verdicts = new WeakMap<Lexicon, Map<string, readonly UnknownWord[]>>();

function judge(lexicon: Lexicon): (run: string) => readonly UnknownWord[] {
  const known = verdicts.get(lexicon) ?? new Map<string, readonly UnknownWord[]>();
  verdicts.set(lexicon, known);
  return (run) => {
    let verdict = known.get(run);
    if (!verdict) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      const kept = structuredClone(run);
      verdict = unknownParts(lexicon, kept);
      known.set(kept, verdict);
    }
    return verdict;
  };
}

/** Visits, in order, every token outside the values that were found. Ranges are in bytes. */
export function visitTokens(lexicon: Lexicon, bytes: Uint8Array, found: Found, visit: (token: Token) => void): void {
  const verdictOn = judge(lexicon);
  const isInPhrase = overlapTest(found.phrases);
  for (const gap of gapsBetween([...found.edits, ...found.spared], bytes.length)) {
    const text = decode(bytes, gap.from, gap.to);
    const byteAt = byteCursor(text, gap);
    for (const { 0: token, 1: exponent, 2: run, index } of text.matchAll(TOKEN)) {
      const from = byteAt(index);
      const to = byteAt(index + token.length);
      let parts = run ? verdictOn(run) : exponent ? exponentWord(exponent) : NONE;
      if (run && isInPhrase(from, to) && goesInPhrase(run)) parts = everyPart(lexicon, run);
      else if (parts.length > 0 && isExcused(text, index, token)) parts = NONE;
      // Only a run of ASCII is ever split.
      const inBytes = (part: UnknownWord): UnknownWord => ({
        ...part,
        from: from + part.from,
        to: part.to === token.length ? to : from + part.to,
      });
      visit({ from, to, unknown: parts.length > 0 ? parts.map(inBytes) : NONE });
    }
  }
}

function* gapsBetween(ranges: Range[], length: number): Generator<Range> {
  let from = 0;
  for (const range of ranges.sort((a, b) => a.from - b.from)) {
    if (range.from > from) yield { from, to: range.from };
    from = Math.max(from, range.to);
  }
  if (from < length) yield { from, to: length };
}

/** Turns rising indices of a gap's text into offsets of its bytes. */
function byteCursor(text: string, { from, to }: Range): (index: number) => number {
  if (text.length === to - from) return (index) => from + index;
  let [last, offset] = [0, from];
  return (index) => {
    offset += utf8Length(text.slice(last, index));
    last = index;
    return offset;
  };
}

/** The ranges must be in order of their starts, and so must the questions. */
function overlapTest(ranges: readonly Range[]): (from: number, to: number) => boolean {
  let [next, end] = [0, 0];
  return (from, to) => {
    for (; next < ranges.length && ranges[next].from < to; next++) end = Math.max(end, ranges[next].to);
    return from < end;
  };
}

/** The runs of letters and digits in a text. */
export function runsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}\p{M}]{1,4000}/gu) ?? [];
}

export function lowerCaseWords(text: string): string[] {
  return wordsOf(text).map((part) => part.toLowerCase());
}
