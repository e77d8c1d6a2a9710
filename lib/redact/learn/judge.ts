import { isClosed, type Pair } from "../../parse/values/pair";
import { isPlaceholder } from "../../text/placeholders";
import { isCredential } from "../kinds";
import type { CredentialKind } from "../sighting";
import type { DetectorId } from "./detectors";
import { buriedIn, type Find, found, type Inspect, NOTHING, type Standing, type Verdict } from "./find";
import { UUID, uncommonIdentifier } from "./identifiers";
import { bareName, type KeyRole, keyRole, snakeCase } from "./key-roles";
import { isConstant, isKnownWord, strangeWords } from "./known-words";
import { hidesNothing, holdsPlaceholder, isCommonplace, isReference, looksPlain } from "./looks";
import { namedIdentifier } from "./named-identifiers";
import { looksLikePassword, looksLikeWordPassword } from "./passwords";
import { looksRandom } from "./randomness";
import { authorizationSecrets, cookieSecrets, wholeSecret, withoutSigningScope } from "./secret-values";
import type { Doubt, Ruling, Surroundings } from "./surroundings";
import { suspectValue } from "./suspects";
import { PASSWORD_SHAPE } from "./words";

export interface Court {
  surroundings: Surroundings;
  standing: Standing;
  ownKeys: ReadonlySet<string>;
  off: ReadonlySet<DetectorId>;
  inspect: Inspect;
}

const OWN_KEY: Verdict = { detector: "own-key", kind: "custom", reason: "a value under one of your keys" };
const SCRIPT: Verdict = { detector: "container", kind: "blob", reason: "user data or a start-up script" };
const HOOK: Verdict = { detector: "webhook", kind: "token", reason: "the secret path of a webhook" };
const DIGEST: Verdict = {
  detector: "digest",
  kind: "hash",
  reason: "a digest of a body that held a credential",
};

const SECRET_REASONS: Record<CredentialKind, string> = {
  token: "named as a token",
  password: "named as a password",
  key: "named as a key",
  cookie: "named as a cookie",
  signature: "named as a signature",
  secret: "named as a secret",
  hash: "named as a secret's hash",
  blob: "named as secret data",
};

const SETTING =
  /^(?:enabled|disabled|required|optional|on|off|yes|no|auto|automatic|include|omit|same-origin|string|write|read|seconds|minutes|hours|days|\d{1,3}[smh]?|\d{4}-\d\d-\d\dT[\d:.+Z-]+)$/i;
/** Says where a secret is kept. */
const POINTER =
  /^(?:arn:aws|projects\/|\/subscriptions\/|https?:\/\/|(?:~|\.{1,2})?\/[\w.-]+\/[\w./-]+$|[\w./-]+\.(?:json|pem|key|crt|txt|ya?ml)$)/;
/** What Terraform says about a resource or an attribute that happens to be called `token` or `password`. */
const REMARK =
  /^(?:[A-Z][a-z]+ing(?:\.\.\.| state| import| with)|[A-Z][a-z]+ (?:complete|errored|prepared|detected)|Still |Plan to |(?:was|planned|sensitive planned|inconsistent|attribute|block|element|new element|actual|applying the|no state,|required field) |\(known )/;
/** Under these, words and a number are a name that somebody chose. */
const NAMING =
  /(?:name|type|sku|size|image|offer|publisher|title|label|tag|description|comment|policy|plan|tier|class|family|model|group|role|zone|location|region|pool|template|os|platform|edition|cluster|site|team|owner|project|cent(?:er|re)|code|reason|status|action|profile|path|alias|slug)s?$/;
const RESOURCE_ADDRESS = /^(?:module\.|data\.|var\.|output\.|local\.|[a-z0-9]+_\w+\.[\w-]+$)/;

/** What a pair's name and surroundings say of its value as a whole. Positions are within `value`. */
export function judge(pair: Pair, value: string, ruling: Ruling, court: Court): readonly Find[] {
  const role = keyRole(pair.key);
  for (const step of STEPS) {
    const finds = step({ pair, value, role, ruling }, court);
    if (finds.length > 0 && !court.off.has(finds[0].detector)) return isValue(pair, value) ? finds : NOTHING;
  }
  return NOTHING;
}

/** Whether `judge` may look beyond the pair itself and its ruling. */
export function dependsOnNeighbours({ key, within }: Pair): boolean {
  return key === "url" || keyRole(key).is === "name" || (within !== undefined && keyRole(within.key).is === "variable");
}

interface Case {
  pair: Pair;
  value: string;
  role: KeyRole;
  ruling: Ruling;
}

/** The first that finds something decides. */
const STEPS: ((it: Case, court: Court) => readonly Find[])[] = [
  ({ pair, value }, { ownKeys, inspect }) =>
    isOwnKey(pair.key, ownKeys) ? wholeSecret(OWN_KEY, value, inspect) : NOTHING,
  ({ pair, value, role }, { inspect }) => byRole(pair, value, role, inspect),
  ({ value, ruling }, { inspect }) => byRuling(value, ruling, inspect),
  ({ pair, value, ruling }, { standing, inspect }) => suspectValue(pair, value, doubtOf(ruling, standing), inspect),
  ({ pair, value, role }, { surroundings }) =>
    SETTING.test(value) ? NOTHING : namedIdentifier(pair, value, role, surroundings),
  ({ pair, value, role }) => (isPassword(pair, value, role) ? [found(PASSWORD_SHAPE, value, 0)] : NOTHING),
];

function doubtOf(ruling: Ruling, standing: Standing): Doubt | undefined {
  if (typeof ruling === "string") return ruling;
  return ruling || standing === "variable" ? "suspect" : undefined;
}

function isPassword({ key, style }: Pair, value: string, role: KeyRole): boolean {
  if (role.is === "harmless" || role.is === "digest") return false;
  if (looksLikePassword(value)) return true;
  const innocent = role.is === "unknown" || role.is === "value";
  return innocent && key !== "" && style !== "prose" && looksLikeWordPassword(value) && !NAMING.test(snakeCase(key));
}

function isValue(pair: Pair, value: string): boolean {
  if (isClosed(pair)) return true;
  if (
    pair.style !== "assigned" &&
    pair.style !== "struct" &&
    RESOURCE_ADDRESS.test(pair.key) &&
    (pair.style === "prose" || value.includes(" "))
  )
    return false;
  // Where it ended was settled by the redaction that this text has been through.
  if (/^REDACTED-[a-z]+-\d+\s/.test(value)) return false;
  return !REMARK.test(value) && !isReference(value);
}

function isOwnKey(key: string, ownKeys: ReadonlySet<string>): boolean {
  if (ownKeys.size === 0) return false;
  const name = bareName(key);
  return ownKeys.has(name) || ownKeys.has(name.slice(name.lastIndexOf(".") + 1));
}

function byRole(pair: Pair, value: string, role: KeyRole, inspect: Inspect): Find[] {
  // In a sentence, as in "reading secret: AccessDenied", the word after the colon is seldom a value.
  const sentence = pair.style === "prose" && isWording(value, role);
  if (role.is === "authorization") return sentence ? [] : authorizationSecrets(value, inspect);
  if (role.is === "cookie") return sentence ? [] : cookieSecrets(value, inspect);
  if (role.is === "script") return sentence || SETTING.test(value) ? [] : wholeSecret(SCRIPT, value, inspect);
  if (role.is === "identifier" && role.kind === "user" && isClosed(pair)) return loginPassword(value);
  if (role.is === "digest") return digests(value);
  if (role.is === "hook" || (pair.key === "url" && keyRole(pair.scope.key).is === "hook")) return hookPath(value);
  if (role.is !== "secret" || sentence || SETTING.test(value)) return [];
  if (role.unlessPlain && looksPlain(value)) return [];
  if (
    role.kind !== "password" &&
    ((POINTER.test(value) && !looksRandom(value)) || /^(?:v?\d{1,5}|id_token)$/.test(value) || isConstant(value))
  )
    return [];
  if (pair.style === "line" && value.includes(" ") && (isCommonplace(value) || isSentence(value))) return [];
  if (/^(?:Bearer|Basic|Token) \S+$/.test(value)) return authorizationSecrets(value, inspect);
  const verdict: Verdict = { detector: "secret-key", kind: role.kind, reason: SECRET_REASONS[role.kind] };
  // No identifier stands in a password's place, so `user1` or `9001` is no placeholder here.
  if (role.kind === "password" && pair.style !== "prose" && /^[a-z]*\d{1,6}$/i.test(value) && isPlaceholder(value))
    return [found(verdict, value, 0, false)];
  const finds = wholeSecret(verdict, value.length < 200 ? withoutSigningScope(value) : value, inspect);
  // Without quotes, the words after the first may be a remark.
  const first = isClosed(pair) || finds.length === 0 ? "" : (/^\S{6,200}(?= )/.exec(value)?.[0] ?? "");
  return strangeWords(first).length > 0 ? [...finds, ...buriedIn(finds[0], [found(verdict, first, 0)])] : finds;
}

function isWording(value: string, role: KeyRole): boolean {
  if (isCommonplace(value) || isKnownWord(value) || /^[a-z]+:\/\/|^arn:|^googleapi$|^AADSTS\d/.test(value)) return true;
  return !(role.is === "secret" && role.kind === "password") && looksPlain(value);
}

/** An API's complaint about a field, as in `password: must be at least 8 characters`. */
function isSentence(value: string): boolean {
  return (
    /\b(?:not|must|should|cannot|is|are|was|were) /.test(value) && looksPlain(value) && strangeWords(value).length === 0
  );
}

/** A login that is `user:password`, and no `kind:name`. */
function loginPassword(value: string): Find[] {
  const [, user, password] = /^([\w.-]{1,64}):([^\s:@/]{6,200})$/.exec(value) ?? [];
  if (password === undefined || isKnownWord(user) || hidesNothing(password)) return [];
  const verdict: Verdict = { detector: "secret-key", kind: "password", reason: "the password after a user's name" };
  return [
    found(verdict, password, user.length + 1),
    ...uncommonIdentifier(found({ ...verdict, kind: "user" }, user, 0)),
  ];
}

function hookPath(url: string): Find[] {
  if (!url.startsWith("http") || url.includes("hooks.slack.com")) return [];
  return [...url.split("?", 1)[0].matchAll(/(?<=\w\/)[\w-]{8}[\w-]*(?=\/|$)/g)]
    .filter(({ 0: segment }) => !looksPlain(segment) && !holdsPlaceholder(segment))
    .map(({ 0: segment, index }) => found(HOOK, segment, index));
}

/** Whether they go is decided later, by what the record held. */
function digests(value: string): Find[] {
  return [...value.matchAll(/(?<![\w+/])[\w+/-]{6,500}={0,2}(?![\w=])/g)]
    .filter(
      ({ 0: digest }) => !looksPlain(digest) && !hidesNothing(digest) && !/^(?:e3b0c44298fc|d41d8cd98f00)/.test(digest),
    )
    .map(({ 0: digest, index }) => found(DIGEST, digest, index));
}

function byRuling(value: string, ruling: Ruling, inspect: Inspect): Find[] {
  if (typeof ruling !== "object" || SETTING.test(value)) return [];
  if (!isCredential(ruling.verdict.kind))
    return looksPlain(value) && !UUID.test(value) ? uncommonIdentifier(found(ruling.verdict, value, 0)) : [];
  if (!ruling.placed) return /^(?:arn:aws|projects\/)/.test(value) ? [] : wholeSecret(ruling.verdict, value, inspect);
  return wholeSecret(ruling.verdict, value, inspect).map((find) =>
    find.detector === ruling.verdict.detector ? { ...find, global: false } : find,
  );
}
