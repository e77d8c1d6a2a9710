import { randomness } from "../../../text/randomness";
import { isKnownText, isKnownWord, knownShare } from "../../../text/vocabulary/vocabulary";
import { partsOf } from "../../../text/words";
import { holdsPlaceholder } from "../looks";
import { isVendorName } from "./vendors";

const NO_PASSWORD = [
  /\s|&(?:#\d+|quot);|:\/\/|^arn:|\$\{|\{\{|%[0-9A-F]{2}.*%[0-9A-F]{2}|\\(?:[n"]|u00|x[0-9a-f]{2})|^[A-Za-z_][\w.-]{2,}=[^&]*&[\w.-]+=|^[a-z_-]{3,}=[^=]|^W\/|^\.{0,2}\/[\w.-]+[/?]|\?[\w.-]{3,}=.|^~[/\w]+[/~]/,
  /^[\w.-]+(?::[\w.@!-]*){4,}$|@(?:[\w-]+\.)+[A-Za-z]{2,}(?:$|[:/?>)!,;&#]\D|:\d)|@v?\d+[.-]\d|@sha\d|#EXT#|^\$?[a-z]+#[A-Za-z]+\d?[A-Za-z]*$|^#[\w./]+$|^[a-z\d_]+\.[\w-]+#[a-z]+$|\b[\da-f]{12,}\)/,
  /^[(*&[\]]*[a-z]\w*\.(?:[(*]|[A-Z][\w.]*(?:$|[[({,:)]))|\.\(\*|\w\(\)|\(0x|\+0x|^[\w.-]+\[["\d*]|^map\[|^\^.*\$$|^<\/?\w+>|^[{[]"/,
  /^[\w./-]+=[\w./:+-]*(?:[,;&][\w./-]+=[\w./:+-]*)+$|^(?:[\w:/.-]*[:/.A-Za-z_-]|\d*|[\w.-]*[:/][\w:/.-]*)\*(?:[:/.-][\w:/.*-]*)?$|\d\d:\d\d:\d\d|\|\*\|/,
];
const WORTH_A_LOOK = /[!#$%^&*@?~+<>|{}[\]()=;]|[a-zA-Z]\d[a-z-]/;
const LEETSPEAK = /[A-Za-z][013457][a-z]{2}|[a-z]{2}[0134][a-z]|[A-Z][a-z]{2}3-/;
const TECHNICAL = /s3|ec2|v\d|md5|sha\d|utf|x509|\d\d|log4|[a-z]\d[a-z]*[_.]|\d(?:st|nd|rd|th|ms|min|gb|mb|xl)/i;

/** No spaces, and letters, digits and symbols mixed as only a password mixes them. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 8 || value.length > 128 || !WORTH_A_LOOK.test(value)) return false;
  // Base64 is for the shape that looks inside it.
  if (/^[A-Za-z\d+/]{24,}={0,2}$/.test(value) && randomness(value) >= 0.3) return false;
  if (looksGenerated(value)) return true;
  const symbols = value.match(/[!#$%^&*@?~+<>|{}[\]()=;]/g)?.length ?? 0;
  const bothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  const digit = /\d/.test(value);
  if (symbols === 0) {
    return bothCases && /^[A-Za-z\d]+(?:[-_][A-Za-z\d]+)+$/.test(value) && value.length < 32 && isLeetspeak(value);
  }
  if (NO_PASSWORD.some((pattern) => pattern.test(value)) || holdsPlaceholder(value) || value.includes("***"))
    return false;
  const strong = /[!#$%^&*@?~]/.test(value) || /^[^+=/]+\+[^+=/]+$/.test(value);
  if (bothCases && digit && (strong || (!/[:,'()[\]{}]/.test(value) && isLeetspeak(value)))) return true;
  return (
    digit &&
    /[a-z]{2}/i.test(value) &&
    /^[\p{L}\d!#$@*_.-]+$/u.test(value) &&
    /!|\w[$@#][a-z]|[a-z]{3}[#$*]\d/i.test(value)
  );
}

/** A URL, an escape, a mask, a character class or an email address: its symbols have a meaning. */
const SYNTAX =
  /[\s"\\]|&(?:#\d+|quot|amp);|^\(\*\w+\.|\b[\da-f]{12,}\)|:\/\/|\[\^?(?:a-z|A-Z|0-9)|\*\*\*|^[\w./+=&-]*(?:%[0-9A-F]{2}[\w./+=&-]*)+$|@[a-z\d.-]+\.[a-z]{2,}|^[\w.-]+(?::[\w.@!-]*){4,}$/;
const LEADING_NAME = /^[[({<?&]*([A-Za-z_.-]{2,})[=:(>]/;

/** Random letters with symbols among them, and hardly a word. */
export function looksGenerated(value: string): boolean {
  if (value.length < 12 || value.length > 128) return false;
  if (!/.[!#$%^&*@?~<>{}[\]();].*[A-Za-z\d]|^[!#$%^&*@?~]|[!#$%^&*@~]\W*$/.test(value)) return false;
  if (!/[a-z]/.test(value) || !/[A-Z]/.test(value) || SYNTAX.test(value)) return false;
  const scattered = new Set(value.match(/[!#$%^&*@?~<>{}[\]()+=]/g)).size >= 3 && /[!#$%^&*@?~]/.test(value);
  if (randomness(value) < (scattered ? 0.25 : 0.45)) return false;
  const name = LEADING_NAME.exec(value)?.[1];
  // As in `name=…`, where only the value may be one.
  if (
    name !== undefined &&
    (partsOf(name).every((part) => part.length > 1 && isKnownWord(part.toLowerCase())) ||
      (name.length > 4 && randomness(name) < 0.3))
  )
    return false;
  return !holdsPlaceholder(value) && knownShare(value) < 0.2;
}

function isLeetspeak(value: string): boolean {
  return value
    .split(/(?<=[-_+=/<>|;])/)
    .some((piece) => LEETSPEAK.test(piece) && !TECHNICAL.test(piece) && randomness(piece) < 0.7);
}

const WORDS_AND_NUMBER =
  /^(?=.*[A-Z][a-z]{2})(?=.*\d)(?!.*(?:Exception|Error)$)(?:[A-Z]?[a-z]{3,12}[-_.]?(?![a-z])|\d{1,4}[-_.]?(?!\d)){2,6}$/;

/** Unusual words, a capital and a number, as in `lilac-Tram-58`. A name may look the same, so the key must decide. */
export function looksLikeWordPassword(value: string): boolean {
  if (value.length < 9 || value.length > 40 || !WORDS_AND_NUMBER.test(value) || holdsPlaceholder(value)) return false;
  const words = partsOf(value).filter((word) => !/\d/.test(word));
  return words.filter((word) => isKnownWord(word.toLowerCase()) || isVendorName(word)).length * 2 < words.length;
}

/** Words that no setting is made of: three or more, a long run of them, or one with a number. */
export function looksLikePassphrase(value: string): boolean {
  if (value.length > 100 || /[^\p{L}\d _.-]/u.test(value) || isKnownText(value)) return false;
  const words = partsOf(value).filter((word) => word.length >= 3 && !/\d/.test(word));
  const known = words.filter((word) => isKnownWord(word.toLowerCase()) || isVendorName(word));
  if (known.length * 4 > words.length) return false;
  return words.length >= 3 || words.some((word) => word.length >= 14) || /^[A-Za-z]{5,}\d+$/.test(value);
}
