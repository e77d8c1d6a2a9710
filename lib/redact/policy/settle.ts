import { isKnownText } from "../../text/vocabulary/vocabulary";
import { runsOf } from "../../text/words";
import type { Claim } from "../claim";
import { isCredential } from "../kinds";
import { splitHost } from "./values/hosts";
import { isVendorName, type Layouts } from "./values/vendors";
import { CHOICE, NAME } from "./words/evidence";
import type { Terms } from "./words/owner-words";

/** Decides what only the whole input can tell: which hosts are vendors', and what explains a random value. */
export function settle(claims: readonly Claim[], terms: Terms, given?: Layouts): Claim[] {
  terms.close();
  const providers = terms.providers();
  const settled = claims.flatMap((claim) => {
    if (claim.kind !== "domain") return [claim];
    const host = splitHost(claim, providers, given);
    for (const text of host.names.flatMap(runsOf)) terms.add({ ...claim, text, evidence: NAME });
    for (const text of runsOf(host.service ?? "")) terms.add({ ...claim, text, evidence: CHOICE });
    return host.claims;
  });
  const explained = new Map<string, Claim>();
  for (const claim of settled) if (!isCredential(claim.kind) && !claim.isGuess) explained.set(claim.value, claim);

  const values = settled.flatMap((claim): Claim[] => {
    const { kind, value, spans, isGuess } = claim;
    const identifier = isGuess && isCredential(kind) ? explained.get(value) : undefined;
    if (identifier) return [{ ...claim, kind: identifier.kind, reason: identifier.reason, reach: identifier.reach }];
    if (isGuess && kind === "password" && terms.isExplained(value)) return [];
    // As a user or a password, a vendor's word goes only where it is that value.
    if (value.length < 40 && (isVendorName(value) || terms.isType(value))) {
      return spans ? [{ ...claim, reach: "placed" }] : isCredential(kind) ? [claim] : [];
    }
    // An organisation's name is run together with other words in the names of buckets and accounts.
    return [kind === "organisation" && !isKnownText(value) ? { ...claim, reach: "anywhere" } : claim];
  });
  return values.concat(terms.claims());
}
