import { base64Text, hexText } from "../../../parse/values/bytes";
import { type Passage, slice } from "../../../source/passage";
import { isWholeMask } from "../../../text/masks";
import { looksRandom, randomness, SHORTEST_RANDOM } from "../../../text/randomness";
import { isKnownText, isKnownWord, isOrdinaryText } from "../../../text/vocabulary/vocabulary";
import type { Cause } from "../../claim";
import type { Findings } from "../findings";
import { UUID } from "../looks";
import { isPublicUuid, looksLikeId, OBJECT_ID } from "../values/identifiers";
import { claimBasicLogin } from "../values/secrets";
import { type Hit, type Shape, textBefore } from "./shape";

export const RANDOM: Cause = { kind: "secret", reason: "a random-looking value that nothing explains", isGuess: true };
const ENCODED: Cause = { kind: "blob", reason: "encoded data", isGuess: true };
const DIGEST: Cause = {
  kind: "hash",
  reason: "a digest, with which a guess at the content could be tested",
  isGuess: true,
};
/** It does not explain a value that looks like a credential elsewhere. */
const ANY_UUID: Cause = { kind: "object-id", reason: "a UUID", isGuess: true };

const LOCAL_PATH = /(?:^|[=:])\/(?:tmp|var|home|Users|usr|opt|private|run|proc)\/|@v\d|\.go\b/;
/** A word in a path that says that what follows names one of many. */
const COLLECTION =
  /(?<!token|hook|key|secret|session|credential|service|trigger|ping|invite)s\/$|\/(?:service|\w*zone|change|distribution)\/$/i;
/** What comes before a provider's checksum, or a commit in a Go module's version. */
const PUBLIC_DIGEST = /\b(?:h1|zh):$|v[\d.]+(?:-[\w.]+)?[.-]$/;
const DIGEST_NAME = /\b(?:sha\d*|md5|commits?|ref|blob|tree)[:=/-]$/i;
const PATH_START = /^\/(?:[a-z]{3,}|v\d)\/(?:[a-z]{3,}|v\d)\//;
const PATH_END = /(?:\/[a-z]{3,})+$/;
const POINTER = /^0x[0-9a-f]{1,16}$/;
const LONGEST_ID = 64;
const BLOB_LENGTH = 200;

/** A blob goes whole. What it spells is looked into, since that may stand elsewhere in the clear. */
function claimOpaque(findings: Findings, value: Passage): true {
  const { text } = value;
  const decoded = hexText(text) ?? base64Text(text);
  findings.claim(decoded !== undefined || text.length >= BLOB_LENGTH ? ENCODED : RANDOM, value, "anywhere");
  if (decoded === undefined) return true;
  findings.readHidden(decoded, value);
  claimBasicLogin(findings, value);
  return true;
}

/** Takes a random value by what its place says. False if the place says nothing. */
function takeExplained(hit: Hit): boolean {
  const { findings, value, role } = hit;
  const before = textBefore(hit, 40);
  if (role === "trace" || PUBLIC_DIGEST.test(before)) return true;
  if (role === "digest" || DIGEST_NAME.test(before)) findings.claim(DIGEST, value, "words");
  else if (role === "id") findings.claim(OBJECT_ID, value, "words");
  else return false;
  return true;
}

function base64(hit: Hit): boolean {
  const { text } = hit.value;
  const tail = textBefore(hit, 1) === "/" ? PATH_END.exec(text.slice(-100))?.[0] : undefined;
  if (tail && isOrdinaryText(tail)) {
    base64({ ...hit, value: slice(hit.value, 0, text.length - tail.length) });
    return false;
  }
  // In a path, the pattern has taken in the segments around the base64. The shapes after it get those without signs.
  if (!/[+/]/.test(text) || PATH_START.test(text)) return false;
  // The slash after a host is the URL's.
  if (text[0] === "/" && textBefore(hit, 1) === "\0") {
    const from = /^(?:\/(?:[a-z]{1,20}|v\d)(?=\/))*\//.exec(text)?.[0].length ?? 1;
    return base64({ ...hit, value: slice(hit.value, from), from: hit.from + from });
  }
  if (text.length >= 24 && hit.role !== "trace" && base64Text(text)) return claimOpaque(hit.findings, hit.value);
  if (!looksRandom(text)) return false;
  const words = text
    .split("/")
    .filter((part) => /^(?:[a-z]{3,}(?:[A-Z][a-z]+)*|v\d)$/.test(part) && randomness(part) < 0.25);
  const isPath =
    words.length * 60 > text.length ||
    hit.role === "id" ||
    (/[.:-]$/.test(textBefore(hit)) && /^[a-z\d]*\//.test(text));
  if (isPath && hit.role !== "trace" && hit.role !== "digest" && !PUBLIC_DIGEST.test(textBefore(hit))) {
    if (!/[+=]/.test(text)) return false;
  }
  return takeExplained(hit) || claimOpaque(hit.findings, hit.value);
}

function token(hit: Hit): boolean {
  const { findings, value, role } = hit;
  const { text } = value;
  const before = textBefore(hit);
  if (POINTER.test(text) || isWholeMask(text)) return true;
  if (/<\/?$/.test(before) && /^[a-z]{3}/i.test(text) && randomness(text) < 0.5) return false;
  const inPath = before.endsWith("/") && !LOCAL_PATH.test(hit.text.slice(0, 400));
  const isRandom = looksRandom(text) && !isName(text);
  if (role === "trace" || role === "digest") {
    return (isRandom || (/\d/.test(text) && !isKnownText(text) && !/[a-z]{6}/.test(text))) && takeExplained(hit);
  }
  const isIdsPlace = role === "id" || role === "host" || (inPath && (!isRandom || COLLECTION.test(before)));
  if (isIdsPlace && (text.length <= LONGEST_ID || role === "id") && (isRandom || looksLikeId(text, inPath))) {
    // An id of several parts, such as a zone's and a record's name, ends where its words begin.
    const tail = /(?:_[a-z]*|-)$/.exec(text)?.[0] ?? "";
    const end = tail.length <= 1 || isKnownWord(tail.slice(1)) ? text.length - tail.length : text.length;
    findings.claim(OBJECT_ID, slice(value, 0, end), "words");
    return true;
  }
  if (text.length < SHORTEST_RANDOM) return false;
  if (isRandom) return takeExplained(hit) || claimOpaque(findings, value);
  return text.length >= 24 && base64Text(text) !== undefined && claimOpaque(findings, value);
}

/** Short pieces, each in one letter case, as in `ECDHE-RSA-AES128` or `k8s-gke-prd-euw1`. */
function isName(value: string): boolean {
  const pieces = value.split(/[_-]/);
  if (pieces.length === 1 || (/[a-z]\d*[A-Z]|[A-Z]\d*[A-Z][a-z]/.test(value) && randomness(value) >= 0.45))
    return false;
  const mixed = pieces.filter(
    (piece) => /\d[a-z]+\d|[a-z]\d+[a-z].*\d/i.test(piece) || (/[a-z][A-Z]/.test(piece) && randomness(piece) >= 0.5),
  );
  return (
    mixed.length < 2 &&
    pieces.every((piece) => piece.length < (mixed.includes(piece) ? 9 : SHORTEST_RANDOM) || randomness(piece) < 0.3)
  );
}

/** Random parts joined by dots are one token, however short some of them are. */
function dotted(hit: Hit): boolean {
  const { text } = hit.value;
  if (hit.role === "id" || !/[a-z]/.test(text) || !/[A-Z]/.test(text) || randomness(text) < 0.5) return false;
  const isWord = (part: string): boolean =>
    /^(?:[a-z]{2,}|v?\d+)$/.test(part) || (part.length >= 6 && isKnownText(part));
  return !text.split(/[.~]+/).some(isWord) && (takeExplained(hit) || claimOpaque(hit.findings, hit.value));
}

function uuid(hit: Hit): boolean {
  const { findings, value, role } = hit;
  if (role === "trace" || isPublicUuid(value.text)) return true;
  const isGlued = /[A-Za-z\d]/.test(textBefore(hit, 1) + hit.text.charAt(hit.to));
  const cause = role === "id" || COLLECTION.test(textBefore(hit)) ? OBJECT_ID : ANY_UUID;
  findings.claim(cause, value, isGlued ? "anywhere" : "words");
  return true;
}

export const UUID_SHAPE: Shape = { ...OBJECT_ID, hint: /-[0-9a-f]{4}-/i, pattern: new RegExp(UUID, "gi"), take: uuid };

export const OPAQUE_SHAPES: readonly Shape[] = [
  {
    ...RANDOM,
    hint: /\w[.~]/,
    pattern: /(?<![\w.~+/-])(?=[\w.~-]{16})[\w-]{1,200}(?:[.~]{1,3}[\w-]{1,200}){1,20}(?![\w+/(-])/g,
    take: dotted,
  },
  { ...RANDOM, hint: /[+/]/, pattern: /(?<![\w+/<-])[A-Za-z0-9+/]{16,}={0,2}(?![\w-])/g, take: base64 },
  {
    ...RANDOM,
    hint: /[+=]/,
    pattern: /(?<=\/(?:[a-z]{3,40}|v\d)\/)(?![a-z]+\/)[A-Za-z0-9+/]{16,}={0,2}(?![\w-])/g,
    take: base64,
  },
  { ...RANDOM, hint: /\w/, pattern: /[A-Za-z0-9][\w-]{5,}(?:={1,2}(?![\w"'[{(/.-]))?/g, take: token },
  {
    ...RANDOM,
    hint: /[A-Za-z0-9]{12}/,
    pattern: /[A-Za-z0-9]{12,}/g,
    take: (hit) => looksRandom(hit.value.text) && (takeExplained(hit) || claimOpaque(hit.findings, hit.value)),
  },
];
