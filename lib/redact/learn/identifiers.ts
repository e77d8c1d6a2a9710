import { isCommonWord } from "./common-words";
import { type Find, found, type Verdict } from "./find";
import { isKnownWord, knownShare, strangeWords } from "./known-words";
import { hidesNothing, holdsPlaceholder, isCommonplace, withoutPlaceholders } from "./looks";
import { randomness } from "./randomness";
import { isDistinctive } from "./secret-values";

export const UUID = /[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}/i;

/** The nil UUID, Microsoft's own applications, and Azure's Owner, Contributor and Reader roles. */
const PUBLIC_UUID =
  /^(?:0{7}\w-0000-0\w{3}-\w{4}-0{11}\w|8e3af657-a8ff-443c-a75c-2fe8c4bcb635|b24988ac-6180-42a0-ab88-20f7382dd24c|acdd72a7-3385-48ef-bd42-f606fba81ae7)$/i;

export function isPublicUuid(value: string): boolean {
  return PUBLIC_UUID.test(value);
}

const UNIT = /^(?:v?cpus?|[kmgt]ib|[kmg]bps|xlarge|lts)$/i;

/** A size or a version, as in `4gb`, `x64`, `m5large` or `ubuntu2204`. */
function isSpecification(piece: string): boolean {
  const [, before, after] = /^([a-z]*)\d+([a-z]*)\d?$/i.exec(piece) ?? [];
  if (before === undefined) return false;
  return (before.length <= 2 || isKnownWord(before)) && (after.length <= 2 || UNIT.test(after) || isKnownWord(after));
}

function isGeneratedPiece(piece: string, inPath: boolean): boolean {
  if (/\d/.test(piece) && /[a-z]/i.test(piece)) {
    if (/^[A-Z\d]{7,}$/.test(piece)) return !/^[A-Z]{1,8}\d{1,4}$/.test(piece) || !isSpecification(piece);
    return piece.length >= 5 && randomness(piece) >= 0.25 && !isSpecification(piece) && !/^[a-z]+\d{1,4}$/i.test(piece);
  }
  return piece.length >= (inPath ? 10 : 6) && randomness(piece) >= 0.4 && strangeWords(piece).length > 0;
}

/** Under a name that says "id", and in a path, less will do than for a random value. */
export function looksLikeId(token: string, inPath: boolean): boolean {
  if (/^\d+$/.test(token)) return token.length >= 6 && token.length <= 21 && !/^20[12]\d[01]\d[0-3]\d$/.test(token);
  if (isPublicUuid(token) || /^(?:\d+e$|v\d|20\d\d-\d\d|terraform-\d)/.test(token)) return false;
  if (
    /[a-z][_-](?!20[12]\d[01]\d[0-3]\d$)\d{5,12}$|\d[_-]\d{6,12}(?:-|$)/i.test(token) ||
    (!inPath && /^[\da-f]{8,}$/.test(token))
  )
    return true;
  const pieces = token.split(/[_-]/);
  // PagerDuty's may lack a digit.
  if (/^P[A-Z]{6}$/.test(token)) return !isKnownWord(token);
  if (/^[A-Z]{2,}(?:_[A-Z\d]+)+$/.test(token) && knownShare(token) > 0) return false;
  // Three groups of three, as Datadog's are.
  if (/^[a-z\d]{3}-[a-z\d]{3}-[a-z\d]{3}$/.test(token))
    return (
      pieces.filter((piece) => !isKnownWord(piece) && !/^\d+$/.test(piece)).length >= 2 && !pieces.some(isCommonWord)
    );
  return pieces.some((piece) => isGeneratedPiece(piece, inPath));
}

const NAME = /^[\p{L}\d_+][\p{L}\d_.+' -]{0,100}$/u;
/** Stand for everybody, or for the vendor. */
const NOBODY =
  /^(?:amazon|aws|self|me|all|any|default|system|hashicorp|tfsift|kube-[a-z-]+|ocid1\..*|\d{1,5}|20\d\d-\d\d-\d\d.*|v\d[\w.]*|[\d.]+[a-z]{0,2}\.\d+)$/i;

/** The name of an account, an organisation, a user or a bucket. An everyday word goes only where it stands. */
export function identifier(verdict: Verdict, value: string, from = 0): Find[] {
  if (!NAME.test(value) || NOBODY.test(value) || hidesNothing(value)) return [];
  if (holdsPlaceholder(value) && strangeWords(withoutPlaceholders(value)).length === 0) return [];
  if (isPublicUuid(value) || value.split(" ").length > 4) return [];
  const anonymous = verdict.kind !== "account" && (/^\d+$/.test(value) || UUID.test(value));
  return [found(anonymous ? { ...verdict, kind: "object-id" } : verdict, value, from, isDistinctive(value))];
}

/** A word that is the same for everybody, as in `/users/me` or `/home/runner`, is part of the path. */
export function uncommonIdentifier(find: Find): Find[] {
  return isDistinctive(find.value) || !isCommonplace(find.value) ? identifier(find, find.value, find.from) : [];
}
