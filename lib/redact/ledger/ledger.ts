import { isCredentialPlaceholder, isPlaceholder } from "../../text/placeholders";
import type { Sought } from "../claim";
import { type Claim, REACHES, type Reach } from "../claim";
import { isCredential, KINDS, type Kind } from "../kinds";
import { casingOfText } from "../rewrite/casing";
import type { Placement } from "../rewrite/placed";
import { packPlaceholders, type Replacements } from "../rewrite/replacements";
import type { Carried } from "../settings";
import { countedParts, Mint } from "./mint";

/** One private value. Its `entry` is its index in the ledger, and its `reach` the widest that the policy gave it. */
export interface Entry extends Sought {
  /** Every kind that the policy claimed it as, each a `kindBit`. `kind` is the first of them. */
  kinds: number;
  /** Those of them that follow it beyond its places: everywhere, or into the names that hold it. */
  everywhere: number;
  inPhrases: number;
  /** "" for a phrase, whose words have their own. */
  placeholder: string;
  reason: string;
  /** Where it was first claimed. Line 0: it comes from the settings, or from a file that only teaches. */
  input: number;
  line: number;
  /** For an address, the length of each network's prefix that it was seen with. */
  prefixes?: number[];
}

/** The entries that some claims were about, and how to find them. */
export interface Recorded {
  /** Each entry, with the widest reach that these claims give it. */
  reaches: Map<Entry, Reach>;
  placements: Placement[];
}

const KIND_BITS = new Map(KINDS.map((kind, index) => [kind, 1 << index]));
/** In place of the bit of `name`, for a word that only the strict profile removes. */
export const STRICT_BIT = 1 << KINDS.length;
const NETWORK = /^([\da-f.:]+)\/(\d{1,3})$/i;

export function kindBit(kind: Kind): number {
  return KIND_BITS.get(kind) ?? 0;
}

export function wider(one: Reach, other: Reach | undefined): Reach {
  return other && REACHES.indexOf(other) > REACHES.indexOf(one) ? other : one;
}

/** The values that were found, each with its placeholder. Entries are only ever added. */
export class Ledger {
  readonly entries: Entry[] = [];
  readonly firstEncoded: number;
  /** Credentials that differ in letter case are different; other values are one. */
  private readonly credentials = new Map<string, Entry>();
  private readonly others = new Map<string, Entry>();
  private readonly phrases = new Map<string, Entry>();
  private mint: Mint;

  /** `taken` are the placeholders that the input already holds, in lower case. */
  constructor(private readonly taken: ReadonlySet<string>) {
    this.mint = new Mint(taken, []);
    const encoded = [...taken].map((text) => Number(/^redacted-encoded-(\d+)$/.exec(text)?.[1] ?? 0));
    this.firstEncoded = encoded.reduce((a, b) => Math.max(a, b), 0) + 1;
  }

  /** Everything that a placeholder of another ledger must differ from. */
  placeholderParts(): string[] {
    return [...this.taken, ...this.entries.flatMap(({ placeholder }) => countedParts(placeholder))];
  }

  /** The identifier, word or chosen text with this value. */
  find(value: string): Entry | undefined {
    return this.others.get(value.toLowerCase());
  }

  /**
   * Numbers new values by their first position, after all that are already known. What the settings claim counts only
   * while they stand, so it leaves no mark on an entry.
   */
  record(claims: readonly Claim[], by: "policy" | "settings"): Recorded {
    const firstNew = this.entries.length;
    const rank = ({ kind, isStrict, line }: Claim): number =>
      (isCredential(kind) ? 0 : isStrict ? 4 : 2) + (line === 0 ? 1 : 0);
    const ordered = claims.filter(isReal).sort((a, b) => rank(a) - rank(b) || a.input - b.input || a.line - b.line);
    const recorded: Recorded = { reaches: new Map(), placements: [] };
    for (const claim of ordered) {
      const { kind, input, spans, reach } = claim;
      const [, value = claim.value, prefix] = (kind.endsWith("-address") && NETWORK.exec(claim.value)) || [];
      const entry = this.entryFor(claim, value);
      if (by === "policy") mark(entry, claim);
      if (prefix !== undefined) entry.prefixes = [...new Set([...(entry.prefixes ?? []), Number(prefix)])];
      recorded.reaches.set(entry, wider(reach, recorded.reaches.get(entry)));
      if (spans) recorded.placements.push({ input, spans, entry: entry.entry, casing: casingOfText(value) });
    }
    this.number(this.entries.slice(firstNew));
    return recorded;
  }

  /** Gives every entry its placeholder anew, since the settings now carry others. */
  renumber(carried: readonly Carried[]): void {
    this.mint = new Mint(this.taken, carried);
    this.number(this.entries);
  }

  /** Of these entries, those that only the user's decisions remove are numbered in this order. */
  numberChosen(entries: readonly Entry[]): void {
    for (const entry of this.entries) if (entry.kind === "custom") entry.placeholder = "";
    const own = entries.filter(({ kind }) => kind === "custom");
    const placeholders = this.mint.chosenPlaceholders(own.map(({ value }) => value));
    for (const [index, entry] of own.entries()) entry.placeholder = placeholders[index];
  }

  packedPlaceholders(): Replacements["placeholders"] {
    return packPlaceholders(this.entries.map(({ placeholder }) => placeholder));
  }

  private entryFor({ kind, reason, input, line, isPhrase }: Claim, value: string): Entry {
    const credential = this.credentials.get(value);
    if (credential && (isCredential(kind) || (credential.everywhere !== 0 && !isPhrase))) return credential;
    const table = isCredential(kind) ? this.credentials : isPhrase ? this.phrases : this.others;
    const key = isCredential(kind) ? value : value.toLowerCase();
    let entry = table.get(key);
    if (!entry) {
      const found = { kinds: 0, everywhere: 0, inPhrases: 0, placeholder: "", reason, input, line };
      entry = { entry: this.entries.length, kind, value, reach: "placed", isPhrase, ...found };
      this.entries.push(entry);
      table.set(key, entry);
    }
    return entry;
  }

  private number(entries: readonly Entry[]): void {
    const { mint } = this;
    mint.addresses.planNetworks(
      entries.flatMap(({ value, prefixes }) => prefixes?.map((prefix) => ({ value, prefix })) ?? []),
    );
    for (const entry of entries) {
      if (!entry.isPhrase && entry.kind !== "custom") entry.placeholder = mint.placeholderFor(entry.kind, entry.value);
    }
  }
}

function mark(entry: Entry, { kind, reason, reach, isStrict, input, line }: Claim): void {
  const bit = isStrict ? STRICT_BIT : kindBit(kind);
  if (kindBit(kind) < kindBit(entry.kind)) Object.assign(entry, { kind, reason });
  if (entry.line === 0) Object.assign(entry, { input, line });
  entry.kinds |= bit;
  entry.reach = wider(entry.reach, reach);
  if (reach === "phrases") entry.inPhrases |= bit;
  else if (reach !== "placed") entry.everywhere |= bit;
}

/** A placeholder is left alone. But `user1` or `9001` in a password's place is a password. */
function isReal({ kind, value }: Claim): boolean {
  if (value.trim() === "") return false;
  if (isCredential(kind)) return !isCredentialPlaceholder(value);
  return !isPlaceholder(kind.endsWith("-address") ? value.replace(/\/\d+$/, "") : value);
}
