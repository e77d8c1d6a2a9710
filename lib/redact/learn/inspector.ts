import { lastAtMost } from "../../base/sorted";
import { isClosed, type Pair } from "../../parse/values/pair";
import { isEscaped, unescapeValue } from "../../parse/values/pair-value";
import { readPairs } from "../../parse/values/pairs";
import { isCredential } from "../kinds";
import type { DetectorId } from "./detectors";
import {
  appendShifted,
  blanked,
  buriedIn,
  type Find,
  found,
  type Inspect,
  NOTHING,
  type Standing,
  throughEscapes,
  type Verdict,
} from "./find";
import { type Court, dependsOnNeighbours, judge } from "./judge";
import { bareName, keyRole } from "./key-roles";
import { hidesNothing } from "./looks";
import { Memo } from "./memo";
import type { LearnOptions } from "./options";
import { besides, outside } from "./overlaps";
import { PHRASES } from "./phrases";
import { wholeSecret } from "./secret-values";
import { Hints, matchShape } from "./shape";
import { type Ruling, Surroundings } from "./surroundings";
import { NO_TOPIC, type Topic } from "./topics";
import { inspectWord } from "./words";

/** Encodings inside encodings. What is deeper still goes whole. */
export const DEEPEST_NESTING = 10;

const TOO_DEEP: Verdict = { detector: "blob", kind: "blob", reason: "text that is nested too deeply to be read" };
const SECRET_BODY: Verdict = {
  detector: "container",
  kind: "secret",
  reason: "the body of a request or an answer about a secret",
};
const LAST_BODY = /(\n\r?\n)(\S{1,4000})\s{0,8}(?:\n-{20,80}\s{0,8})?$/;
const BARE_BODY = /^("?)(?![{[<]|---|\w+=[^=])([^\s"]{4,4000})\1\s*$/;
const STANDINGS: Record<Standing, number> = { open: 0, harmless: 1, id: 2, host: 3, variable: 4 };
const DOUBTS = { suspect: 1, unknown: 2 };
const STYLES: Record<Pair["style"], number> = {
  quoted: 0,
  element: 1,
  block: 2,
  query: 3,
  line: 4,
  assigned: 5,
  struct: 6,
  prose: 7,
  flag: 8,
};
const PHRASE_HINTS = new Hints(PHRASES);
/** V8 keeps a backtrack entry for each character of a counted repeat, so a longer word is read in overlapping parts. */
const LONGEST_WORD = 1_000_000;
const OVERLAP = 20_000;
const WORD = new RegExp(`[^\\s"\\x00-\\x1f\\ufffd│]{6,${LONGEST_WORD}}`, "g");
/** A short run of letters, a lower-case name, a small number or a time has no shape. */
const SHAPELESS =
  /^(?:[A-Za-z]{0,11}|(?:[a-z]{1,11}[_-]){1,8}[a-z]{1,11}|\d{1,5}|(?:\d{4}-\d\d-\d\dT)?\d\d:\d\d:\d\d(?:\.\d{1,9})?Z?)[:,.]?$/;
const SHORTEST_SHAPE = 6;
const MEMO_CHARACTERS = 6_000_000;

/** What a pair came to. `done` says that nothing in its value is left to look at. */
interface PairResult {
  finds: readonly Find[];
  done: boolean;
}

/** What a line between the pairs came to. `phrases` has a bit for each phrase that it hints at. */
interface LineResult {
  finds: readonly Find[];
  phrases: number;
}

interface Level extends Court {
  topic: Topic;
  depth: number;
  surroundings: Surroundings;
}

/**
 * Finds what is private in a text: first by the names of its pairs, then by shape in what they leave. Logs repeat
 * themselves with a few ids changed, so results are remembered by text, by pair, by line and by word.
 */
export class Inspector {
  private readonly off: ReadonlySet<DetectorId>;
  private readonly ownKeys: ReadonlySet<string>;
  private readonly texts = new Memo<readonly Find[]>(MEMO_CHARACTERS);
  private readonly pairs = new Memo<PairResult>(MEMO_CHARACTERS);
  private readonly lines = new Memo<LineResult>(MEMO_CHARACTERS);
  private readonly words = new Memo<readonly Find[]>(MEMO_CHARACTERS);

  constructor({ disabled = [], keys = [] }: LearnOptions) {
    this.off = new Set(disabled);
    this.ownKeys = new Set(keys.map(bareName));
  }

  /** A whole message, which the caller remembers. */
  message(text: string, topic: Topic): readonly Find[] {
    const finds = this.read(text, topic, "open", 0);
    const body = topic.store === "secrets" ? LAST_BODY.exec(text) : null;
    return body ? [...finds, ...this.bareBody(body[2], body.index + body[1].length, topic)] : finds;
  }

  /** A value whose name is known already, as a log field's is. The caller remembers it. */
  field(pair: Pair, topic: Topic): readonly Find[] {
    const level = this.level([], topic, "open", 0);
    let { finds } = this.readPair(pair, pair.text, level.surroundings.rule(pair), level);
    // Stray words before an `=` are read as a field's name, and so is base64 that ends in one.
    const inKey = this.inner(pair.key, NO_TOPIC, "open", 1);
    if (inKey.length > 0) finds = [...finds, ...buriedIn({ from: 0, to: 0 }, inKey)];
    return topic.store === "secrets" && pair.key.endsWith("body")
      ? [...finds, ...this.bareBody(pair.text, 0, topic)]
      : finds;
  }

  /** On a secret's path, a body of one word is the secret. */
  private bareBody(body: string, from: number, topic: Topic): readonly Find[] {
    const [, quote, value] = BARE_BODY.exec(body) ?? [];
    if (value === undefined || this.off.has("container")) return NOTHING;
    return wholeSecret(SECRET_BODY, value, this.level([], topic, "open", 0).inspect, from + quote.length);
  }

  private inner(text: string, topic: Topic, standing: Standing, depth: number): readonly Find[] {
    if (text.length < 40 && SHAPELESS.test(text)) return NOTHING;
    if (depth > DEEPEST_NESTING) return hidesNothing(text) ? NOTHING : [found(TOO_DEEP, text, 0, false)];
    const variant = variantOf(topic, standing, depth);
    return (
      this.texts.get(text, "", variant) ??
      this.texts.fill(text, "", variant, (copy) => this.read(copy, topic, standing, depth))
    );
  }

  private level(pairs: readonly Pair[], topic: Topic, standing: Standing, depth: number): Level {
    const inspect: Inspect = (text, innerStanding) => this.inner(text, topic, innerStanding, depth + 1);
    return {
      surroundings: new Surroundings(pairs, topic),
      standing,
      ownKeys: this.ownKeys,
      off: this.off,
      inspect,
      topic,
      depth,
    };
  }

  private read(text: string, topic: Topic, standing: Standing, depth: number): readonly Find[] {
    const pairs = readPairs(text);
    const level = this.level(pairs, topic, standing, depth);
    const finds: Find[] = [];
    // The stretches that have been looked into as texts of their own.
    const starts = [0];
    const ends = [0];
    let end = 0;
    let phrases = 0;
    for (const pair of pairs) {
      if (pair.from < end) continue;
      const result = this.pair(pair, level);
      appendShifted(finds, result.finds, pair.from);
      // A program's name may be one string of a list, and its password another.
      if (pair.key === "" && pair.text.length < 20) phrases |= PHRASE_HINTS.matching(pair.text);
      if (!result.done) continue;
      phrases |= this.readGap(text, end, pair.from, level, finds);
      end = pair.to;
      starts.push(pair.from);
      ends.push(end);
    }
    phrases |= this.readGap(text, end, text.length, level, finds);
    const taken =
      phrases === 0 ? NOTHING : this.readPhrases(text, phrases, level, (at) => at < ends[lastAtMost(starts, at)]);
    if (taken.length === 0) return finds.length === 0 ? NOTHING : finds;

    // What a phrase took may have been read as part of a longer word, as `password@host` is an email address.
    const all = [...taken, ...outside(taken, finds)];
    const rest = blanked(text, taken);
    for (let gap = 0; gap < ends.length; gap++)
      this.readGap(rest, ends[gap], starts[gap + 1] ?? text.length, level, all);
    return all;
  }

  private pair(pair: Pair, level: Level): PairResult {
    const ruling = level.surroundings.rule(pair);
    const named = level.surroundings.relabelled(pair, ruling);
    if (named !== pair) return this.readPair(named, pair.text, undefined, level);
    if (typeof ruling === "object" || dependsOnNeighbours(pair)) return this.readPair(pair, pair.text, ruling, level);
    const { key, text, style, escapes } = pair;
    const variant =
      ((variantOf(level.topic, level.standing, level.depth) * 9 + STYLES[style]) * 6 + escapes) * 3 +
      (ruling ? DOUBTS[ruling] : 0);
    return (
      this.pairs.get(text, key, variant) ??
      this.pairs.fill(text, key, variant, (copy) => this.readPair(pair, copy, ruling, level))
    );
  }

  private readPair(pair: Pair, text: string, ruling: Ruling, level: Level): PairResult {
    const standing = standingUnder(pair, level.standing);
    const changed = standing !== level.standing && (standing !== "open" || level.standing === "harmless");
    let done = isClosed(pair) || (changed && isOneValue(pair));
    const look = (value: string): readonly Find[] => {
      const named = judge(pair, value, ruling, level);
      if (named.length === 0) return done ? level.inspect(value, standing) : NOTHING;
      const { kind, detector } = named[0];
      // A generated password may hold `=` or `:`, so the whole word is still to be looked at.
      done ||= detector !== "password-shape";
      const secret = isCredential(kind) && !/^(?:cookie|authorization|digest|webhook)$/.test(detector);
      const inner = level.inspect(value, secret ? "variable" : standing);
      return inner.length === 0 ? named : [...named, ...besides(named, inner)];
    };
    const finds = isEscaped(pair) ? throughEscapes(text, (raw) => unescapeValue(raw, pair), look) : look(text);
    return { finds, done };
  }

  private readPhrases(
    text: string,
    hinted: number,
    { standing, inspect }: Level,
    skip: (at: number) => boolean,
  ): Find[] {
    return PHRASES.filter(({ detector }, index) => hinted & (1 << index) && !this.off.has(detector)).flatMap((phrase) =>
      matchShape(phrase, { text, standing, inspect }, skip),
    );
  }

  /** Adds what is in the text between two values, and gives the phrases that it hints at. */
  private readGap(text: string, from: number, to: number, { standing, depth }: Level, finds: Find[]): number {
    if (to - from < SHORTEST_SHAPE) return 0;
    const gap = text.slice(from, to);
    const variant = variantOf(NO_TOPIC, standing, depth);
    let phrases = 0;
    for (let start = 0, end = 0; start < gap.length; start = end + 1) {
      end = gap.indexOf("\n", start);
      if (end < 0) end = gap.length;
      if (end - start < SHORTEST_SHAPE) continue;
      const line = gap.slice(start, end);
      const result =
        this.lines.get(line, "", variant) ??
        this.lines.fill(line, "", variant, (copy) => this.readLine(copy, standing, depth));
      appendShifted(finds, result.finds, from + start);
      phrases |= result.phrases;
    }
    return phrases;
  }

  private readLine(line: string, standing: Standing, depth: number): LineResult {
    const finds: Find[] = [];
    for (let at = 0; ; ) {
      WORD.lastIndex = at;
      const match = WORD.exec(line);
      if (!match) break;
      const { 0: word, index } = match;
      at = index + word.length - (word.length === LONGEST_WORD ? OVERLAP : 0);
      if (!SHAPELESS.test(word))
        appendShifted(finds, this.word(word, standingAt(line, index) ?? standing, depth), index);
    }
    return { finds: finds.length === 0 ? NOTHING : finds, phrases: PHRASE_HINTS.matching(line) };
  }

  private word(word: string, standing: Standing, depth: number): readonly Find[] {
    const variant = variantOf(NO_TOPIC, standing, depth);
    const inspect: Inspect = (text, innerStanding) => this.inner(text, NO_TOPIC, innerStanding, depth + 1);
    return (
      this.words.get(word, "", variant) ??
      this.words.fill(word, "", variant, (copy) => inspectWord(copy, standing, this.off, inspect))
    );
  }
}

function variantOf(topic: Topic, standing: Standing, depth: number): number {
  return (topic.number * 5 + STANDINGS[standing]) * (DEEPEST_NESTING + 1) + depth;
}

const AFTER_HARMLESS = /(?<=(?:\bversion|\bcommit|checksum|request[ -]id) )/iy;
const AFTER_ID = /(?<=\b(?:(?:uu)?id|account|project) )/iy;

/** In a sentence, the word before a value may name it. */
function standingAt(line: string, at: number): Standing | undefined {
  if (line[at - 1] !== " ") return undefined;
  AFTER_HARMLESS.lastIndex = at;
  AFTER_ID.lastIndex = at;
  if (AFTER_HARMLESS.test(line)) return "harmless";
  return AFTER_ID.test(line) ? "id" : undefined;
}

function standingUnder({ key, style }: Pair, outer: Standing): Standing {
  const role = keyRole(key);
  if (role.is === "harmless" || role.is === "digest") return "harmless";
  if (role.is === "id" || role.is === "host" || role.is === "variable") return role.is;
  if (role.is === "identifier") return "id";
  return key === "" || outer === "variable" || (style === "prose" && role.is === "unknown") ? outer : "open";
}

/** An open value with spaces is a guess that may hold a whole sentence, unless it is a header's. */
function isOneValue({ key, text, style }: Pair): boolean {
  return text.length < 2000 && (!text.includes(" ") || (style === "line" && key.includes("-")));
}
