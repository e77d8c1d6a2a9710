import { type Passage, replace, slice } from "./passage";

// The escape character as it is, and as terminals, editors and browsers show it.
const COLOUR = /(?:\x1b|\^\[|[←␛\ufffd]|\\(?:u001b|e|033|x1b)(?=\[[\d;]*m))\[[\d;?]*[A-Za-z]/g;
// With the escape character lost. "[1m10s elapsed]" and "[5m]" are durations.
const BARE_COLOUR = /\[(?:[014]|2[124]|[39]\d)(?:;\d+)*m(?!\d+s\b|\])/g;
// Jenkins puts a hidden note of its own before each colour code.
const JENKINS_NOTE = /\x1b\[8mha:[\w+/=]*\x1b\[0m(?=\x1b\[)/g;

const RESET = /\[0m/;

const nothing = (): string => "";

/** A quick test for a line or a whole block. Terraform ends every coloured stretch with a reset. */
export function mayHaveColours(text: string): boolean {
  return text.includes("\x1b") || RESET.test(text);
}

export function withoutColours(passage: Passage): Passage {
  const visible = passage.text.includes("[8mha:") ? replace(passage, JENKINS_NOTE, nothing) : passage;
  const plain = replace(visible, COLOUR, nothing);
  const bare = plain.text.includes("[0m") ? replace(plain, BARE_COLOUR, nothing) : plain;
  return bare.text.endsWith("\r") ? slice(bare, 0, bare.text.length - 1) : bare;
}
