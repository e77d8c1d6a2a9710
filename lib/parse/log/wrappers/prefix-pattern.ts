// From examples of a prefix to patterns that match it on every line. Redaction keeps punctuation, and gives equal
// words equal stand-ins, so the same examples give the same patterns after it.

const DELIMITERS = String.raw`[\]()<>|│┃:#="`;
const DELIMITER = new RegExp(`([${DELIMITERS}])`);
const WORD = new RegExp(String.raw`[^\s${DELIMITERS}]+`, "g");
const ANY_WORD = String.raw`[^\s${DELIMITERS}]{1,300}`;
const ANY_WORDS = `[^${DELIMITERS}{}]{0,300}`;
const NUMBER = /^[+-]?\d[\d.,/+TZ-]*(?:[hmµn]?s?\d*){0,2}$/;
const ANY_NUMBER = String.raw`[+-]?\d[\d.,/+TZhmµns-]{0,40}`;

/** Equal for prefixes that one pattern should match. */
export function shapeOf(prefix: string): string {
  const { gaps, delimiters } = partsOf(prefix);
  const shape = (gap: string): string => gap.replace(WORD, (word) => (isText(word) ? "w" : word));
  const ending = /\s*$/.exec(prefix)?.[0];
  const words = isStructured(prefix) ? delimiters.join("") + shape(gaps[gaps.length - 1]) : shape(prefix);
  return `${words.trim().replace(/\s+/g, " ")}\n${ending}`;
}

/** Whether it has so much punctuation that no line of a log starts like it, whatever the words between. */
export function isStructured(prefix: string): boolean {
  return isText(prefix) && (/[|│┃]/.test(prefix) || partsOf(prefix).delimiters.length >= 2);
}

/** How much of the examples a pattern keeps: only their punctuation, their words too, or also their numbers' widths. */
export type Fit = "punctuation" | "words" | "widths";

/** The examples must have one shape. */
export function patternOf(examples: readonly string[], fit: Fit): RegExp {
  const [example] = examples;
  const ending = /\s*$/.exec(example)?.[0] ?? "";
  if (ending === example) return new RegExp(`^${ending}`);
  const isFree = fit === "punctuation" && isStructured(example);
  const { delimiters } = partsOf(example);
  const gaps = examples.map((prefix) => partsOf(prefix.trimEnd()).gaps);
  const parts = gaps[0].map((_, index) => {
    const values = [...new Set(gaps.map((own) => own[index]))];
    if (index === delimiters.length) return wordsPattern(values, fit, isFree, index === 0);
    const gap = isFree ? freePattern(values, index === 0) : wordsPattern(values, fit, false, index === 0);
    return gap + literal(delimiters[index]);
  });
  // An editor may have trimmed the prefix of an empty line.
  return new RegExp(String.raw`^${parts.join("")}(?:${ending}|\s*$)`);
}

function partsOf(prefix: string): { gaps: string[]; delimiters: string[] } {
  const parts = prefix.split(DELIMITER);
  return { gaps: parts.filter((_, at) => at % 2 === 0), delimiters: parts.filter((_, at) => at % 2 === 1) };
}

function freePattern(values: readonly string[], isFirst: boolean): string {
  if (!isFirst) return ANY_WORDS;
  // So that Terraform's own indented lines, such as those of a field's block, do not pass for a prefix.
  if (values.every((value) => value.trim() === "")) return `(?:${values.join("|")})`;
  return String.raw`(?=\s{0,20}[^\s${DELIMITERS}])${ANY_WORDS}`;
}

function wordsPattern(values: readonly string[], fit: Fit, isFree: boolean, isFirst: boolean): string {
  const lists = values.map((value): string[] => value.match(WORD) ?? []);
  const alternatives = [...new Set(lists.map(({ length }) => length))].map((count) => {
    const alike = lists.filter(({ length }) => length === count);
    const slots = alike[0].map((_, index) => [...new Set(alike.map((words) => words[index]))]);
    return slots.map((words) => wordPattern(words, fit, isFree)).join(String.raw`\s{1,200}`);
  });
  // A counter is padded until it has grown.
  const isPadded = values.some((value) => /^\s/.test(value)) || (isFirst && /^\d+$/.test(lists[0][0] ?? ""));
  const space = (isWanted: boolean): string => (isWanted ? String.raw`\s{0,200}` : "");
  return `${space(isPadded)}(?:${alternatives.join("|")})${space(values.some((value) => /\S\s+$/.test(value)))}`;
}

function wordPattern(words: readonly string[], fit: Fit, isFree: boolean): string {
  if (words.every((word) => NUMBER.test(word))) {
    if (fit === "widths") return `(?:${[...new Set(words.map(({ length }) => `\\S{${length}}`))].join("|")})`;
    return words.every((word) => /^\d+$/.test(word)) ? String.raw`\d{1,30}` : ANY_NUMBER;
  }
  const isAny = fit === "punctuation" && isText(words[0]) && (isFree || words.length > 1);
  return isAny ? ANY_WORD : `(?:${words.map(literal).join("|")})`;
}

function isText(word: string): boolean {
  return /[\p{L}\d]/u.test(word);
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

const FLAG =
  /^(?:\w|std(?:out|err)|out|err(?:or)?|trace|debug|info|warn(?:ing)?|[AP]M|UTC|GMT|Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|[IWE]\d{4})$/i;
/** Longer than a counter and no time since 1970, or an address. */
const PRIVATE_NUMBER = /^(?!1\d{9}(?:\d{3}){0,3}$)\d{8,}$|^\d+\.\d+\.\d+\.\d+$/;

/** The words of a prefix that name something, as against its time, counter, level or stream. */
export function namesIn(prefix: string): RegExpExecArray[] {
  return [...prefix.matchAll(WORD)].filter(
    ([word]) => isText(word) && !FLAG.test(word) && (!NUMBER.test(word) || PRIVATE_NUMBER.test(word)),
  );
}
