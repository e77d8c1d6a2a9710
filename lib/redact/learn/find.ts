import { linePassage, type Passage } from "../../source/passage";
import type { Kind } from "../sighting";
import type { DetectorId } from "./detectors";

export interface Verdict {
  detector: DetectorId;
  kind: Kind;
  reason: string;
}

/** A sighting within one text. It knows nothing of lines, so it holds for every repetition of that text. */
export interface Find extends Verdict {
  value: string;
  from: number;
  to: number;
  global: boolean;
  /** It lies inside the base64 or the like at `from`, so it has no place of its own. */
  buried: boolean;
}

/** What the name over a text says of the words in it. */
export type Standing =
  | "open"
  /** Trace ids, hashes, versions: looking random, or like an address, means nothing here. */
  | "harmless"
  | "id"
  | "host"
  /** Any name in it is a variable's. */
  | "variable";

/** Looks into a text one level further down. */
export type Inspect = (text: string, standing: Standing) => readonly Find[];

export const NOTHING: readonly Find[] = [];

/** A longer value is not searched for: it goes where it is found, and so does each repetition of it. */
const LONGEST_GLOBAL = 16_000;

export function found({ detector, kind, reason }: Verdict, value: string, from: number, global = true): Find {
  const to = from + value.length;
  return { detector, kind, reason, value, from, to, global: global && value.length <= LONGEST_GLOBAL, buried: false };
}

export function moved(find: Find, from: number, to: number): Find {
  const { detector, kind, reason, value, global, buried } = find;
  return { detector, kind, reason, value, from, to, global, buried };
}

export function appendShifted(list: Find[], finds: readonly Find[], offset: number): void {
  for (const find of finds) list.push(offset === 0 ? find : moved(find, find.from + offset, find.to + offset));
}

/** Looks at `raw` with its escapes undone, and gives positions in `raw`. */
export function throughEscapes(
  raw: string,
  undo: (passage: Passage) => Passage,
  look: (text: string) => readonly Find[],
): readonly Find[] {
  const passage = undo(linePassage(raw, 0));
  const finds = look(passage.text);
  if (passage.text === raw) return finds;
  return finds.map((find) => {
    const spans = passage.locate(find.from, find.to);
    return moved(find, spans[0].from, spans[spans.length - 1].to);
  });
}

/** What was found in a blob's decoded text, to be searched for elsewhere. */
export function buriedIn(blob: Pick<Find, "from" | "to">, finds: readonly Find[]): Find[] {
  return finds.filter((find) => find.global).map((find) => ({ ...moved(find, blob.from, blob.to), buried: true }));
}

/** The same length, with NULs for what was found, so that nothing reads it again. */
export function blanked(text: string, finds: readonly Find[]): string {
  let result = "";
  let at = 0;
  for (const { from, to } of finds.toSorted((a, b) => a.from - b.from)) {
    if (to <= at) continue;
    result += text.slice(at, from).padEnd(to - at, "\0");
    at = to;
  }
  return result + text.slice(at);
}
