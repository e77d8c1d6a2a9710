import type { Pair } from "../../decode/pair";
import type { IdentifierKind } from "../sighting";
import type { Find, Verdict } from "./find";
import { identifier } from "./identifiers";
import { type KeyRole, snakeCase } from "./key-roles";
import { isCommonplace } from "./looks";
import { isDistinctive } from "./secret-values";
import type { Surroundings } from "./surroundings";

/** Resource types, and the keys of objects, whose `name` tells whose they are. */
const NAMED_THINGS: [RegExp, IdentifierKind][] = [
  [/(?:^|_)bucket(?:_v)?$/, "bucket"],
  [/(?:^|_)(?:user|creator|author)(?:_v)?$/, "user"],
  [/_storage_account$|^(?:account|project|tenant)$/, "account"],
  [/(?:^|_)organi[sz]ation$/, "organisation"],
];
const REPOSITORY = /^(?:repository|repo|full_name|path_with_namespace|github_repository)$/;
const ACCOUNT_KEYS = ["username", "login", "user_principal_name", "email"];

function named(kind: IdentifierKind): Verdict {
  return { detector: "identifier-key", kind, reason: `named as ${/^[ao]/.test(kind) ? "an" : "a"} ${kind}` };
}

/** An account, organisation, user or bucket that its key, its resource type or its neighbours give away. */
export function namedIdentifier(pair: Pair, value: string, role: KeyRole, surroundings: Surroundings): Find[] {
  if (role.is === "identifier") return fits(pair, value, role.kind) ? identifier(named(role.kind), value) : [];
  if (role.is === "host") return isMachineName(pair, value) ? identifier(named("account"), value) : [];
  if (value.includes("/") && REPOSITORY.test(snakeCase(pair.key))) {
    const owner = /^([\w-]+)\/[\w./-]+$/.exec(value)?.[1] ?? "";
    return isDistinctive(owner) ? identifier(named("organisation"), owner) : [];
  }
  if (role.is !== "name" || pair.scope.closer === "") return [];
  const holder = snakeCase(pair.scope.key);
  const kind = pair.key.length === 4 ? NAMED_THINGS.find(([type]) => type.test(holder))?.[1] : undefined;
  if (kind && (isDistinctive(value) || !isCommonplace(value)) && (kind !== "account" || !value.includes(" ")))
    return identifier(named(kind), value);
  return isPersonalName(pair, value, surroundings) ? identifier(named("user"), value) : [];
}

function fits({ style }: Pair, value: string, kind: IdentifierKind): boolean {
  const guessed = style === "prose" || style === "line" || style === "flag";
  if (value.includes(" ")) return !guessed && (kind === "user" || kind === "organisation") && !isCommonplace(value);
  if (guessed && /^[A-Z][a-z]+(?:ing|ed)$/.test(value)) return false;
  if (style === "prose" && /^[A-Za-z]+$/.test(value) && (kind !== "user" || /[A-Z]/.test(value))) return false;
  return isDistinctive(value) || !isCommonplace(value) || (kind === "user" && style !== "prose");
}

function isMachineName({ key, style }: Pair, value: string): boolean {
  return style !== "prose" && /host/i.test(key) && /^[A-Za-z][A-Za-z\d-]{4,62}$/.test(value) && !isCommonplace(value);
}

function isPersonalName(pair: Pair, value: string, surroundings: Surroundings): boolean {
  return (
    /^\p{Lu}\S* (?:\S+ ){0,2}\p{Lu}\S*$/u.test(value) &&
    !isCommonplace(value) &&
    ACCOUNT_KEYS.some((key) => surroundings.sibling(pair, key))
  );
}
