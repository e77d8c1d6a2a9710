import { base64Text, hexText } from "../../parse/values/bytes";
import { isCommonWord } from "./common-words";
import { buriedIn, type Find, found, type Verdict } from "./find";
import { isPublicUuid, looksLikeId, UUID } from "./identifiers";
import { wordsOf } from "./known-words";
import { looksRandom, randomness, SHORTEST_RANDOM } from "./randomness";
import { basicLogin } from "./secret-values";
import type { Shape, ShapeContext } from "./shape";

export const RANDOM: Verdict = {
  detector: "random",
  kind: "secret",
  reason: "a random-looking value that nothing explains",
};
const ENCODED: Verdict = { detector: "blob", kind: "blob", reason: "encoded data" };
const OBJECT_ID: Verdict = { detector: "object-id", kind: "object-id", reason: "an object's id" };

const LOCAL_PATH = /(?:^|[=:])\/(?:tmp|var|home|Users|usr|opt|private|run|proc)\/|@v\d|\.go\b/;
/** A word in a path that says that what follows names one of many. */
const COLLECTION =
  /(?<!token|hook|key|secret|session|credential|service|trigger|ping|invite)s\/$|\/(?:service|\w*zone|change|distribution)\/$/i;
const DIGEST_NAME = /\b(?:sha\d*|h1|zh|md5|commits?|ref|blob|tree)[:=/-]$/i;
/** A pointer, or a reporter's mask. */
const NO_VALUE = /^0x[0-9a-f]{1,16}$|xxxx/i;
const LONGEST_ID = 64;
const BLOB_LENGTH = 200;

function textBefore({ from }: Find, text: string): string {
  return text.slice(Math.max(0, from - 24), from);
}

/** A blob goes whole. What it spells is looked into, since that may stand elsewhere in the clear. */
function unexplained(value: string, from: number, { inspect }: ShapeContext): Find[] {
  const decoded = hexText(value) ?? base64Text(value);
  const find = found(decoded !== undefined || value.length >= BLOB_LENGTH ? ENCODED : RANDOM, value, from);
  return decoded === undefined
    ? [find]
    : [find, ...buriedIn(find, inspect(decoded, "open")), ...basicLogin(value, from)];
}

function base64(find: Find, context: ShapeContext): Find[] {
  const { value } = find;
  if (value.length >= 24 && context.standing !== "harmless" && /[+/]/.test(value) && base64Text(value))
    return unexplained(value, find.from, context);
  if (
    context.standing === "harmless" ||
    (context.standing === "id" && !/[+=]/.test(value)) ||
    !/[+/]/.test(value) ||
    !looksRandom(value)
  )
    return [];
  const words = value
    .split("/")
    .filter((part) => /^(?:[a-z]{3,}(?:[A-Z][a-z]+)*|v\d)$/.test(part) && randomness(part) < 0.25);
  const path =
    words.length * 60 > value.length || (/[.:-]/.test(context.text[find.from - 1] ?? "") && /^[a-z\d]*\//.test(value));
  if ((path && !/[+=]/.test(value)) || DIGEST_NAME.test(textBefore(find, context.text))) return [];
  return unexplained(value, find.from, context);
}

function token(find: Find, context: ShapeContext): Find[] {
  const { text, standing } = context;
  const { value, from } = find;
  const before = textBefore(find, text);
  if (standing === "harmless" || DIGEST_NAME.test(before) || /v[\d.]+\.$/.test(before)) return [];
  if (NO_VALUE.test(value) || (/<\/?$/.test(before) && /^[a-z]{3}/i.test(value) && randomness(value) < 0.5)) return [];
  const inPath = before.endsWith("/") && !LOCAL_PATH.test(text.slice(0, 400));
  const random = looksRandom(value) && !isName(value);
  if (
    value.length <= LONGEST_ID &&
    (standing === "id" ||
      (standing === "host" && /^[\da-f]+$/.test(value)) ||
      (inPath && (!random || COLLECTION.test(before))))
  ) {
    if (random || looksLikeId(value, inPath))
      return [found(OBJECT_ID, value.replace(/(?:_[a-z]*|-)$/, trailingWord), from)];
  }
  if (value.length < SHORTEST_RANDOM) return [];
  if (random) return unexplained(value, from, context);
  if (value.length >= 24 && base64Text(value)) return unexplained(value, from, context);
  return [...value.matchAll(/[A-Za-z0-9]{12,}/g)].flatMap(({ 0: piece, index }) =>
    looksRandom(piece) ? unexplained(piece, from + index, context) : [],
  );
}

/** An id of several parts, such as a zone's and a record's name, ends where its words begin. */
function trailingWord(tail: string): string {
  return tail.length === 1 || isCommonWord(tail.slice(1)) ? "" : tail;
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

export const UUID_SHAPE: Shape = {
  ...OBJECT_ID,
  reason: "a UUID",
  hint: /-[0-9a-f]{4}-/i,
  pattern: new RegExp(UUID.source, "gi"),
  refine: (find, { text, standing }) => {
    if (standing === "harmless" || isPublicUuid(find.value)) return [];
    return [standing === "id" || COLLECTION.test(textBefore(find, text)) ? { ...find, ...OBJECT_ID } : find];
  },
};

/** Random parts joined by dots are one token, however short some of them are. */
function dotted(find: Find, { standing }: ShapeContext): Find[] {
  const parts = find.value.split(/[.~]+/);
  const wordless = parts.every(
    (part) => !/^(?:[a-z]{2,}|v?\d+)$/.test(part) && (part.length < 6 || !wordsOf(part).every(isCommonWord)),
  );
  const mixed = /[a-z]/.test(find.value) && /[A-Z]/.test(find.value);
  return standing !== "harmless" && standing !== "id" && mixed && wordless && randomness(find.value) >= 0.5
    ? [find]
    : [];
}

export const OPAQUE_SHAPES: Shape[] = [
  {
    ...RANDOM,
    hint: /\w[.~]/,
    pattern: /(?<![\w.~+/-])(?=[\w.~-]{16})[\w-]{1,200}(?:[.~]{1,3}[\w-]{1,200}){1,20}(?![\w+/(-])/g,
    refine: dotted,
  },
  { ...RANDOM, hint: /[+/]/, pattern: /(?<![\w+/<-])[A-Za-z0-9+/]{16,}={0,2}(?![\w-])/g, refine: base64 },
  { ...RANDOM, hint: /\w/, pattern: /[A-Za-z0-9][\w-]{5,}(?:={1,2}(?![\w"'[{(/.-]))?/g, refine: token },
];
