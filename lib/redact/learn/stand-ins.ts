import { hexText } from "../../parse/values/bytes";
import type { Find } from "./find";
import { isPublicUuid } from "./identifiers";

// Most new texts in a long log are old ones with other ids or another time. No detector cares which id it
// sees, so a text is inspected with stand-ins for them, and what was found in one such text serves for all.

/** A text with stand-ins, each as long as what it stands for. */
export interface Generalised {
  text: string;
  /** By stand-in. */
  originals: Map<string, string>;
}

const VARYING =
  /\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}|[0-9a-f]{8,32})\b|\d{6,15}\b|:[0-5]\d(?:\.\d{1,9}Z|Z| GMT))/g;
/** Placeholders, long numbers and the MD5 of nothing. */
const TELLING_HEX = /aaaa|0000|^\d+$|^[a-f]+$|^d41d8cd98f00/;
/** Placeholders, dates and round sizes. */
const TELLING_NUMBER = /^(?:900|20)|000/;
/** What follows one of these starts with part of an escape. */
const ESCAPE_SIGNS = "%\\#";
const RANDOM_HEX = "7f3c9e1b84d2a6f05c8b3e7d9f2a4c6e1b5d8f3a";
/** Two hex digits tell stand-ins apart. */
const MOST_STAND_INS = 256;

export function generalise(text: string): Generalised {
  const standIns = new Map<string, string>();
  const originals = new Map<string, string>();
  const general = text.replace(VARYING, (found: string, at: number) => {
    if (at > 0 && ESCAPE_SIGNS.includes(text[at - 1])) return found;
    let standIn = standIns.get(found);
    if (standIn !== undefined) return standIn;
    standIn = originals.size < MOST_STAND_INS ? standInFor(found, originals.size) : undefined;
    if (standIn === undefined || originals.has(standIn)) return found;
    standIns.set(found, standIn);
    originals.set(standIn, found);
    return standIn;
  });
  return { text: general, originals };
}

function standInFor(found: string, count: number): string | undefined {
  if (found[0] === ":") return `:${String(count % 60).padStart(2, "0")}${found.slice(3).replace(/\d/g, "1")}`;
  if (found.length < 16) {
    if (TELLING_NUMBER.test(found) || Number(found) % 1024 === 0) return undefined;
    return `${found.slice(0, 4).padEnd(found.length - 2, "7")}${(count % 9) + 1}7`;
  }
  if (TELLING_HEX.test(found)) return undefined;
  const tail = count.toString(16).padStart(2, "0");
  if (found[8] === "-") return isPublicUuid(found) ? undefined : `7f3c9e1b-84d2-46f0-9c8b-3e7d9f2a4c${tail}`;
  return hexText(found) === undefined ? RANDOM_HEX.slice(0, found.length - 2) + tail : undefined;
}

/** What was found in the general text, with the values of the original. */
export function restore(finds: readonly Find[], original: string, { text, originals }: Generalised): readonly Find[] {
  return finds.map((find) => {
    const { detector, kind, reason, value, from, to, global, buried } = find;
    let own = value;
    if (to - from === value.length && text.startsWith(value, from)) own = original.slice(from, to);
    else if (!buried) own = withOriginals(value, originals);
    return own === value ? find : { detector, kind, reason, value: own, from, to, global, buried };
  });
}

function withOriginals(value: string, originals: ReadonlyMap<string, string>): string {
  const held = [...originals.keys()].filter((standIn) => value.includes(standIn)).sort((a, b) => b.length - a.length);
  return held.length === 0 ? value : value.replace(new RegExp(held.join("|"), "g"), (it) => originals.get(it) ?? it);
}
