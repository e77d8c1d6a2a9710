import { drop, type Passage, slice } from "../source/passage";

// The escape character as it is, and as terminals, editors and browsers show it.
const COLOUR = /(?:\x1b|\^\[|[←␛\ufffd]|\\(?:u001b|e|033|x1b)(?=\[[\d;]*m))\[[\d;?]*[A-Za-z]/g;
// With the escape character lost. "[1m10s elapsed]" and "[5m]" are durations.
const BARE_COLOUR = /\[(?:[014]|2[124]|[39]\d)(?:;\d+)*m(?!\d+s\b|\])/g;
// Jenkins puts a hidden note of its own before each colour code, and Buildkite hides a time in each line.
const HIDDEN = /\x1b\[8mha:[\w+/=]*\x1b\[0m(?=\x1b\[)|\x1b_bk;t=\d+\x07/g;

// In JSON, where brackets abound, an expression finds this sooner than `includes`.
const RESET = /\[0m/;

/** A quick test for a line or a whole block. Terraform ends every coloured stretch with a reset. */
export function mayHaveColours(text: string): boolean {
  return text.includes("\x1b") || RESET.test(text);
}

const INSIDE_WORD = /[\w./+@-]\0+[\w./+@-]/;

/** As where `grep` has marked a match. */
export function hasColourInsideWord(text: string): boolean {
  return INSIDE_WORD.test(text.replace(COLOUR, "\0"));
}

export function withoutColours(passage: Passage): Passage {
  const plain = drop(drop(passage, HIDDEN), COLOUR);
  const bare = plain.text.includes("[0m") ? drop(plain, BARE_COLOUR) : plain;
  return bare.text.endsWith("\r") ? slice(bare, 0, bare.text.length - 1) : bare;
}

/** The same for text of any number of lines, where positions do not matter. */
export function withoutColoursText(text: string): string {
  if (!mayHaveColours(text)) return text;
  const plain = text.replace(HIDDEN, "").replace(COLOUR, "");
  if (!plain.includes("[0m")) return plain;
  return plain.replace(/[^\n]+/g, (line) => (line.includes("[0m") ? line.replace(BARE_COLOUR, "") : line));
}
