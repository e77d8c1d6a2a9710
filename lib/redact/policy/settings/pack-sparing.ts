import { type Pack, packTitle } from "../../../packs/pack";
import type { Claim } from "../../claim";
import { isCredential } from "../../kinds";
import { settle } from "../settle";
import { layoutsOf } from "../values/vendors";
import { CODE, KEY } from "../words/evidence";
import type { Terms } from "../words/owner-words";

/** A claim that the policy would have made, but for a pack's hosts or words. */
export interface SparedClaim extends Claim {
  pack: string;
}

/**
 * Settles the claims without the packs, and again as each is added, which tells what each one spares. A credential is
 * claimed as it is without any pack.
 */
export function settleWithPacks(
  found: readonly Claim[],
  terms: Terms,
  packs: readonly Pack[],
): { claims: Claim[]; spared: SparedClaim[] } {
  const sparing = packs.filter(({ hosts, words }) => hosts || words);
  const unsettled = sparing.length > 0 ? terms.copy() : terms;
  let claims = settle(found, terms);
  const spared: SparedClaim[] = [];
  for (const [index, pack] of sparing.entries()) {
    const credentials = claims.filter(({ kind }) => isCredential(kind));
    const secret = new Set(credentials.map(({ value }) => value));
    const others = settleWith(found, unsettled.copy(), sparing.slice(0, index + 1)).filter(
      ({ kind, value }) => !isCredential(kind) || !secret.has(value),
    );
    const standing = new Set(others.map(extentOf));
    for (const claim of claims) {
      if (isCredential(claim.kind) || claim.isPhrase || standing.has(extentOf(claim))) continue;
      spared.push({ ...claim, pack: packTitle(pack) });
    }
    claims = credentials.concat(others);
  }
  return { claims, spared };
}

function settleWith(found: readonly Claim[], terms: Terms, packs: readonly Pack[]): Claim[] {
  // Two witnesses vouch for a word even in a name.
  for (const text of packs.flatMap(({ words = [] }) => words))
    terms.add({ text, evidence: KEY | CODE, input: 0, line: 0 });
  return settle(found, terms, layoutsOf(packs));
}

function extentOf({ value, reach, isStrict }: Claim): string {
  return `${reach} ${isStrict} ${value.toLowerCase()}`;
}
