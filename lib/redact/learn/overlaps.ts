import { lastAtMost } from "../../base/sorted";
import type { DetectorId } from "./detectors";
import type { Find } from "./find";

/** These go by looks alone, so they also fire on a piece of a secret, or on a secret with what stands next to it. */
const BY_LOOKS = new Set<DetectorId>(["random", "password-shape", "email", "blob", "object-id", "host"]);
const DOCUMENT = /^[[{<]\s*["{?\w].*[\]}>]$|\s\S*\s/s;

/** Those of `others` that are not a second, vaguer reading of what `first` took. */
export function outside(first: readonly Find[], others: readonly Find[]): Find[] {
  const taken = first.filter((find) => !find.buried).sort((a, b) => a.from - b.from);
  const starts = taken.map((find) => find.from);
  return others.filter(({ from, to, detector }) => {
    const nearest = taken[lastAtMost(starts, to - 1)];
    return !nearest || nearest.from >= to || nearest.to <= from || !BY_LOOKS.has(detector);
  });
}

/** Of what is inside a value that was taken by its name, that which is worth searching for elsewhere. */
export function besides(named: readonly Find[], inner: readonly Find[]): Find[] {
  const values = new Set(named.map((find) => find.value));
  const rest = inner.filter((find) => !values.has(find.value) && (find.global || named[0].detector === "digest"));
  const parts = named.filter((find) => !find.buried);
  return parts.length > 1 || DOCUMENT.test(named[0].value) ? rest : outside(named, rest);
}
