/** A credential's placeholder, or a provider's own mask. A replay sends a dummy there. */
const HIDDEN = /REDACTED-[a-z]+-\d+|\*{3,}/;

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

export function isHidden(text: string): boolean {
  return HIDDEN.test(text);
}
