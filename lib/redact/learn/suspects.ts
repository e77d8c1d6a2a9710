import type { Pair } from "../../parse/values/pair";
import { isCommonWord } from "./common-words";
import { type Find, found, type Inspect, NOTHING, type Verdict } from "./find";
import { UUID } from "./identifiers";
import { isKeyVariable, keyRole } from "./key-roles";
import { strangeWords, wordsOf } from "./known-words";
import { holdsPlaceholder, isCommonplace, looksPlain } from "./looks";
import { RANDOM } from "./opaque-shapes";
import { basicLogin, wholeSecret } from "./secret-values";
import type { Doubt } from "./surroundings";
import { isVendorName } from "./vendors";

const VARIABLE: Verdict = {
  detector: "variable",
  kind: "secret",
  reason: "a variable or key that is not made of plain words",
};

/** What has a structure of its own is left to the detectors that look inside it. */
const STRUCTURED =
  /\n|:\/\/|^arn:|^[[{]\s*["{[]|^\/|^[A-Z]:\\|^[\w.+-]+@[\w.-]+\.\w+$|^[\d.:/]+$|^[\w./-]+\.[a-z]{2,}(?:[:/]\S*)?$|\$\{|\{\{|^[\w ]+=.*;|^[a-z]+-[0-9a-f]{8,17}$|(?:^| )-|^ssh-/;

/**
 * A value in a place where secrets are often kept, under a name that does not say. It stays only if it reads as a
 * setting. `doubt` is what the text around it suggests.
 */
export function suspectValue(pair: Pair, value: string, doubt: Doubt | undefined, inspect: Inspect): readonly Find[] {
  if (value.length < 6 || value.length > 2000) return NOTHING;
  const variable = isVariable(pair, doubt !== undefined);
  if (value.length === 36 && keyRole(pair.key).is === "value" && UUID.test(value)) return [found(RANDOM, value, 0)];
  // OAuth sends its one-time code in a query. Anywhere else, a code names an error.
  // A variable such as `MAIL_LOGIN` may hold either half of a login.
  if (isLoginVariable(pair.key) && wordsOf(value).length >= 3 && isPassphrase(value))
    return wholeSecret(VARIABLE, value, inspect);
  if (!variable && keyRole(pair.key).is !== "suspect" && !(pair.key === "code" && pair.style === "query"))
    return NOTHING;
  if (STRUCTURED.test(value) || holdsPlaceholder(value)) return NOTHING;
  if (UUID.test(value)) return value.length === 36 ? [found(RANDOM, value, 0)] : NOTHING;
  const odd = !looksPlain(value) && (!value.includes(" ") || /[!#$^&]/.test(value));
  const strange =
    (doubt === "unknown" || isKeyVariable(pair.key)) && strangeWords(value).length > 0 && !isCommonplace(value);
  return odd || strange || (variable && isPassphrase(value))
    ? [...wholeSecret(VARIABLE, value, inspect), ...basicLogin(value, 0)]
    : NOTHING;
}

function isLoginVariable(key: string): boolean {
  return key.endsWith("_LOGIN");
}

function isVariable({ key, style, within }: Pair, amongVariables: boolean): boolean {
  if (key === "" || style === "prose") return false;
  const { is } = keyRole(key);
  if (is === "environment") return true;
  if (is !== "unknown" && is !== "value" && is !== "suspect") return false;
  return amongVariables || (within !== undefined && keyRole(within.key).is === "variable");
}

/** Words that no setting is made of: three or more, a long run of them, or one with a number. */
function isPassphrase(value: string): boolean {
  if (value.length > 100 || /[^\p{L}\d _.-]/u.test(value) || isCommonplace(value)) return false;
  const words = wordsOf(value).filter((word) => word.length >= 3 && !/\d/.test(word));
  if (words.filter((word) => isCommonWord(word) || isVendorName(word)).length * 4 > words.length) return false;
  return words.length >= 3 || words.some((word) => word.length >= 14) || /^[A-Za-z]{5,}\d+$/.test(value);
}
