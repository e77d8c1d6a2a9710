import { knownShare } from "./vocabulary/vocabulary";

/** For each letter, those that commonly follow it in English and in the names that programs use. */
const FOLLOWERS = [
  "bcdfgiklmnprstuvwxyz",
  "aeijlorsuy",
  "acehiklorstuy",
  "abdegilnorsuy",
  "abcdefgilmnpqrstuvwxy",
  "aefilorstuy",
  "aeghilnorsu",
  "aeiortu",
  "abcdefgklmnoprstvxz",
  "aeosu",
  "aeimsu",
  "abdeilostuy",
  "abeilmopsu",
  "acdefgiklnostuvy",
  "abcdfgiklmnoprstuvwx",
  "acehiloprstu",
  "lu",
  "acdefgiklmnoprstuvy",
  "acehiklmnopqstuy",
  "acefhiloprstuwy",
  "abcdefgilmnprst",
  "aeiop",
  "aehinors",
  "aceipt",
  "elmnopst",
  "aeiou",
];

const COMMON_PAIRS = new Uint8Array(26 * 26).map((_, pair) =>
  Number(FOLLOWERS[Math.floor(pair / 26)].includes(String.fromCharCode(97 + (pair % 26)))),
);

const OTHER = 0;
const LOWER = 1;
const UPPER = 2;
const DIGIT = 3;

function classOf(code: number): number {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  return code >= 48 && code <= 57 ? DIGIT : OTHER;
}

function isCommonPair(text: string, at: number): boolean {
  return COMMON_PAIRS[((text.charCodeAt(at - 1) | 32) - 97) * 26 + (text.charCodeAt(at) | 32) - 97] === 1;
}

/** A capital and two more letters that could begin a word. */
function startsWord(text: string, at: number): boolean {
  return (
    classOf(text.charCodeAt(at + 1)) === LOWER &&
    classOf(text.charCodeAt(at + 2)) === LOWER &&
    isCommonPair(text, at + 1) &&
    isCommonPair(text, at + 2)
  );
}

/** How unlike a name the step to the character at `at` is, from 0 to 1. */
function surprise(text: string, at: number, before: number, now: number): number {
  if (now === UPPER && startsWord(text, at)) return 0.1;
  if (before === DIGIT || now === DIGIT) return before === now ? 0 : 1;
  if (before === LOWER && now === UPPER) return 1;
  return isCommonPair(text, at) ? 0 : 1;
}

/** The share of steps between letters and digits that a name would not take: near 0 for words, 0.7 for base64. */
export function randomness(text: string): number {
  let steps = 0;
  let total = 0;
  for (let at = 1, before = classOf(text.charCodeAt(0)); at < text.length; at++) {
    const now = classOf(text.charCodeAt(at));
    if (before !== OTHER && now !== OTHER) {
      steps++;
      total += surprise(text, at, before, now);
    }
    before = now;
  }
  return steps === 0 ? 0 : total / steps;
}

export const SHORTEST_RANDOM = 12;

/** The longer a text, the less of it has to be odd. */
export function looksRandom(text: string): boolean {
  const { length } = text;
  if (length < SHORTEST_RANDOM) return false;
  // No id, time or size has so many digits.
  if (!/[a-z]/i.test(text)) return length >= 30 && /^\d+$/.test(text);
  if (/^[0-9a-f]+$/i.test(text)) return length >= 16 && /\d/.test(text);
  const odd = randomness(text);
  if (odd >= (length < 16 ? 0.45 : length < 20 ? 0.36 : length < 32 ? 0.3 : 0.25)) return true;
  return odd >= (length < 16 ? 0.3 : 0.18) && isJumbled(text);
}

/** By chance a random text may be easy to say. It still has no word in it, and keeps changing its kind of character. */
function isJumbled(text: string): boolean {
  const changes = text.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])/g)?.length ?? 0;
  return changes >= 3 && /[A-Za-z\d]{12}/.test(text) && !/\d{6}/.test(text) && knownShare(text) < 0.2;
}
