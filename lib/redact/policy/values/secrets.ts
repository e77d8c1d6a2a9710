import { base64Text, hexText } from "../../../parse/values/bytes";
import { unescapeUrlText } from "../../../parse/values/escapes";
import { type Passage, slice } from "../../../source/passage";
import { isPlaceholder } from "../../../text/placeholders";
import { looksRandom } from "../../../text/randomness";
import { isKnownText, isOrdinaryText } from "../../../text/vocabulary/vocabulary";
import { runsOf } from "../../../text/words";
import type { Cause, Reach } from "../../claim";
import type { Findings } from "../findings";
import { hidesNothing, holdsPlaceholder, looksPlain } from "../looks";
import { unplaced } from "../passages";
import { claimIdentifier } from "./identifiers";
import { isVendorName } from "./vendors";

export interface SecretCause extends Cause {
  /** What it stands in also holds settings, such as a region, which must not go from the whole log. */
  amongSettings?: true;
  /** It goes only where it stands. */
  isPlaced?: true;
}

const HASH =
  /^(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{128}|\$(?:\d[abxy]?|argon2\w*|pbkdf2[\w-]*|scrypt|apr1|y)\$\S+)$/i;
/** A line without its indentation and a diff's sign. */
const LINE_CONTENT = /^([ \t]*(?:[+~-] +)?)(\S(?:.*\S)?)/gm;
const ARMOUR = /^-*-----(?:BEGIN|END) [A-Z0-9 ]+-----$/;
/** No notation spells these in a way that the search could take for less than the whole value. */
const EVEN_SIGNS = /^[A-Za-z\d](?:[\w.@:/+-]*[A-Za-z\d])?={0,2}$/;
const DOCUMENT = /[{<]\s*\\?["\w]|:\/\/|=.*[;&]/;

/** How far from its place a secret can be followed without harm to other text. */
function reachOf({ amongSettings, isPlaced }: SecretCause, value: string): Reach {
  if (isPlaced || value.length < 5 || isVendorName(value) || isPlaceholder(value)) return "placed";
  if (value.length > 200) return "anywhere";
  if (isKnownText(value)) return amongSettings || value.length < 10 || runsOf(value).length < 2 ? "placed" : "words";
  if (amongSettings && runsOf(value).length === 1 && isOrdinaryText(value)) return "placed";
  return value.length < 7 || /^\d{1,11}$/.test(value) || isOrdinaryText(value) ? "words" : "anywhere";
}

function claimWhole(findings: Findings, cause: SecretCause, at: Passage, reach: Reach): void {
  findings.reservePlaceholders(at.text);
  if (reach === "anywhere" && EVEN_SIGNS.test(at.text)) findings.claim(cause, at, reach);
  else findings.place(cause, at, reach);
}

/** A value that is secret whatever it looks like. One of many lines goes line for line, and PEM keeps its armour. */
export function claimSecret(findings: Findings, cause: SecretCause, at: Passage): void {
  const { text } = at;
  if (hidesNothing(text)) findings.reservePlaceholders(text);
  else if (/^ {2}|\n/.test(text)) claimLines(findings, cause, at);
  else claimOneLine(findings, cause, at);
}

function claimOneLine(findings: Findings, cause: SecretCause, at: Passage): void {
  const { text } = at;
  const isHash = (cause.kind === "password" || cause.kind === "blob") && HASH.test(text);
  claimWhole(findings, isHash ? { ...cause, kind: "hash" } : cause, at, reachOf(cause, text));
  const decoded =
    text.length >= 8 && !text.includes(" ") ? (hexText(text) ?? base64Text(text) ?? unescapeUrlText(text)) : text;
  if (decoded !== text && !decoded.includes("\n")) claimElsewhere(findings, cause, decoded, at);
  if (DOCUMENT.test(text)) findings.readHidden(text, at);
  else if (decoded !== text || cause.kind === "blob") findings.readHidden(decoded, at);
}

/** A secret that lies inside one that goes whole. */
export function claimElsewhere(findings: Findings, cause: SecretCause, value: string, at: Passage): void {
  const reach = reachOf(cause, value);
  if (reach !== "placed" && !hidesNothing(value)) findings.claim(cause, at, reach, value);
}

function claimLines(findings: Findings, cause: SecretCause, at: Passage): void {
  const lines = [...at.text.matchAll(LINE_CONTENT)];
  for (const { 1: margin, 2: line, index } of lines) {
    findings.reservePlaceholders(line);
    if (hidesNothing(line) || ARMOUR.test(line)) continue;
    // A line of a script, such as `set -e`, is also found in texts that are no secret.
    const isTelling = lines.length === 1 || (!/\s/.test(line) && looksRandom(line));
    const from = index + margin.length;
    claimWhole(findings, cause, slice(at, from, from + line.length), isTelling ? reachOf(cause, line) : "placed");
  }
  findings.readHidden(at.text, at);
}

const AUTHORIZATION: Cause = { kind: "token", reason: "the credentials of an Authorization header" };
const BASIC_PASSWORD: Cause = { kind: "password", reason: "the password of HTTP basic authentication" };
const BASIC_USER: Cause = { kind: "user", reason: "the user of HTTP basic authentication" };
const SCHEME = /^\[?(?:[A-Za-z][A-Za-z0-9-]{1,24} +|PVEAPIToken=)/;
const PARAMETER = /([\w-]{1,40})=(?:"([^"]*)"|([^\s,;"=][^\s,;"]*))/g;
const PUBLIC_PARAMETER =
  /^(?:signedheaders|headers|algorithm|version|realm|qop|nc|uri|type|ver|ts|created|expires|timestamp|oauth_(?:version|timestamp|signature_method)|keyid)$/i;

/**
 * The scheme stays, and so do those parameters of a signature that only say how it was made. False for a setting, such
 * as `authorization = "AWS_IAM"`.
 */
export function claimAuthorization(findings: Findings, at: Passage): boolean {
  const { text } = at;
  if (/^[\w -]{1,60}$/.test(text) && isKnownText(text) && !/^(?:Bearer|Basic|Token) /.test(text)) return false;
  const scheme = SCHEME.exec(text)?.[0] ?? "";
  const rest = slice(at, scheme.length, text.length - (text.startsWith("[") && text.endsWith("]") ? 1 : 0));
  if (!/^[\w-]{1,40}=[^=]/.test(rest.text)) {
    claimSecret(findings, AUTHORIZATION, rest);
    claimBasicLogin(findings, rest);
    return true;
  }
  for (const { 1: name, 2: quoted, 3: bare, index } of rest.text.matchAll(PARAMETER)) {
    const from = index + name.length + (quoted === undefined ? 1 : 2);
    const value = slice(rest, from, from + (quoted ?? bare).length);
    const kind = /sig/i.test(name) ? "signature" : name === "Credential" ? "key" : "token";
    if (PUBLIC_PARAMETER.test(name)) findings.readHidden(value.text, at);
    else claimSecret(findings, { ...AUTHORIZATION, kind }, withoutSigningScope(value));
  }
  return true;
}

/** AWS follows a key's id with the date, region and service that it signs for. */
export function withoutSigningScope(credential: Passage): Passage {
  const scope = credential.text.length < 200 ? /\/\d{8}\/[\w-]+\/[\w-]+\/\w+_request$/.exec(credential.text) : null;
  return scope ? slice(credential, 0, scope.index) : credential;
}

/** The two halves of `user:password` in base64. */
export function claimBasicLogin(findings: Findings, encoded: Passage): void {
  const [, user, password] = /^([^:\s{"]*):(.+)$/.exec(base64Text(encoded.text) ?? "") ?? [];
  if (password === undefined) return;
  claimElsewhere(findings, BASIC_PASSWORD, password, encoded);
  claimIdentifier(findings, BASIC_USER, unplaced(user, encoded));
}

const COOKIE: Cause = { kind: "cookie", reason: "the value of a cookie" };
const COOKIE_PART = /(?:^|[;,"[] ?)([^\s=;,"[]{1,200})=(?:"([^";]*)"(?=;|$)|([^;"\s]*))/g;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|version|comment)$/i;

/** Names and attributes stay. False for a setting, such as `cookies = "all"`. */
export function claimCookies(findings: Findings, at: Passage): boolean {
  if (!/^["[]*[\w.$|-]+=(?!=)/.test(at.text)) {
    if (at.text.length < 100 && isKnownText(at.text)) return false;
    claimSecret(findings, COOKIE, at);
    return true;
  }
  for (const { 0: part, 1: name, 2: quoted, 3: bare, index } of at.text.matchAll(COOKIE_PART)) {
    const value = quoted ?? bare.replace(/[,\]]$/, "");
    const from = index + part.lastIndexOf(value);
    if (COOKIE_ATTRIBUTE.test(name)) findings.readHidden(`${name}=${value}`, at);
    else claimSecret(findings, COOKIE, slice(at, from, from + value.length));
  }
  return true;
}

const HOOK: Cause = { kind: "token", reason: "the secret path of a webhook" };

export function claimHookPath(findings: Findings, url: Passage): void {
  if (!url.text.startsWith("http") || url.text.includes("hooks.slack.com")) return;
  for (const { 0: segment, index } of url.text.split("?", 1)[0].matchAll(/(?<=\w\/)[\w-]{8}[\w-]*(?=\/|$)/g)) {
    if (!looksPlain(segment) && !holdsPlaceholder(segment)) {
      findings.claim(HOOK, slice(url, index, index + segment.length), "anywhere");
    }
  }
}
