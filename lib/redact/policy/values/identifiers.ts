import { type Passage, slice } from "../../../source/passage";
import { isPlaceholder, withoutPlaceholders } from "../../../text/placeholders";
import { randomness } from "../../../text/randomness";
import { isEnglishWord, isKnownRun, isKnownWord, isPlainWord, knownShare } from "../../../text/vocabulary/vocabulary";
import { runsOf } from "../../../text/words";
import type { Cause } from "../../claim";
import type { Findings } from "../findings";
import { hidesNothing, UUID } from "../looks";
import { NAME } from "../words/evidence";
import { isVendorName } from "./vendors";

export const OBJECT_ID: Cause = { kind: "object-id", reason: "an object's id" };

/** The nil UUID, Microsoft's own applications, and Azure's Owner, Contributor and Reader roles. */
const PUBLIC_UUID =
  /^(?:0{7}\w-0000-0\w{3}-\w{4}-0{11}\w|8e3af657-a8ff-443c-a75c-2fe8c4bcb635|b24988ac-6180-42a0-ab88-20f7382dd24c|acdd72a7-3385-48ef-bd42-f606fba81ae7)$/i;

export function isPublicUuid(value: string): boolean {
  return PUBLIC_UUID.test(value);
}

function isGeneratedPiece(piece: string, inPath: boolean): boolean {
  if (piece.length < 5 || isKnownRun(piece)) return false;
  if (!/\d/.test(piece)) return piece.length >= (inPath ? 10 : 6) && randomness(piece) >= 0.4;
  return /^[A-Z\d]{7,}$/.test(piece) || (randomness(piece) >= 0.25 && !/^[a-z]+\d{1,4}$/i.test(piece));
}

/** Under a key that says "id", and in a path, less will do than for a random value. */
export function looksLikeId(token: string, inPath: boolean): boolean {
  if (/^\d+$/.test(token)) return token.length >= 6 && !/^20[123]\d[01]\d[0-3]\d$/.test(token);
  if (/^(?:v\d|20\d\d-\d\d)/.test(token)) return false;
  if (!inPath && /^[\da-f]{8,}$/.test(token)) return true;
  if (/^[a-z]{1,12}[_-](?!20[123]\d[01]\d[0-3]\d$)\d{5,12}$/i.test(token)) return true;
  const pieces = token.split(/[_-]/);
  // Groups that are too short to look random one by one.
  const isScrap = (piece: string): boolean =>
    /^[a-z\d]{3,4}$/.test(piece) && !isKnownWord(piece) && !isEnglishWord(piece);
  if (pieces.length >= 3 && pieces.every(isScrap) && /[a-z]/.test(token) && !/\d[kmgt]b|cpu/.test(token)) return true;
  // A name that ends in an id is still a name, whose words go one by one.
  return pieces.some((piece) => isGeneratedPiece(piece, inPath)) && (pieces.length <= 2 || knownShare(token) < 0.15);
}

/** Its last group may look like one of our numbers. */
const TELEPHONE = /^\+\d[\d -]+$/;
const NAME_LIKE = /^(?:[\p{L}\d_+]|(?:\+\d{1,3} )?\(\d{1,5}\))[\p{L}\p{M}\d_.+' -]{0,100}$/u;
/** Stand for everybody, or for the vendor. */
const NOBODY =
  /^(?:amazon|aws|self|me|all|any|default|system|unknown|hashicorp|kube-[a-z-]+|ocid1\..*|\d{1,5}|20\d\d-\d\d-\d\d.*|v\d[\w.]*|[\d.]+[a-z]{0,2}\.\d+)$/i;

/** Whether it could be the name of an account, an organisation, a user or a bucket. */
export function isIdentifierLike(value: string): boolean {
  if (!NAME_LIKE.test(value) || NOBODY.test(value) || hidesNothing(value) || isPublicUuid(value)) return false;
  return value.split(" ").length <= 4 && (withoutPlaceholders(value) === value || TELEPHONE.test(value));
}

/** A word that is the same for everybody, as in `/users/me` or `/home/runner`, tells nothing, and is not taken. */
export function claimIdentifier(findings: Findings, cause: Cause, at: Passage): boolean {
  const { text } = at;
  if (!isIdentifierLike(text) || text.length < 3) return false;
  const isNumbered = /^\d+$/.test(text) || UUID.test(text);
  const runs = runsOf(text);
  const isKnown = !isNumbered && runs.every((run) => isKnownRun(run) || isVendorName(run));
  // Such as the project that holds a distribution's images.
  const isVendors = cause.kind === "account" && isVendorName(runs[0]);
  if (isKnown && (runs.length === 1 || text.length < 8 || text.includes(" ") || isVendors)) return false;
  findings.claim(isNumbered && cause.kind !== "account" ? OBJECT_ID : cause, at, "words");
  if (!isNumbered) noteParts(findings, at, text);
  return true;
}

/** A login of ordinary words, such as `admin`, goes only where it is that value. */
export function placeCommonLogin(findings: Findings, cause: Cause, at: Passage): boolean {
  if (!isIdentifierLike(at.text) || isPlainWord(at.text.toLowerCase())) return false;
  findings.place(cause, at);
  return true;
}

const FIGURES: Cause = { kind: "object-id", reason: "a part of a position, a date of birth or a bank's code" };

/** Each number goes by itself, so that a decimal is still one. */
export function placeFigures(findings: Findings, at: Passage): true {
  findings.reservePlaceholders(at.text);
  for (const { 0: digits, index } of at.text.matchAll(/\d+/g)) {
    if (digits !== "0" && !isPlaceholder(digits)) findings.place(FIGURES, slice(at, index, index + digits.length));
  }
  return true;
}

const FULL_NAME = /^\p{L}{2,}\.\p{L}{2,}$/u;

/** The words of a login or a bucket are the owner's wherever else they stand. */
export function noteParts(findings: Findings, at: Passage, text: string): void {
  const runs = runsOf(text);
  // The login `jo.price` spells a person's name, whose words may both be ordinary.
  if (FULL_NAME.test(text))
    for (const name of [runs.join(" "), `${runs[1]}, ${runs[0]}`]) findings.term(name, NAME, at);
  for (const run of runs) {
    findings.term(run, NAME, at);
    const letters = /^\p{L}{4,}(?=\d+$)/u.exec(run)?.[0];
    if (letters && !isKnownWord(letters.toLowerCase())) findings.term(letters, NAME, at);
  }
}
