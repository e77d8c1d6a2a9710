import { isCredential } from "../kinds";
import type { Sighting } from "../sighting";
import { isListedWord } from "../strict/vocabulary";
import { isCommonWord } from "./common-words";
import type { DetectorId } from "./detectors";
import { splitHost } from "./hosts";
import { isCommonplace } from "./looks";
import { UUID_SHAPE } from "./opaque-shapes";
import { randomness } from "./randomness";
import { isVendorName } from "./vendors";

const SHORTEST_NAME = 5;

/** Decides what only the whole input can tell: which hosts are vendors', what explains a random value, and who owns it all. */
export function settle(
  sightings: readonly Sighting[],
  providers: ReadonlySet<string>,
  off: readonly DetectorId[],
): Sighting[] {
  const explained = new Set(
    sightings
      .filter(({ kind, reason }) => !isCredential(kind) && reason !== UUID_SHAPE.reason)
      .map(({ value }) => value),
  );
  const names = new OrganisationNames(providers);
  const settled: Sighting[] = [];
  for (const sighting of sightings) {
    const { detector, kind, value } = sighting;
    if (kind === "domain" || kind === "email") {
      const host = splitHost(
        {
          ...sighting,
          kind: "domain",
          value: value.slice(value.indexOf("@") + 1),
          spans: kind === "domain" ? sighting.spans : undefined,
        },
        providers,
      );
      if (kind === "email") settled.push(sighting);
      settled.push(...host.sightings);
      if (host.owner) names.add(host.owner, sighting);
      else for (const tenant of host.sightings) names.suggest(tenant);
    } else if (detector === "random" && explained.has(value)) {
      if (sighting.spans) settled.push({ ...sighting, kind: "object-id" });
    } else if (providers.has(value.toLowerCase()) || isVendorName(value)) {
      // As a user or a password, such a name goes only where it is that value.
      if (kind !== "organisation" && (sighting.spans || isCredential(kind)))
        settled.push(sighting.spans ? { ...sighting, global: false } : sighting);
    } else {
      settled.push(sighting);
      if (kind === "organisation") names.add(value, sighting);
      else if (kind === "account" || kind === "bucket") names.suggest(sighting);
    }
  }
  return off.includes("organisation") ? settled : settled.concat(names.sightings());
}

/** The words that name the organisation, which then go wherever they turn up. */
class OrganisationNames {
  private readonly names = new Map<string, Sighting>();
  private readonly suggested = new Map<string, string>();

  constructor(private readonly providers: ReadonlySet<string>) {}

  /** Of a name such as `acme-freight`, the whole and its first unusual word. */
  add(name: string, source: Sighting): void {
    for (const value of [name, this.leadingWord(name)]) {
      if (
        !value ||
        value.length < SHORTEST_NAME ||
        isCommonplace(value) ||
        isListedWord(value.toLowerCase()) ||
        this.names.has(value.toLowerCase())
      )
        continue;
      const { input, line } = source;
      const reason = "the organisation's name";
      this.names.set(value.toLowerCase(), {
        kind: "organisation",
        detector: "organisation",
        value,
        reason,
        global: true,
        input,
        line,
      });
    }
  }

  /** An unusual word that begins two accounts or buckets is taken for the organisation's. */
  suggest(sighting: Sighting): void {
    const word = this.leadingWord(sighting.value);
    if (!word) return;
    const first = this.suggested.get(word) ?? sighting.value;
    this.suggested.set(word, first);
    if (first !== sighting.value) this.add(word, sighting);
  }

  sightings(): Sighting[] {
    return [...this.names.values()];
  }

  private leadingWord(name: string): string | undefined {
    const word = name
      .toLowerCase()
      .split(/[-_. ]/)
      .find((it) => it.length >= SHORTEST_NAME && !isCommonWord(it) && !isListedWord(it));
    return word && /^\p{L}+$/u.test(word) && randomness(word) < 0.4 && !this.providers.has(word) && !isVendorName(word)
      ? word
      : undefined;
  }
}
