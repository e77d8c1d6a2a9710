import type { Profile } from "../lib/redact/settings";
import type { Secret, Truth } from "./cases";

const REMOVED_BY: Record<Profile, Secret["class"][]> = {
  credentials: ["credential"],
  standard: ["credential", "identifier", "name"],
  strict: ["credential", "identifier", "name"],
};

export function secretsRemovedBy(profile: Profile, { secrets = [] }: Truth): Secret[] {
  return secrets.filter((secret) => REMOVED_BY[profile].includes(secret.class));
}

/** What the text still holds of a secret, if anything. */
export function traceOf({ value, whole }: Secret, text: string): string | undefined {
  return [value, ...(whole ? [] : randomPieces(value))].find((trace) => text.includes(trace));
}

/** Half a key, left by a cut line, is still a leak. */
function randomPieces(value: string): string[] {
  return (value.match(/[A-Za-z0-9-]{12}/g) ?? []).filter((piece) => /\d/.test(piece) && changesOfKind(piece) >= 3);
}

function changesOfKind(piece: string): number {
  return piece.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])/g)?.length ?? 0;
}
