import { PLACEHOLDER_SOURCE } from "../../text/placeholders";
import { isCommonWord } from "./common-words";
import { wordsOf } from "./known-words";
import { randomness } from "./randomness";

const PLACEHOLDERS = new RegExp(PLACEHOLDER_SOURCE, "gi");
const PLACEHOLDER_HINT = /[a-z]\d|redacted|90\d\d|2[45]\d\.|db8:|aaaa/i;

/** The same length, with NULs for placeholders, so that no pattern takes one for a value or a part of one. */
export function withoutPlaceholders(text: string): string {
  if (!PLACEHOLDER_HINT.test(text)) return text;
  return text.replace(PLACEHOLDERS, (match: string, at: number) =>
    standsApart(text, at, at + match.length) ? "\0".repeat(match.length) : match,
  );
}

/** In a random token, `id7` or `9001` is chance. Beside plain letters it took the place of part of a word. */
function standsApart(text: string, from: number, to: number): boolean {
  // The last group of a telephone number.
  if (/^\d+$/.test(text.slice(from, to)) && /\+\d[\d ()-]*[ -]$/.test(text.slice(Math.max(0, from - 20), from)))
    return false;
  if (/^(?:REDACTED|a{8})/i.test(text.slice(from, to))) return true;
  const before = /[A-Za-z0-9]*$/.exec(text.slice(Math.max(0, from - 24), from))?.[0] ?? "";
  const after = /^[A-Za-z0-9]*/.exec(text.slice(to, to + 24))?.[0] ?? "";
  if (before === "" && after === "") return true;
  return (
    /^(?:org|account|bucket|user|custom|word)/i.test(text.slice(from, to)) &&
    randomness(before) < 0.3 &&
    randomness(after) < 0.3 &&
    !/\d/.test(before)
  );
}

export function holdsPlaceholder(text: string): boolean {
  return withoutPlaceholders(text) !== text;
}

const MASK =
  /^(?:[\w+/-]{0,8}(?:[*•]{3,}|x{4,}|X{4,})(?:[\w+/=-]{0,4}|word\d+)\\?"?|[*•xX.#_ -]+|[[<({*]*(?:redacted|masked|hidden|sensitive|filtered|scrubbed|removed|omitted|censored|obfuscated)(?:[\]>)}*]*|[ :,][\w ,:/;=.-]*[\]>)}]+)|[$_]{1,2}(?:encrypted|masked|redacted|hidden)[$_]{1,2}|<[a-z][a-z _-]*>|:[a-z_]+|\((?:known after apply|write-only attribute)\))$/i;
const NOTHING =
  /^(?:null|nil|none|true|false|undefined|unknown|n\/a|\[\]|\{\}|map\[\]|0x[0-9a-f]{1,12}|\(?[\w.*[\]]+\)?\((?:nil|0x[0-9a-f]+)\)|(?:cty|tftypes)\.\w+|interface \{\}\(nil\)|\[?(?:string|int|id|boolean)!\]?!?|%!?[sqvd])$/i;
const INTERPOLATION =
  /^(?:\$[A-Z_][A-Z0-9_]*|\$\{\{?[^{}]*\}?\}|\$\{[a-z_]+\([^{}]*|\$\([^()]*\)|\{\{[^{}]*\}\}|%[A-Z_]+%|\$env:\w+)$/;
const REFERENCE =
  /^(?:(?:var|local|module|data|each|self|ephemeral|dependency|[a-z]{2}[a-z0-9]*_[a-z0-9_]+)\.[a-z_][a-z0-9_-]*(?:[.[][\w.*"[\]-]*)?(?: .*)?|[a-z][a-z0-9_]+\((?:$|["'[{]|[a-z_]+[.()]).*)$/;

/** It is empty, masked, a variable that was not expanded, or redacted already. */
export function hidesNothing(value: string): boolean {
  if (value.length <= 200 && (MASK.test(value) || NOTHING.test(value) || INTERPOLATION.test(value))) return true;
  const rest = withoutPlaceholders(value);
  return rest === value ? /^[\s"'\\[\]{}(),]*$/.test(value) : !/\p{L}|\d{4}/u.test(rest);
}

/** An HCL expression, which only an unquoted value can be. */
export function isReference(value: string): boolean {
  return value.length <= 400 && REFERENCE.test(value);
}

export const REGION =
  /^(?:[a-z]{2}(?:-gov)?-[a-z]+-\d[a-z]?|[a-z]+-(?:north|south|east|west|central)[a-z]*\d(?:-[a-z])?|(?:north|south|east|west|central)(?:east|west|central)?(?:us|europe|asia|india)\d?|[a-z]+(?:north|south|east|west|central)\d?|[a-z]{2,3}\d{1,2})$/;

/** Made of everyday words and small numbers, so that replacing it everywhere would eat ordinary text. */
export function isCommonplace(value: string): boolean {
  if (value.length > 60 || /[^\w .:/-]/.test(value)) return false;
  return (
    REGION.test(value) ||
    value
      .split(/[_ .:/-]/)
      .every((piece) => /^(?:[a-z]{0,2}|[a-z]{1,3}\d|\d{1,5})$/i.test(piece) || wordsOf(piece).every(isCommonWord))
  );
}

const PLAIN_PIECE = /^(?:\d+|[a-z]*\d{1,4}[a-z]{0,6}\d?|[A-Z]+\d{1,4}[A-Z]?|[A-Za-z]+[Vv]\d|\d+T\d+Z?|\d+Z)$/;

/** Words and numbers, as names and settings are made of. */
export function looksPlain(value: string): boolean {
  if (/[\p{L}\d][!#$^&]|[!#$^&%][\p{L}\d]/u.test(value)) return false;
  return (value.match(/[A-Za-z0-9]+/g) ?? []).every((piece) => {
    if (/\d/.test(piece))
      return PLAIN_PIECE.test(piece) && !/^[a-z]{4,}\d{3,}$/.test(piece) && (piece.length < 16 || piece.endsWith("Z"));
    return piece.length < 8 || randomness(piece) < 0.4;
  });
}
