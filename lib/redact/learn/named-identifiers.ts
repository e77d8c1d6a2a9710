import type { Pair } from "../../decode/pair";
import type { IdentifierKind } from "../sighting";
import type { Find, Verdict } from "./find";
import { identifier } from "./identifiers";
import { type KeyRole, snakeCase } from "./key-roles";
import { isCommonplace } from "./looks";
import { isDistinctive } from "./secret-values";
import type { Surroundings } from "./surroundings";

const NAMED_RESOURCES: [RegExp, IdentifierKind][] = [
  [/_bucket$/, "bucket"],
  [/_user$/, "user"],
  [/_storage_account$/, "account"],
  [/_organization$/, "organisation"],
];
const REPOSITORY = /^(?:repository|repo|full_name|path_with_namespace|github_repository)$/;
const ACCOUNT_KEYS = ["username", "login", "user_principal_name"];

function named(kind: IdentifierKind): Verdict {
  return { detector: "identifier-key", kind, reason: `named as ${/^[ao]/.test(kind) ? "an" : "a"} ${kind}` };
}

/** An account, organisation, user or bucket that its key, its resource type or its neighbours give away. */
export function namedIdentifier(pair: Pair, value: string, role: KeyRole, surroundings: Surroundings): Find[] {
  if (role.is === "identifier") return fits(pair, value, role.kind) ? identifier(named(role.kind), value) : [];
  if (role.is === "host") return isMachineName(pair, value) ? identifier(named("account"), value) : [];
  const name = snakeCase(pair.key);
  if (REPOSITORY.test(name) && value.includes("/")) {
    const owner = /^([\w-]+)\/[\w./-]+$/.exec(value)?.[1] ?? "";
    return isDistinctive(owner) ? identifier(named("organisation"), owner) : [];
  }
  if (!/^(?:display_|full_)?name$/.test(name) || pair.scope.closer === "") return [];
  const kind = pair.key === "name" ? NAMED_RESOURCES.find(([type]) => type.test(pair.scope.key))?.[1] : undefined;
  if (kind) return identifier(named(kind), value);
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
  if (!/^\p{Lu}\S* \p{L}/u.test(value) || isCommonplace(value)) return false;
  if (ACCOUNT_KEYS.some((key) => surroundings.sibling(pair, key))) return true;
  return / \p{Lu}\S*$/u.test(value) && surroundings.sibling(pair, "email") !== undefined;
}
