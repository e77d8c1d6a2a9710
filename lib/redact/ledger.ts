import { isCredentialPlaceholder, isPlaceholder } from "../text/placeholders";
import { isCredential, KINDS } from "./kinds";
import { casingOfText } from "./match/casing";
import type { Sought } from "./match/search";
import { isPlainLabel, Mint, partsOf, splitHost } from "./mint/mint";
import type { Placement } from "./placed";
import type { RewritePlan } from "./plan";
import type { Carried } from "./settings";
import type { Kind, Sighting } from "./sighting";

/** One private value. Its `entry` is its index in the ledger. */
export interface Entry extends Sought {
  /** Every kind that it was sighted as, a bit for each of `KINDS`. `kind` is the first of them. */
  kinds: number;
  /** "" for a phrase, whose words have their own. */
  placeholder: string;
  reason: string;
  global: boolean;
  /** Where it was first sighted. Line 0: it comes from the settings. */
  input: number;
  line: number;
  /** For an address, the length of each network's prefix that it was seen with. */
  prefixes?: number[];
  isPhrase?: boolean;
}

/** What the ledger takes in. */
export type Claim = Pick<Sighting, "kind" | "value" | "reason" | "global" | "input" | "line" | "spans"> &
  Pick<Entry, "edges" | "isPhrase">;

/** The entries that some claims were about, and how to find them. */
export interface Recorded {
  entries: Entry[];
  sought: Entry[];
  placements: Placement[];
}

const KIND_BITS = new Map(KINDS.map((kind, index) => [kind, 1 << index]));
const NETWORK = /^([\da-f.:]+)\/(\d{1,3})$/i;

export function kindBit(kind: Kind): number {
  return KIND_BITS.get(kind) ?? 0;
}

/** The values that were found, each with its placeholder. Entries are only ever added. */
export class Ledger {
  readonly entries: Entry[] = [];
  readonly firstEncoded: number;
  /** Credentials that differ in letter case are different; other values are one. */
  private readonly credentials = new Map<string, Entry>();
  private readonly others = new Map<string, Entry>();
  private mint: Mint;
  private packed: RewritePlan["placeholders"] = { text: "", starts: new Uint32Array(1) };

  /** `taken` are the placeholders that the input already holds, in lower case. */
  constructor(private readonly taken: ReadonlySet<string>) {
    this.mint = new Mint(taken, []);
    const encoded = [...taken].map((text) => Number(/^redacted-encoded-(\d+)$/.exec(text)?.[1] ?? 0));
    this.firstEncoded = encoded.reduce((a, b) => Math.max(a, b), 0) + 1;
  }

  /** Everything that a placeholder of another ledger must differ from. */
  placeholderParts(): string[] {
    return [...this.taken, ...this.entries.flatMap(({ placeholder }) => partsOf(placeholder))];
  }

  /** The identifier, name or chosen text with this value. */
  find(value: string): Entry | undefined {
    return this.others.get(value.toLowerCase());
  }

  /** Numbers new values by their first position, after all that are already known. */
  record(claims: readonly Claim[]): Recorded {
    const firstNew = this.entries.length;
    const ordered = claims.filter(isReal).sort((a, b) => a.input - b.input || a.line - b.line);
    const touched = new Set<Entry>();
    const sought = new Set<Entry>();
    const placements: Placement[] = [];
    const admit = (claim: Claim): void => {
      const { input, spans, value, global } = claim;
      const entry = this.entryFor(claim);
      touched.add(entry);
      if (global) sought.add(entry);
      if (spans) placements.push({ input, spans, entry: entry.entry, casing: casingOfText(value) });
    };
    // Credentials first, so that a value that is both is known as a credential.
    for (const claim of ordered) if (isCredential(claim.kind)) admit(claim);
    for (const claim of ordered) if (!isCredential(claim.kind)) admit(withoutPrefix(claim));
    for (const claim of this.entries.slice(firstNew).flatMap((entry) => this.subdomainOf(entry))) admit(claim);
    this.number(this.entries.slice(firstNew));
    return { entries: [...touched], sought: [...sought], placements };
  }

  /** Gives every entry its placeholder anew, since the settings now carry others. */
  renumber(carried: readonly Carried[]): void {
    this.mint = new Mint(this.taken, carried);
    this.packed = { text: "", starts: new Uint32Array(1) };
    this.number(this.entries);
  }

  packPlaceholders(): RewritePlan["placeholders"] {
    const known = this.packed.starts.length - 1;
    if (known === this.entries.length) return this.packed;
    const added = this.entries.slice(known).map(({ placeholder }) => placeholder);
    const starts = new Uint32Array(this.entries.length + 1);
    starts.set(this.packed.starts);
    for (const [index, { length }] of added.entries()) starts[known + index + 1] = starts[known + index] + length;
    this.packed = { text: this.packed.text + added.join(""), starts };
    return this.packed;
  }

  private entryFor(claim: Claim & { prefix?: number }): Entry {
    const { kind, value, reason, global, input, line, edges, isPhrase, prefix } = claim;
    const credential = this.credentials.get(value);
    const [table, key] = isCredential(kind) ? [this.credentials, value] : [this.others, value.toLowerCase()];
    let entry = credential?.global ? credential : table.get(key);
    // A phrase has no placeholder of its own, so the user's choice of it needs another entry.
    if (entry?.isPhrase && kind === "custom") entry = undefined;
    if (!entry) {
      entry = {
        entry: this.entries.length,
        kind,
        kinds: 0,
        value,
        placeholder: "",
        reason,
        global,
        input,
        line,
        edges,
      };
      if (isPhrase) entry.isPhrase = true;
      this.entries.push(entry);
      table.set(key, entry);
    } else if (entry.placeholder === "" && !entry.isPhrase && kindBit(kind) < kindBit(entry.kind)) {
      Object.assign(entry, { kind, reason });
    }
    if (entry.line === 0) Object.assign(entry, { input, line });
    // The user's choice counts only while it stands, so it leaves no mark on a value that was found anyway.
    if (kind !== "custom") {
      entry.kinds |= kindBit(kind);
      entry.global ||= global && kind !== "name";
    }
    if (prefix !== undefined && !entry.prefixes?.includes(prefix)) entry.prefixes = [...(entry.prefixes ?? []), prefix];
    return entry;
  }

  /** A DNS record names its host in full in one place and by its first labels in another. They must still agree. */
  private subdomainOf({ kind, value, input, line, global }: Entry): Claim[] {
    const labels = kind === "domain" && global ? splitHost(value).labels : undefined;
    if (
      !labels ||
      labels.length < 3 ||
      !/[a-z]/.test(labels) ||
      this.find(labels) ||
      labels.split(".").every(isPlainLabel)
    )
      return [];
    return [{ kind, value: labels, reason: "the first labels of a host", global, input, line, edges: "quotes" }];
  }

  private number(entries: readonly Entry[]): void {
    const { mint } = this;
    mint.addresses.planNetworks(
      entries.flatMap(({ value, prefixes }) => prefixes?.map((prefix) => ({ value, prefix })) ?? []),
    );
    for (const entry of entries) {
      if (entry.isPhrase) continue;
      const { kind, value, edges } = entry;
      entry.placeholder = edges === "quotes" ? mint.subdomain(value) : mint.placeholderFor(kind, value);
    }
  }
}

/** A placeholder is left alone. But `user1` or `9001` in a password's place is a password. */
function isReal({ kind, value }: Claim): boolean {
  if (value.trim() === "") return false;
  if (isCredential(kind)) return !isCredentialPlaceholder(value) && !(value.length >= 16 && isPlaceholder(value));
  return !isPlaceholder(kind.endsWith("-address") ? value.replace(/\/\d+$/, "") : value);
}

/** Of a network only the address is private. */
function withoutPrefix(claim: Claim): Claim & { prefix?: number } {
  const network = claim.kind.endsWith("-address") ? NETWORK.exec(claim.value) : null;
  if (!network) return claim;
  const [, value, prefix] = network;
  const last = claim.spans?.at(-1);
  const covered = claim.spans?.reduce((sum, { from, to }) => sum + to - from, 0);
  const spans =
    last && covered === claim.value.length
      ? claim.spans?.with(-1, { ...last, to: last.to - prefix.length - 1 })
      : claim.spans;
  return { ...claim, value, spans, prefix: Number(prefix) };
}
