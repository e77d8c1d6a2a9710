// The whole review as plain data, for the terminal and for JSON. It holds the owner's words, but never a credential.

import type { Kind } from "../redact/kinds";
import type { Redaction } from "../redact/redaction";
import type { Review } from "../redact/review/review";
import type { LeftWord } from "../redact/review/types";
import type { Profile } from "../redact/settings";
import { type Cost, findCosts } from "./costs";
import type { Session } from "./session";

export interface ListedValue {
  /** Null for a credential, and for a text that holds one. */
  text: string | null;
  placeholder: string;
  kind: Kind;
  reason: string;
  /** How often it is replaced, and how often its text stays. */
  count: number;
  stays: number;
  input: number;
  line: number;
}

export interface NamedCost extends Omit<Cost, "needs"> {
  needs: { id: number; text: string }[];
}

export interface Listing {
  format: 1;
  profile: Profile;
  left: LeftWord[];
  /** How many more words stay, but are also a credential. */
  leftHidden: number;
  removed: ListedValue[];
  /** What a decision or a kind's switch leaves in. */
  kept: ListedValue[];
  costs: (Pick<Cost, "rule" | "isTried"> & Cost["place"] & { needs: string[] })[];
}

export async function namedCosts(session: Session, signal?: AbortSignal): Promise<NamedCost[]> {
  return (await findCosts(session, signal)).map((cost) => ({
    ...cost,
    needs: cost.needs.map((id) => ({ id, text: session.redaction?.review.row(id).original ?? "" })),
  }));
}

export async function listingOf(session: Session, { review, settings }: Redaction): Promise<Listing> {
  const holdsCredential = review.credentialTest();
  await review.count();
  const words = await review.left();
  const left = words.filter(({ text }) => !holdsCredential(text));
  const costs = (await namedCosts(session)).map(({ rule, place, needs, isTried }) => {
    return { rule, ...place, needs: needs.map(({ text }) => text).filter((text) => !holdsCredential(text)), isTried };
  });
  const values = valuesOf(review, holdsCredential);
  return { format: 1, profile: settings.profile, left, leftHidden: words.length - left.length, ...values, costs };
}

function valuesOf(review: Review, holdsCredential: (text: string) => boolean): Pick<Listing, "removed" | "kept"> {
  const values: Pick<Listing, "removed" | "kept"> = { removed: [], kept: [] };
  for (const row of review.entries({ limit: Infinity }).rows) {
    const { id, original, placeholder, kind, reason, count = 0, stays = 0, input, line } = row;
    const text = original === undefined || holdsCredential(review.reveal(id)) ? null : original;
    values[row.removed ? "removed" : "kept"].push({ text, placeholder, kind, reason, count, stays, input, line });
  }
  return values;
}
