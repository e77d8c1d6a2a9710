import { callsOf } from "../../../model/trails/change-calls";
import type { ChangeHistory } from "../../../model/trails/histories";
import { FIT } from "../../../model/trails/names";
import { allMatches, type MatchInView } from "../../../model/trails/object-view";
import type { Attribute } from "../../../parse/plan/attributes";
import { isLoggersMask, isMask } from "../../../text/masks";
import { isHashPlaceholder } from "../../../text/placeholders";

const DIGEST = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i;
const CRYPT =
  /^(?:\$(?:[1256y][abxy]?|argon2\w*|pbkdf2[\w-]*|scrypt|apr1)\$|\{(?:S?SHA\d*|MD5|CRYPT)\}|SCRAM-SHA-|pbkdf2[:_])/i;
/** A key or token may well be forty hex digits itself. */
const HASHED_BY_SERVERS = /pass(?:word|phrase|wd)|secret$/i;

/** For a changed attribute that the plan hides: the read that gave a mask or a hash for it. */
export function maskedRead(
  history: ChangeHistory,
  attribute: Attribute,
): (MatchInView & { as: "mask" | "hash" }) | undefined {
  if (attribute.before?.kind !== "sensitive" || attribute.after?.kind !== "sensitive") return undefined;
  const { refreshes, writes } = callsOf(history);
  const named = ({ fit, field }: MatchInView): boolean => fit >= FIT.bare && field.kind === "string";
  const read = allMatches(refreshes, attribute).findLast(named);
  if (!read) return undefined;
  const { text } = read.field;
  if (HASHED_BY_SERVERS.test(attribute.name) && (DIGEST.test(text) || CRYPT.test(text) || isHashPlaceholder(text))) {
    return { ...read, as: "hash" };
  }
  // A logger masks both ways; an API cannot mask what it is sent.
  const sent = allMatches(writes, attribute).find(named);
  const isTheApis = sent ? !isMask(sent.field.text) : !isLoggersMask(text) || history.previous?.applied === true;
  return isMask(text) && isTheApis ? { ...read, as: "mask" } : undefined;
}
