import type { Pair } from "../../parse/values/pair";
import type { IdentifierKind } from "../sighting";
import type { Find, Verdict } from "./find";
import { identifier, looksLikeId } from "./identifiers";
import { type KeyRole, snakeCase } from "./key-roles";
import { isConstant, isKnownWord } from "./known-words";
import { isCommonplace } from "./looks";
import { isDistinctive } from "./secret-values";
import type { Surroundings } from "./surroundings";

/** Resource types, and the keys of objects, whose `name` tells whose they are. */
const NAMED_THINGS: [RegExp, IdentifierKind][] = [
  [/(?:^|_)bucket(?:_v)?$/, "bucket"],
  [/(?:^|_)(?:users?|creator|author|owner)(?:_v)?$/, "user"],
  [/_storage_account$|^(?:account|project|tenant|domain)$|_identity_project_v$/, "account"],
  [/(?:^|_)(?:org|organi[sz]ation)$/, "organisation"],
];
const REPOSITORY = /^(?:repository|repo|full_name|path_with_namespace|github_repository)$/;
/** Objects that some APIs refer to by a bare number. */
const OBJECTS =
  /(?:^|_)(?:keys?|networks?|firewalls?|servers?|volumes?|images?|droplets?|linodes?|instances?|groups?|teams?|projects?|zones?|certificates?|balancers?|snapshots?|monitors?|dashboards?|parent|address|ips?)$/;
const ACCOUNT_KEYS = ["username", "login", "user_principal_name", "email"];

const OBJECT: Verdict = { detector: "object-id", kind: "object-id", reason: "an object's id" };

function named(kind: IdentifierKind): Verdict {
  return { detector: "identifier-key", kind, reason: `named as ${/^[ao]/.test(kind) ? "an" : "a"} ${kind}` };
}

/** An account, organisation, user or bucket that its key, its resource type or its neighbours give away. */
export function namedIdentifier(pair: Pair, value: string, role: KeyRole, surroundings: Surroundings): Find[] {
  if (role.is === "identifier") return fits(pair, value, role.kind) ? identifier(named(role.kind), value) : [];
  if (/^\d{7,21}$/.test(value) && OBJECTS.test(snakeCase(pair.key))) return identifier(OBJECT, value);
  // Letters alone have no shape, so nothing else looks at them.
  if (role.is === "id" && /^(?:[A-Z]+|[a-z]+(?:-[a-z]+){1,2})$/.test(value) && looksLikeId(value, false))
    return identifier(OBJECT, value);
  if (pair.style === "quoted" && role.is !== "harmless" && isAccountNumber(value))
    return identifier(named("account"), value.slice(0, 12));
  // S3 calls half of a request's id so, in base64. OpenStack means a machine.
  if (/^hostid$/i.test(pair.key) && /^[\da-f]{16,}$/.test(value)) return identifier(OBJECT, value);
  if (role.is === "host") return isMachineName(pair, value) ? identifier(named("account"), value) : [];
  if (value.includes("/") && REPOSITORY.test(snakeCase(pair.key))) {
    const owner = /^([\w-]+)\/[\w./-]+$/.exec(value)?.[1] ?? "";
    return isDistinctive(owner) ? identifier(named("organisation"), owner) : [];
  }
  if (role.is !== "name") return [];
  const holder = snakeCase(pair.scope.key);
  const kind = pair.key.length === 4 ? NAMED_THINGS.find(([type]) => type.test(holder))?.[1] : undefined;
  if (kind && (kind === "user" || isDistinctive(value) || !isCommonplace(value))) return identifier(named(kind), value);
  return pair.scope.closer !== "" && isPersonalName(pair, value, surroundings) ? identifier(named("user"), value) : [];
}

function fits({ style }: Pair, value: string, kind: IdentifierKind): boolean {
  const guessed = style === "prose" || style === "line" || style === "flag";
  if (value.includes(" ")) return !guessed && (kind === "user" || kind === "organisation") && !isCommonplace(value);
  if (guessed && /^[A-Z][a-z]+(?:ing|ed)$/.test(value)) return false;
  if (style === "prose" && /^[A-Za-z]+$/.test(value) && (kind !== "user" || /[A-Z]/.test(value))) return false;
  if (kind !== "user" && (isKnownWord(value) || isConstant(value))) return false;
  return isDistinctive(value) || !isCommonplace(value) || (kind === "user" && style !== "prose");
}

/** Twelve digits in a string, as AWS's accounts and Google's projects have, which are no time and no size. */
function isAccountNumber(value: string): boolean {
  return /^(?!20[12]\d[01]\d)\d{12}(?<!000)(?:$|-[a-z])/.test(value) && Number(value.slice(0, 12)) % 1024 !== 0;
}

function isMachineName({ key, style }: Pair, value: string): boolean {
  return style !== "prose" && /host/i.test(key) && /^[A-Za-z][A-Za-z\d-]{4,62}$/.test(value) && !isCommonplace(value);
}

function isPersonalName(pair: Pair, value: string, surroundings: Surroundings): boolean {
  return (
    /^\p{Lu}\S* (?:\S+ ){0,2}\p{Lu}\S*$/u.test(value) &&
    !isCommonplace(value) &&
    (/^full/i.test(pair.key) || ACCOUNT_KEYS.some((key) => surroundings.sibling(pair, key)))
  );
}
