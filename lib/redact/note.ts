import { blockCount, type RedactedSource } from "../source/source";
import { decode, encode } from "../text/bytes";
import { REACHES } from "./claim";
import type { Entry } from "./ledger/ledger";
import { findEdits } from "./rewrite/edits";
import { packPlacements } from "./rewrite/placed";
import { reachOf } from "./rewrite/replacements";
import { prepareSearch } from "./rewrite/search";
import { applyEdits } from "./rewrite/splice";
import type { Settings } from "./settings";
import { isRemoved, type State } from "./state";

// The reporter's own prose: it loses every value that the log loses, and keeps its other words.

/** A shorter value would take the numbers and small words out of a sentence. */
const SHORTEST_PLACED = 3;

/** A note has no places, so a value that goes only where it stands in the log goes wherever it stands here. */
export function withoutKnownValues(text: string, entries: readonly Entry[], state: State): string {
  const { replacements } = state;
  const placed = entries
    .filter((entry) => isRemoved(state, entry) && reachOf(replacements, entry.entry) === "placed")
    .filter(({ value }) => value.length >= SHORTEST_PLACED && !value.includes("\n"));
  const bytes = encode(text);
  const layer = { search: prepareSearch(placed), placed: packPlacements([]) };
  const reaches = replacements.reaches.slice();
  for (const { entry } of placed) reaches[entry] = REACHES.indexOf("words");
  const widened = { ...replacements, reaches, layers: [...replacements.layers, layer] };
  return decode(applyEdits(widened, bytes, findEdits(widened, bytes)));
}

/** For what only the note holds: credentials and identifiers go, but it is not a log, so its words are not judged. */
export function settingsForNote(settings: Settings): Settings {
  const decisions = settings.decisions.filter(({ action }) => action !== "keep-credential");
  return { ...settings, kinds: { ...settings.kinds, name: false }, decisions, placeholders: [] };
}

export function wholeText(source: RedactedSource): string {
  return Array.from({ length: blockCount(source) }, (_, block) => source.text(block)).join("");
}
