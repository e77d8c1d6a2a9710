import { type Characters, NOTHING } from "./characters";
import { foldedSign, type Runs } from "./runs";
import type { Range } from "./spellings";

/** The characters of a value before its first run and after its last, as in `#secret!`. */
export interface Signs {
  before: number[];
  after: number[];
}

interface Sign extends Range {
  code: number;
}

/** Each escaping of a sign takes about three more bytes. */
const BYTES_PER_SIGN = 24;

/** The backslashes before a sign count as part of it. */
function signsIn(characters: Characters, from: number, to: number): Sign[] {
  const signs: Sign[] = [];
  for (let start = from, at = from; at < to; at = characters.end) {
    const code = characters.read(at);
    if (code === NOTHING) continue;
    signs.push({ code: foldedSign(code), from: start, to: characters.end });
    start = characters.end;
  }
  return signs;
}

export function signsAround({ characters, bytes }: Runs, from: number, to: number): Signs {
  const codes = (start: number, end: number): number[] => signsIn(characters, start, end).map(({ code }) => code);
  return { before: codes(0, from), after: codes(to, bytes.length) };
}

/** Widens a match by the signs on each side where they are all there, and tells whether they were on both. */
export function withSigns(match: Range, signs: Signs | undefined, runs: Runs, gapFrom: number): boolean {
  if (!signs) return true;
  const { before, after } = signs;
  const end = Math.min(match.to + after.length * BYTES_PER_SIGN, runs.bytes.length);
  const leading = before.length === 0 ? [] : signsIn(runs.characters, gapFrom, match.from).slice(-before.length);
  const trailing = signsIn(runs.characters, match.to, end).slice(0, after.length);
  const leads = before.every((code, at) => leading[at]?.code === code);
  const trails = after.every((code, at) => trailing[at]?.code === code);
  if (leads) match.from = leading[0]?.from ?? match.from;
  if (trails) match.to = trailing.at(-1)?.to ?? match.to;
  return leads && trails;
}
