import { detach } from "../../source/source";
import { decode, isDigit, LOWERED } from "../match/bytes";
import { findNeedles, indexNeedles, type NeedleIndex } from "../match/needles";

const STEMS = ["account", "org", "user", "bucket", "id", "host", "domain", "custom", "word"];
// Wider than the placeholders themselves: to skip a number needlessly costs nothing, to reuse one misleads.
const LIKE_A_PLACEHOLDER = new RegExp(
  String.raw`^(?:redacted-[a-z]+-\d+|a{8}-0000-4000-8000-\d{12}|(?:a{4}|a{8}|${STEMS.join("|")}|900)\d+|2\d\d(?:\.\d{1,3}){3}|2001:0?db8(?::[\da-f]{0,4}){2,7})`,
);
const LONGEST = 260;
const LETTER_A = 97;

let beginnings: NeedleIndex | undefined;

function indexBeginnings(): NeedleIndex {
  const counted = [...STEMS, "aaaa", "900"].flatMap((stem) => [..."0123456789"].map((digit) => stem + digit));
  const networks = Array.from({ length: 15 }, (_, index) => `${240 + index}.`);
  return indexNeedles([...counted, ...networks, "redacted-", "aaaaaaaa-", "2001:db8", "2001:0db8"]);
}

/** Adds, in lower case, whatever in the text a new placeholder must not be equal to. */
export function collectTaken(text: Uint8Array, taken: Set<string>): void {
  beginnings ??= indexBeginnings();
  findNeedles(beginnings, text, (_, start) => {
    if (isDigit(text[start]) && isDigit(text[start - 1])) return true;
    const isLongId =
      LOWERED[text[start]] === LETTER_A && decode(text, Math.max(start - 4, 0), start).toLowerCase() === "aaaa";
    const from = isLongId ? start - 4 : start;
    const found = LIKE_A_PLACEHOLDER.exec(decode(text, from, from + LONGEST).toLowerCase());
    if (found) taken.add(detach(found[0]));
    return true;
  });
}
