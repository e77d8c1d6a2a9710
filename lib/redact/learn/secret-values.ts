import { base64Text } from "../../parse/values/bytes";
import { unescapeUrlText } from "../../parse/values/escapes";
import { buriedIn, type Find, found, type Inspect, type Verdict } from "./find";
import { isKnownWord } from "./known-words";
import { hidesNothing, isCommonplace, looksPlain, REGION } from "./looks";
import { looksRandom } from "./randomness";
import { isVendorName } from "./vendors";

const HASH =
  /^(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{128}|\$(?:\d[abxy]?|argon2\w*|pbkdf2[\w-]*|scrypt|apr1|y)\$\S+)$/i;
const PEM_ALONE = /^[\s+-]*-----BEGIN [A-Z0-9 ]+-----/;
/** A line without its indentation and a diff's sign. */
const LINE_CONTENT = /^([ \t]*(?:[+~-] +)?)(\S.*)$/gm;

/** Whether replacing it wherever it occurs would hit only this value. */
export function isDistinctive(value: string): boolean {
  if (value.length < 5 || isVendorName(value)) return false;
  return !isCommonplace(value) || (value.length >= 10 && /^\w+[_.-][\w.-]+$/.test(value) && !REGION.test(value));
}

/** A value that is secret as a whole. One of many lines goes line for line, and a PEM block keeps its armour. */
export function wholeSecret(verdict: Verdict, value: string, inspect: Inspect, from = 0): Find[] {
  if (hidesNothing(value) || PEM_ALONE.test(value)) return [];
  if (/^ {2}|\n/.test(value)) return secretLines(verdict, value, from);
  const hashed = (verdict.kind === "password" || verdict.kind === "blob") && HASH.test(value);
  // A container also holds settings, such as a region or the name of an engine.
  const setting = (verdict.detector === "container" || verdict.detector === "sensitive") && isCommonplace(value);
  const whole = found(hashed ? { ...verdict, kind: "hash" } : verdict, value, from, !setting && isDistinctive(value));
  if (value.includes(" ")) return [whole, ...buriedIn(whole, leadingSecret(verdict, value))];
  const decoded = value.length >= 8 ? (base64Text(value) ?? unescapeUrlText(value)) : value;
  if (decoded === value) return [whole];
  const inner =
    decoded.includes("\n") || decoded.length < 6 ? [] : [found(verdict, decoded, 0, isDistinctive(decoded))];
  return [whole, ...buriedIn(whole, [...inner, ...inspect(decoded, "variable")])];
}

/** Where a value has no quotes, the words after its first may be a remark. */
function leadingSecret(verdict: Verdict, value: string): Find[] {
  const first = value.slice(0, value.indexOf(" "));
  return first.length >= 8 && !/["{<]/.test(first) && !looksPlain(first) ? [found(verdict, first, 0)] : [];
}

function secretLines(verdict: Verdict, value: string, from: number): Find[] {
  const lines = [...value.matchAll(LINE_CONTENT)];
  return lines.flatMap(({ 1: margin, 2: rest, index }) => {
    const line = rest.trimEnd();
    if (hidesNothing(line) || /^-*-----(?:BEGIN|END) [A-Z0-9 ]+-----$/.test(line)) return [];
    // A line of a script, such as `set -e`, is also found in texts that are no secret.
    const global = lines.length === 1 ? isDistinctive(line) : !/\s/.test(line) && looksRandom(line);
    return [found(verdict, line, from + index + margin.length, global)];
  });
}

const AUTHORIZATION: Verdict = {
  detector: "authorization",
  kind: "token",
  reason: "the credentials of an Authorization header",
};
const BASIC_PASSWORD: Verdict = {
  detector: "authorization",
  kind: "password",
  reason: "the password of HTTP basic authentication",
};
const BASIC_USER: Verdict = {
  detector: "authorization",
  kind: "user",
  reason: "the user of HTTP basic authentication",
};
const SCHEME = /^\[?(?:[A-Za-z][A-Za-z0-9-]{1,24} +|PVEAPIToken=)/;
const PARAMETER = /([\w-]{1,40})=(?:"([^"]*)"|([^\s,;"=][^\s,;"]*))/g;
const PUBLIC_PARAMETER =
  /^(?:signedheaders|headers|algorithm|version|realm|qop|nc|uri|type|ver|ts|created|expires|timestamp|oauth_(?:version|timestamp|signature_method)|keyid)$/i;

/** The scheme stays, and so do those parameters of a signature that only say how it was made. */
export function authorizationSecrets(value: string, inspect: Inspect): Find[] {
  const scheme = SCHEME.exec(value)?.[0] ?? "";
  const rest = value.slice(scheme.length, value.startsWith("[") && value.endsWith("]") ? -1 : undefined);
  // Without a scheme it may be a setting, such as `authorization = "AWS_IAM"`.
  if (
    /^[\w-]+$/.test(value) &&
    looksPlain(value) &&
    !(/^[a-z]+$/.test(value) && !isKnownWord(value)) &&
    !/\d/.test(value.replace(/^[A-Z-]+-\d{1,3}$/, ""))
  )
    return [];
  if (/^[a-z ]+$/.test(rest) && rest.includes(" ")) return [];
  if (!/^[\w-]{1,40}=[^=]/.test(rest))
    return [...wholeSecret(AUTHORIZATION, rest, inspect, scheme.length), ...basicLogin(rest, scheme.length)];
  return [...rest.matchAll(PARAMETER)].flatMap(({ 1: name, 2: quoted, 3: bare, index }) => {
    if (PUBLIC_PARAMETER.test(name)) return [];
    const from = scheme.length + index + name.length + (quoted === undefined ? 1 : 2);
    const kind = /sig/i.test(name) ? "signature" : name === "Credential" ? "key" : "token";
    return wholeSecret({ ...AUTHORIZATION, kind }, withoutSigningScope(quoted ?? bare), inspect, from);
  });
}

/** AWS follows a key's id with the date, region and service that it signs for. */
export function withoutSigningScope(credential: string): string {
  return credential.replace(/\/\d{8}\/[\w-]+\/[\w-]+\/\w+_request$/, "");
}

/** The two halves of `user:password` in base64. */
export function basicLogin(encoded: string, from: number): Find[] {
  const [, user, password] = /^([^:\s{"]*):(.+)$/.exec(base64Text(encoded) ?? "") ?? [];
  if (password === undefined) return [];
  return buriedIn(found(AUTHORIZATION, encoded, from), [
    found(BASIC_PASSWORD, password, 0, isDistinctive(password)),
    found(BASIC_USER, user, 0, isDistinctive(user)),
  ]);
}

const COOKIE: Verdict = { detector: "cookie", kind: "cookie", reason: "the value of a cookie" };
const COOKIE_PART = /(?:^|[;,"[] ?)([^\s=;,"[]{1,200})=(?:"([^";]*)"(?=;|$)|([^;"\s]*))/g;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|version|comment)$/i;

/** Names and attributes stay. */
export function cookieSecrets(header: string, inspect: Inspect): Find[] {
  const parts = [...header.matchAll(COOKIE_PART)];
  if (parts.length === 0 || !/^["[]*[\w.$|-]+=[^=]/.test(header))
    return looksPlain(header) ? [] : wholeSecret(COOKIE, header, inspect);
  return parts.flatMap(({ 0: part, 1: name, 2: quoted, 3: bare, index }) => {
    const value = quoted ?? bare.replace(/[,\]]$/, "");
    return COOKIE_ATTRIBUTE.test(name) ? [] : wholeSecret(COOKIE, value, inspect, index + part.lastIndexOf(value));
  });
}
