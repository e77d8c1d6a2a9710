import { detach } from "../../source/source";

// Wider than the placeholders themselves: to skip a number needlessly costs nothing, to reuse one misleads.
const LIKE_A_PLACEHOLDER =
  /redacted-[a-z]{1,12}-\d+|a{8}-0000-4000-8000-\d{12}|(?:a{8}|a{4}|account|org|user|bucket|id|host|domain|custom|word)\d{1,250}|(?<!\d)(?:900\d{1,40}|2[45]\d(?:\.\d{1,3}){3}|2001:0?db8(?::[\da-f]{0,4}){2,7})/gi;

/** Adds, in lower case, whatever in the text a new placeholder must not be equal to. */
export function collectTaken(text: string, taken: Set<string>): void {
  for (const found of text.match(LIKE_A_PLACEHOLDER) ?? []) taken.add(detach(found.toLowerCase()));
}
