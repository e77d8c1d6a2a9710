import { CREDENTIAL_SOURCE } from "../../text/placeholders";

/** A credential's placeholder, or a provider's own mask. A replay sends a dummy there. */
const HIDDEN = new RegExp(String.raw`${CREDENTIAL_SOURCE}|\*{3,}`);

/** Whether a text of the replay is the recorded one, but for what is hidden in that. */
export function fits(recorded: string, actual: string): boolean {
  if (recorded === actual) return true;
  const [first, ...rest] = recorded.split(HIDDEN);
  const last = rest.pop();
  if (last === undefined || !actual.startsWith(first)) return false;
  let from = first.length;
  for (const piece of rest) {
    from = actual.indexOf(piece, from);
    if (from < 0) return false;
    from += piece.length;
  }
  return actual.length - last.length >= from && actual.endsWith(last);
}

/**
 * Also where redaction took one of the provider's own words for the owner's. A replay sends that word itself, since
 * it is in the provider's code. It has no digit, unlike every placeholder, so another object does not fit.
 */
export function fitsButForWords(recorded: string, actual: string): boolean {
  if (fits(recorded, actual)) return true;
  const [pieces, given] = [recorded, actual].map((text) => text.split(/([a-z\d]+)/i));
  return (
    pieces.length === given.length &&
    pieces.every((piece, index) => piece === given[index] || (/^word\d+$/i.test(piece) && !/\d/.test(given[index])))
  );
}

export function isHidden(text: string): boolean {
  return HIDDEN.test(text);
}
