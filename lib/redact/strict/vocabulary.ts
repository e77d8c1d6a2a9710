import { COMMON_WORDS } from "./common-words";
import { STRUCTURE_WORDS } from "./structure-words";

interface Vocabulary {
  structure: Set<string>;
  all: Set<string>;
}

let vocabulary: Vocabulary | undefined;

function load(): Vocabulary {
  const split = (words: string): string[] => words.trim().split(/\s+/);
  vocabulary ??= {
    structure: new Set(split(STRUCTURE_WORDS)),
    all: new Set(split(STRUCTURE_WORDS + COMMON_WORDS)),
  };
  return vocabulary;
}

/** An ending, and what the listed word may have in its place. */
const ENDINGS: readonly (readonly [string, ...string[]])[] = [
  ["s", ""],
  ["es", ""],
  ["ies", "y"],
  ["ed", "", "e"],
  ["ied", "y"],
  ["ing", "", "e"],
  ["ly", ""],
  ["able", "", "e"],
  ["ion", "", "e"],
  ["ation", "", "e"],
  ["ment", ""],
];

function holds(words: ReadonlySet<string>, word: string): boolean {
  if (words.has(word)) return true;
  return ENDINGS.some(([ending, ...others]) => {
    if (!word.endsWith(ending) || word.length < ending.length + 2) return false;
    const stem = word.slice(0, -ending.length);
    const undoubled = stem.at(-1) === stem.at(-2) && words.has(stem.slice(0, -1));
    return undoubled || others.some((other) => stem.length + other.length > 2 && words.has(stem + other));
  });
}

// Each of these takes a word in lower case.

/** Listed just as it is. */
export function isListedWord(word: string): boolean {
  return load().all.has(word);
}

/** Listed, or an inflection of a listed word. */
export function isHarmlessWord(word: string): boolean {
  const { all } = load();
  return holds(all, word) || (word.length > 5 && /^(?:un|re)/.test(word) && holds(all, word.slice(2)));
}

/** A word that a log is read by. It stays even if the user has named something so. */
export function isStructureWord(word: string): boolean {
  return holds(load().structure, word);
}
