import { isGroup, type Slot } from "../../../parse/values/slot";
import type { Passage } from "../../../source/passage";
import { looksRandom } from "../../../text/randomness";
import { isKnownText, isOrdinaryText, knownShare } from "../../../text/vocabulary/vocabulary";
import { partsOf } from "../../../text/words";
import type { Key } from "../context/keys";
import type { Scope } from "../context/scope";
import type { Findings } from "../findings";
import { isResourceAddress } from "../looks";
import { SlotPassage, unplaced } from "../passages";
import { KEY, LABEL } from "./evidence";
import { noteVendorWords, noteWords } from "./terms";

/** As programmers spell the fields of an API, and as HTTP spells its headers. */
const FIELD = /^[@_$]{0,2}(?:[a-z][a-z\d]*(?:[_.][a-z\d]+|[A-Z]+[a-z\d]*)*|(?:[A-Z]+[a-z\d]+){1,12}[A-Z]*)$/;
const HEADER = /^[A-Za-z][A-Za-z\d]*(?:-[A-Za-z\d]+)*$/;
const NEIGHBOURS = 8;
const READ = 1;

/** Tells the keys of a schema, which vouch for their words, from those of a map that the owner filled. */
export class KeyTerms {
  private readonly noted = new WeakMap<Key, number>();

  /** `readPlain` looks for shapes, since a key may be an address or an id. */
  constructor(
    private readonly findings: Findings,
    private readonly readPlain: (key: Passage) => void,
  ) {}

  note(scope: Scope, index: number, known: Key, outer: Passage): void {
    const slot = scope.group.children[index];
    const { key } = slot;
    const noted = this.noted.get(known) ?? 0;
    const isOwners = scope.holds === "tags" || scope.holds === "variables";
    if (noted & (isOwners ? LABEL : KEY) || slot.notation === "prose" || slot.notation === "flag") return;
    const evidence = isOwners ? LABEL : isSchemas(scope, slot, index, known) ? KEY : 0;
    if (evidence === 0 && noted & READ) return;
    this.noted.set(known, noted | evidence | READ);

    const at = unplaced(key, new SlotPassage(slot, outer));
    if (!(noted & READ)) this.readPlain(at);
    if (evidence === KEY) noteVendorWords(this.findings, at, key, KEY);
    else if (evidence === LABEL && FIELD.test(key)) noteWords(this.findings, at, key, LABEL);
  }
}

function isSchemas({ group }: Scope, slot: Slot, index: number, { role }: Key): boolean {
  const { key, notation } = slot;
  if (key.length > 80 || looksRandom(key) || isResourceAddress(key)) return false;
  if (
    isKnownText(key) ||
    (FIELD.test(key) && partsOf(key).length > 1 && (isOrdinaryText(key) || knownShare(key) > 0.5))
  )
    return true;
  if (role !== "unknown" && isOrdinaryText(key)) return true;
  if (notation === "header" || (notation === "field" && key.includes("-"))) return HEADER.test(key);
  // A plain word that opens an object is as often a name in a map.
  if (!FIELD.test(key) || (isGroup(slot) && /^[A-Za-z][a-z\d]*$/.test(key))) return false;
  const others = group.children
    .slice(Math.max(index - NEIGHBOURS, 0), index + NEIGHBOURS)
    .filter((it) => it.key !== "");
  const known = others.filter((other) => isKnownText(other.key)).length;
  if (partsOf(key).length > 1 || notation === "query") return known * 2 >= others.length;
  return known >= 2 && known * 3 >= others.length * 2 - 2;
}
