import { isClosed, type Pair } from "../../decode/pair";
import { isEscaped, unescapeValue } from "../../decode/pair-value";
import { readPairs } from "../../decode/pairs";
import { lastAtMost } from "../../log/passage";
import { isCredential } from "../kinds";
import type { DetectorId } from "./detectors";
import { append, type Find, found, type Inspect, type Standing, shifted, throughEscapes, type Verdict } from "./find";
import { type Court, judge } from "./judge";
import { bareName, keyRole } from "./key-roles";
import { hidesNothing } from "./looks";
import { Memo } from "./memo";
import type { LearnOptions } from "./options";
import { PHRASES } from "./phrases";
import { anyHint, matchShape } from "./shape";
import { Surroundings } from "./surroundings";
import { NO_TOPIC, type Topic } from "./topics";
import { inspectWord } from "./words";

/** Encodings inside encodings. What is deeper still goes whole. */
export const DEEPEST_NESTING = 10;

const TOO_DEEP: Verdict = { detector: "blob", kind: "blob", reason: "text that is nested too deeply to be read" };
const NOTHING: readonly Find[] = [];
const STANDINGS: Record<Standing, number> = { open: 0, harmless: 1, id: 2, host: 3, variable: 4 };
const PHRASE_HINT = anyHint(PHRASES);
const WORD = /[^\s"\x00-\x1f\ufffd│]{6,}/g;
/** A short run of letters, or a lower-case name, has no shape. */
const SHAPELESS = /^(?:[A-Za-z]{0,11}|(?:[a-z]{1,11}[_ -]){1,8}[a-z]{1,11})[:,.]?$/;
const MEMO_CHARACTERS = 12_000_000;

/** Finds what is private in a text. The result depends on the arguments alone, so it is remembered. */
export class Inspector {
  private readonly off: ReadonlySet<DetectorId>;
  private readonly ownKeys: ReadonlySet<string>;
  private readonly memo = new Memo<readonly Find[]>(MEMO_CHARACTERS);
  private readonly topicNumbers = new Map<Topic, number>();

  constructor({ disabled = [], keys = [] }: LearnOptions) {
    this.off = new Set(disabled);
    this.ownKeys = new Set(keys.map(bareName));
  }

  text(text: string, topic: Topic, standing: Standing = "open", depth = 0): readonly Find[] {
    if (text.length < 40 && SHAPELESS.test(text) && !text.includes(" ")) return NOTHING;
    if (depth > DEEPEST_NESTING) return hidesNothing(text) ? NOTHING : [found(TOO_DEEP, text, 0, false)];
    const shelf = this.shelf(topic, standing, depth);
    return this.memo.get(shelf, text) ?? this.memo.fill(shelf, text, (copy) => this.read(copy, topic, standing, depth));
  }

  /** A value whose name is known already, as a log field's is. `pair` must start at 0. */
  pair(pair: Pair, topic: Topic): readonly Find[] {
    return this.readPair(pair, this.court([], topic, "open", 0)).finds;
  }

  private shelf(topic: Topic | undefined, standing: Standing, depth: number): number {
    if (topic && !this.topicNumbers.has(topic)) this.topicNumbers.set(topic, this.topicNumbers.size + 1);
    return ((topic ? (this.topicNumbers.get(topic) ?? 0) : 0) * 8 + STANDINGS[standing]) * 16 + depth;
  }

  private court(pairs: readonly Pair[], topic: Topic, standing: Standing, depth: number): Court {
    const inspect: Inspect = (inner, innerStanding) => this.text(inner, topic, innerStanding, depth + 1);
    return { surroundings: new Surroundings(pairs, topic), standing, ownKeys: this.ownKeys, off: this.off, inspect };
  }

  private read(text: string, topic: Topic, standing: Standing, depth: number): readonly Find[] {
    const pairs = readPairs(text);
    const court = this.court(pairs, topic, standing, depth);
    const finds: Find[] = [];
    // The stretches that have been looked into as texts of their own.
    const starts = [0];
    const ends = [0];
    for (const pair of pairs) {
      if (pair.from < ends[ends.length - 1]) continue;
      const result = this.readPair(pair, court);
      append(finds, shifted(result.finds, pair.from));
      if (!result.done) continue;
      starts.push(pair.from);
      ends.push(pair.to);
    }
    const phrases = this.readPhrases(text, court, (at) => at < ends[lastAtMost(starts, at)]);
    starts.push(text.length);
    for (let gap = 0; gap < ends.length; gap++)
      this.readWords(text.slice(ends[gap], starts[gap + 1]), ends[gap], court, depth, finds);
    if (phrases.length > 0) return [...phrases, ...outside(phrases, finds)];
    return finds.length === 0 ? NOTHING : finds;
  }

  /** `done` says that nothing in the value is left to look at. */
  private readPair(pair: Pair, court: Court): { finds: readonly Find[]; done: boolean } {
    const standing = standingUnder(pair, court.standing);
    const whole =
      isClosed(pair) ||
      (standing !== court.standing && (standing !== "open" || court.standing === "harmless") && isOneValue(pair));
    let done = whole;
    const look = (value: string): readonly Find[] => {
      const named = judge(pair, value, court);
      if (named.length === 0) return whole ? court.inspect(value, standing) : NOTHING;
      done = true;
      const secret = isCredential(named[0].kind) && named[0].detector !== "digest";
      const inner = court.inspect(
        value,
        secret && !/^(?:cookie|authorization)$/.test(named[0].detector) ? "variable" : standing,
      );
      return inner.length === 0 ? named : [...named, ...besides(named, inner)];
    };
    const finds = isEscaped(pair)
      ? throughEscapes(pair.text, (raw) => unescapeValue(raw, pair), look)
      : look(pair.text);
    return { finds, done };
  }

  private readPhrases(text: string, { standing, inspect }: Court, skip: (at: number) => boolean): Find[] {
    if (text.length < 8 || !PHRASE_HINT.test(text)) return [];
    return PHRASES.filter(({ detector, hint }) => !this.off.has(detector) && hint.test(text)).flatMap((phrase) =>
      matchShape(phrase, { text, standing, inspect }, skip),
    );
  }

  private readWords(gap: string, offset: number, court: Court, depth: number, finds: Find[]): void {
    if (gap.length < 6) return;
    for (const { 0: word, index } of gap.matchAll(WORD)) {
      if (SHAPELESS.test(word)) continue;
      const standing =
        (gap[index - 1] === " " && standingAfter(gap.slice(Math.max(0, index - 12), index))) || court.standing;
      append(finds, shifted(this.word(word, standing, depth), offset + index));
    }
  }

  private word(word: string, standing: Standing, depth: number): readonly Find[] {
    // A word is remembered whatever the topic, so what it decodes to is read without one.
    const inspect: Inspect = (inner, innerStanding) => this.text(inner, NO_TOPIC, innerStanding, depth + 1);
    const shelf = this.shelf(undefined, standing, depth);
    return (
      this.memo.get(shelf, word) ??
      this.memo.fill(shelf, word, (copy) => inspectWord(copy, standing, this.off, inspect))
    );
  }
}

/** In a sentence, the word before a value may name it. */
function standingAfter(words: string): Standing | undefined {
  if (/(?:\bversion|\bcommit|checksum|request[ -]id) $/i.test(words)) return "harmless";
  return /\b(?:uu)?id $/i.test(words) ? "id" : undefined;
}

function standingUnder({ key }: Pair, outer: Standing): Standing {
  const role = keyRole(key);
  if (role.is === "harmless" || role.is === "digest") return "harmless";
  if (role.is === "id" || role.is === "host" || role.is === "variable") return role.is;
  if (role.is === "identifier") return "id";
  return key === "" || outer === "variable" ? outer : "open";
}

/** An open value with spaces is a guess that may hold a whole sentence, unless it is a header's. */
function isOneValue({ key, text, style }: Pair): boolean {
  return text.length < 2000 && (!text.includes(" ") || (style === "line" && key.includes("-")));
}

/** The finds that no credential among `first` has taken already. */
function outside(first: readonly Find[], others: readonly Find[]): Find[] {
  const taken = first.filter((find) => !find.buried).sort((a, b) => a.from - b.from);
  const starts = taken.map((find) => find.from);
  return others.filter(({ from, to, detector }) => {
    const nearest = taken[lastAtMost(starts, to - 1)];
    if (!nearest || nearest.from >= to || nearest.to <= from) return true;
    return (
      detector !== "random" &&
      detector !== "password-shape" &&
      detector !== "email" &&
      detector !== "blob" &&
      detector !== "object-id"
    );
  });
}

/** Inside a value that goes whole, only what is worth searching for elsewhere counts. */
function besides(named: readonly Find[], inner: readonly Find[]): Find[] {
  const values = new Set(named.map((find) => find.value));
  const structured = named.length > 1 || /^[[{<]\s*["{?\w].*[\]}>]$|\s.*\s/s.test(named[0].value);
  const rest = inner.filter((find) => !values.has(find.value) && (find.global || named[0].detector === "digest"));
  return structured ? rest : outside(named, rest);
}
