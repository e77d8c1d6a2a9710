import { isWholeMask } from "../../text/masks";
import { CREDENTIAL_SOURCE, withoutPlaceholders } from "../../text/placeholders";
import { randomness } from "../../text/randomness";
import { isKnownText } from "../../text/vocabulary/vocabulary";

export const UUID = /[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}/i;

const NO_VALUE =
  /^(?:null|nil|none|true|false|undefined|\[\]|\{\}|map\[\]|0xc0[0-9a-f]{8}|\(?[\w.*[\]]+\)?\((?:nil|0x[0-9a-f]+)\)|interface \{\}\(nil\))$/i;
const PLACEHOLDERS_ALONE = new RegExp(String.raw`^(?:${CREDENTIAL_SOURCE}|[\s"'\\[\]{}(),])*$`);
/** It only says where the secret comes from. A string inside any other function may be the secret. */
const INTERPOLATION = /^\$\{(?:[a-z][\w-]*\.[a-z_][^{}]*|[a-z]\w+\([^{}"]*|file\w*\("[^"]*"\))\}$/;
const SHELL_VARIABLE = /^(?:\$[A-Z_]+|\$\{\{?[\w. ]+\}?\}|\{\{[\w. ]+\}\}|%[A-Z_]+%|\$env:\w+)$/;
const REFERENCE =
  /^(?:(?:(?:var|local|module|data|each|self|ephemeral|dependency)\.[a-z_][\w-]*|[a-z][a-z0-9]+_[a-z0-9_]+\.[\w-]+(?=[.[]))(?:[.[][\w.*"[\]-]*)?(?: .*)?|[a-z][a-z0-9_]+\((?:$|["'[{]|[a-z_]+[.()]).*)$/;

/** All that may stay in a secret's place: nothing, a boolean, a whole mask, our placeholder or an unfilled variable. */
export function hidesNothing(value: string): boolean {
  if (value.length > 2000) return false;
  if (PLACEHOLDERS_ALONE.test(value) || NO_VALUE.test(value) || isWholeMask(value)) return true;
  return INTERPOLATION.test(value) || (SHELL_VARIABLE.test(value) && isKnownText(value));
}

/** An HCL expression, which only an unquoted value can be. */
export function isReference(value: string): boolean {
  return value.length <= 400 && REFERENCE.test(value);
}

export function isResourceAddress(key: string): boolean {
  return /^(?:module\.|data\.|var\.|output\.|local\.|[a-z0-9]+_\w+\.[\w-]+$)/.test(key);
}

export function holdsPlaceholder(text: string): boolean {
  return withoutPlaceholders(text) !== text;
}

const PLAIN_PIECE = /^(?:\d+|[a-z]*\d{1,4}[a-z]{0,6}\d?|[A-Z]+\d{1,4}[A-Z]?|[A-Za-z]+[Vv]\d|\d+T\d+Z?|\d+Z)$/;

/** Words and numbers, as names and settings are made of. */
export function looksPlain(value: string): boolean {
  if (/[\p{L}\d][!#$^&]|[!#$^&%][\p{L}\d]/u.test(value)) return false;
  return (value.match(/[A-Za-z0-9]+/g) ?? []).every((piece) => {
    if (!/\d/.test(piece)) return piece.length < 8 || randomness(piece) < 0.4;
    return PLAIN_PIECE.test(piece) && !/^[a-z]{4,}\d{3,}$/.test(piece) && (piece.length < 16 || piece.endsWith("Z"));
  });
}
