import { isEnglishWord, isKnownWord } from "../../text/vocabulary/vocabulary";

/** Those words of tfsift's reports and files that the vocabulary lacks. */
const OWN_WORDS = new Set(
  `anew collide collided collides cosmetic deadlock emptiness likeliest normalised panicked redaction repro rewound
  siblings skew sunset tfsift unconvertible untied upgrader weakest`.split(/\s+/),
);

/** Whether tfsift may write this word of its own accord. */
export function isOwnWording(word: string): boolean {
  const lowered = word.toLowerCase();
  return OWN_WORDS.has(lowered) || isEnglishWord(lowered) || isKnownWord(lowered);
}
