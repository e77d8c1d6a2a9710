import { isOpen, type Slot } from "../../../parse/values/slot";
import { type Passage, slice } from "../../../source/passage";
import { isKnownText, isOrdinaryText } from "../../../text/vocabulary/vocabulary";
import type { Cause } from "../../claim";
import type { CredentialKind } from "../../kinds";
import { isSecretRole, type Role } from "../context/keys";
import type { Findings } from "../findings";
import { hidesNothing, holdsPlaceholder, isReference, isResourceAddress, looksPlain, UUID } from "../looks";
import { PASSWORD_SHAPE } from "../shapes/all";
import { RANDOM } from "../shapes/opaque";
import { NAME, WHOLE_NAME } from "../words/evidence";
import { noteWords } from "../words/terms";
import { claimIdentifier, noteParts, placeCommonLogin, placeFigures } from "./identifiers";
import { looksLikePassphrase, looksLikePassword, looksLikeWordPassword } from "./passwords";
import {
  claimAuthorization,
  claimBasicLogin,
  claimCookies,
  claimElsewhere,
  claimHookPath,
  claimSecret,
  type SecretCause,
  withoutSigningScope,
} from "./secrets";

// What a slot's key makes of its value as a whole.

const VARIABLE: Cause = { kind: "secret", reason: "a variable or key that is not made of plain words" };
const LOGIN: Cause = { kind: "user", reason: "a part of a login" };
const LOGIN_PASSWORD: Cause = { kind: "password", reason: "the password after a user's name" };

const PERSONS_NAME = /(?:first|last|given|family|sur)_?name$/i;

/** What Terraform says about something that happens to be called `token` or `password`, and `go test` after `PASS`. */
const REMARK =
  /^(?:[A-Z][a-z]+ing(?:\.\.\.| state| import| with)|[A-Z][a-z]+ (?:complete|errored|prepared|detected)|Still |Plan to |(?:was|planned|sensitive planned|inconsistent|(?:this )?attribute|block|element|new element|actual|applying the|no state,|required field) |\((?:known|sensitive) |cty\.|Test\w+(?:\/\S+)? \([\d.]+s\)$)/;
/** PowerShell wraps a password so. The password is among its arguments. */
const CONVERSION = /^\(?ConvertTo-SecureString$/;
/** An API's complaint about a field. */
const COMPLAINT =
  /^(?:(?:must|should|cannot|can't|does not|may not) (?:not )?(?:be|have|contain|match|meet)|is (?:required|invalid|missing|too|not)) /;
const SENTENCE = /^[A-Z][a-z]+ (?:[a-z]+ ){0,6}(?:not|must|cannot) (?:[a-z]+ ){0,12}[a-z]+\.(?: |$)/;
/** What has a structure of its own is left to the shapes inside it. */
const STRUCTURED =
  /\n|:\/\/|^arn:|^[[{]\s*["{[]|^\/|^[A-Z]:\\|^[\w.+-]+@[\w.-]+\.\w+$|^[\d.:/]+$|^[\w./-]+\.[a-z]{2,}(?:[:/]\S*)?$|\$\{|\{\{|^[\w ]+=.*;|^[a-z]+-[0-9a-f]{8,17}$|(?:^| )-|^ssh-/;

/** Without quotes, what follows a key may be an expression or the rest of a sentence, and no value at all. */
export function isValue(slot: Slot): boolean {
  if (!isOpen(slot)) return true;
  const { key, text, notation } = slot;
  if (CONVERSION.test(text)) return false;
  if (notation === "assigned" || notation === "flag") return !/^(?:var|local)\.\w+$/.test(text);
  if (
    notation !== "struct" &&
    isResourceAddress(key) &&
    (notation === "prose" || text.includes(" ") || /^[a-z]+ing$/.test(text))
  )
    return false;
  if (REMARK.test(text) || (notation === "expression" && isReference(text))) return false;
  return !((COMPLAINT.test(text) || SENTENCE.test(text)) && isOrdinaryText(text));
}

/** In a sentence, as in "reading secret: AccessDenied", the word after the colon is seldom a value. */
export function isWording({ notation, text }: Slot): boolean {
  if (notation !== "prose") return false;
  if (
    /^[a-z]+:\/\/|^(?:[A-Z]:\\|\/home\/|\/Users\/)[\w.-]+[\\/]|^arn:|^googleapi$|^AADSTS\d/.test(text) ||
    holdsPlaceholder(text)
  )
    return true;
  return looksPlain(text) && !/[a-z]\d/i.test(text.replace(/^oauth2$/, "")) && isOrdinaryText(text);
}

export function claimSlot(findings: Findings, cause: SecretCause, slot: Slot, at: Passage): void {
  // Where it ended was settled by the redaction that this text has been through.
  if (isOpen(slot) && /^REDACTED-[a-z]+-\d+\s/.test(at.text)) {
    findings.reservePlaceholders(at.text);
    return;
  }
  claimSecret(findings, isOpen(slot) && at.text.includes(" ") ? { ...cause, amongSettings: true } : cause, at);
  // The words after the first may be a remark.
  const first = /^[^\s"{<]{6,200}(?= )/.exec(at.text)?.[0];
  if (first && (isOpen(slot) ? !isOrdinaryText(first) : !looksPlain(first))) claimElsewhere(findings, cause, first, at);
}

function named(kind: CredentialKind): Cause {
  const reasons: Partial<Record<CredentialKind, string>> = {
    hash: "named as a secret's hash",
    blob: "user data or a start-up script",
  };
  return { kind, reason: reasons[kind] ?? `named as a ${kind}` };
}

/** Makes the claims that the role leads to, and tells whether they deal with the whole value. */
export function takeByRole(findings: Findings, slot: Slot, at: Passage, role: Role): boolean {
  if (isWording(slot)) return false;
  if (role === "authorization") return claimAuthorization(findings, at);
  if (role === "cookie") return claimCookies(findings, at);
  if (isSecretRole(role)) {
    if (/^(?:Bearer|Basic) \S+$/.test(at.text)) return claimAuthorization(findings, at);
    claimSlot(findings, named(role), slot, withoutSigningScope(at));
    return true;
  }
  if (role === "figures" && /^[\d ./-]{1,40}$/.test(at.text)) return placeFigures(findings, at);
  if (role === "hook") claimHookPath(findings, at);
  if (slot.notation === "prose" && (role !== "user" || /[A-Z]/.test(at.text))) return false;
  if ((role === "suspect" || role === "value") && takeSuspect(findings, at, role)) return true;
  if (role === "user" && takeLogin(findings, slot, at)) return true;
  if (role === "account" || role === "organisation" || role === "user" || role === "bucket") {
    const cause: Cause = { kind: role, reason: `named as ${/^[ao]/.test(role) ? "an" : "a"} ${role}` };
    if (!(isOpen(slot) && at.text.includes(" ")) && claimIdentifier(findings, cause, at)) return true;
    if (role === "user" && !isOpen(slot) && placeCommonLogin(findings, cause, at)) {
      if (PERSONS_NAME.test(slot.key)) noteWords(findings, at, at.text, NAME | WHOLE_NAME);
      return true;
    }
  }
  const mayBeWords = role === "unknown" || role === "value";
  if (role === "trace" || role === "code" || role === "digest" || role === "user") return false;
  if (!looksLikePassword(at.text) && !(mayBeWords && looksLikeWordPassword(at.text))) return false;
  claimSecret(findings, PASSWORD_SHAPE, at);
  // A generated password may hold `=` or `:`, so the whole word around an open value is still to be looked at.
  return !isOpen(slot);
}

/** A value in a place where secrets are often kept, under a name that does not say. It stays if it reads as a setting. */
function takeSuspect(findings: Findings, at: Passage, role: Role): boolean {
  const { text } = at;
  if (text.length < 6 || text.length > 2000 || holdsPlaceholder(text)) return false;
  if (UUID.test(text)) {
    if (text.length === 36) findings.claim(RANDOM, at, "anywhere");
    return false;
  }
  if (role === "value" || STRUCTURED.test(text) || isKnownText(text)) return false;
  const isOdd = !looksPlain(text) && (!text.includes(" ") || /[!#$^&]/.test(text));
  if (!isOdd && !looksLikePassphrase(text)) return false;
  claimSecret(findings, { ...VARIABLE, isGuess: true }, at);
  claimBasicLogin(findings, at);
  return true;
}

/** A login that is `user@machine`, or `user:password` and no `kind:name`. */
function takeLogin(findings: Findings, slot: Slot, at: Passage): boolean {
  const [, domain, login] = /^([\w.-]{1,60}\\|)([\w.-]{1,64})@[\w-]{1,63}$/.exec(at.text) ?? [];
  if (login !== undefined && !holdsPlaceholder(at.text)) {
    const end = domain.length + login.length;
    for (const part of [slice(at, domain.length, end), slice(at, end + 1)]) claimIdentifier(findings, LOGIN, part);
    noteParts(findings, at, at.text);
    return true;
  }
  const [, user, password] = /^([\w.-]{1,64}):([^\s:@/]{6,200})$/.exec(at.text) ?? [];
  if (isOpen(slot) || password === undefined || isKnownText(user) || hidesNothing(password)) return false;
  claimSecret(findings, LOGIN_PASSWORD, slice(at, user.length + 1));
  claimIdentifier(findings, LOGIN, slice(at, 0, user.length));
  return true;
}
