import { remembered } from "../../../base/once";
import { isKnownText } from "../../../text/vocabulary/vocabulary";
import { holdsPlaceholder } from "../looks";
import { isSecretRole, type Key, keyOf, type Role } from "./keys";
import { isPermission, namesBeside, type Scope, textOf } from "./scope";

/** Resource types, and the keys of objects, whose `name` tells whose they are. */
const NAMED_THINGS: readonly [RegExp, Role][] = [
  [/(?:^|_)bucket(?:_v)?$/, "bucket"],
  [/(?:^|_)(?:users?|creator|author|owner)(?:_v)?$/, "user"],
  [/_storage_account$|^(?:account|project|tenant|domain)$|_identity_project_v$/, "account"],
  [/(?:^|_)(?:org|organi[sz]ation)$/, "organisation"],
];
const namedThing = remembered((key) => NAMED_THINGS.find(([type]) => type.test(keyOf(key).name))?.[1] ?? null);
const TELLING: ReadonlySet<Role> = new Set([
  "authorization",
  "cookie",
  "digest",
  "account",
  "organisation",
  "user",
  "bucket",
]);

const ERROR_NUMBER = /^(?:[A-Za-z]{1,12}[._-]?)?\d{4,9}$/;

function describesError(scope: Scope): boolean {
  const status = textOf(scope, "status") ?? textOf(scope, "code") ?? textOf(scope, "status_code") ?? "";
  return /^[45]\d\d$/.test(status) || Boolean(textOf(scope, "error") ?? textOf(scope, "error_code"));
}

/** gRPC prints `code = Unavailable desc = "…"`. */
function isRpcStatus({ group }: Scope, index: number): boolean {
  const before = group.children[index - 1];
  return before?.key === "code" && before.notation === "assigned";
}

/** A variable such as `MAPS_KEY` or `LICENSE` is more often a secret than a `key` in a document is. */
function isKeyVariable(name: string, value: string): boolean {
  if (!/^[A-Z][A-Z\d_]{3,80}$|^\w{1,60}__\w{1,20}$/.test(name) || value.length < 6) return false;
  return !/:\/\/|^\/|^arn:/.test(value) && !isKnownText(value) && !holdsPlaceholder(value);
}

/** A key's role, as its place changes it. */
export function roleIn(scope: Scope, index: number, key: Key): Role {
  const { name, role, map } = key;
  const holds = map === "tags" || map === "variables" ? map : scope.holds;
  const { text, notation } = scope.group.children[index];
  // S3 calls half of a request's id so, in base64. OpenStack means a machine.
  if (name === "host_id" && /^[\da-f]+$/.test(text)) return "id";
  // A state and a zone count their versions so. A device's has letters.
  if (name === "serial" && /[A-Z]/i.test(text)) return "id";
  // OAuth sends its one-time code in a query. Anywhere else, a code names an error.
  if (notation === "query" && name === "code") return "suspect";
  if (role === "choice" && /^(?:err(?:or)?_?)?code$/.test(name) && ERROR_NUMBER.test(text))
    return name !== "code" || holds === "errors" || textOf(scope, "message") ? "error-number" : role;
  // A command's flags are nobody's schema.
  if (notation === "flag" && (role === "choice" || role === "code")) return "unknown";
  if (isSecretRole(role) && isPermission(scope, text)) return "choice";
  if (role === "suspect" && isKeyVariable(key.text, text)) return "secret";
  if (name === "text" && textOf(scope, "code") && describesError(scope)) return "message";
  if (name === "desc" && isRpcStatus(scope, index)) return "message";
  if (role === "value") return roleOfValue(scope, index, holds);
  if (holds === "tags")
    return name.endsWith("key") ? "label" : TELLING.has(role) || isSecretRole(role) || role === "id" ? role : "name";
  if (role === "name" && holds === "errors") return name === "name" ? "choice" : "message";
  if (role === "name" && /^(?:title|description|summary)$/.test(name) && describesError(scope)) return "message";
  if (name === "name" && holds === "variables") return "label";
  if (name === "name") return namedThing(scope.key) ?? role;
  if (name === "url" && keyOf(scope.key).role === "hook") return "hook";
  return (role === "unknown" || role === "reference") && (holds === "variables" || key.isVariable) ? "suspect" : role;
}

/** A `value` is read as the name beside it says. */
function roleOfValue(scope: Scope, index: number, holds: Scope["holds"]): Role {
  const { text } = scope.group.children[index];
  if (keyOf(scope.key).role === "user" && /^[+(]\d/.test(text)) return "user";
  for (const label of namesBeside(scope, index)) {
    const named = keyOf(label).role;
    // A variable such as `MAIL_LOGIN` may hold either half of a login.
    if (named === "user" && keyOf(label).isVariable) return "suspect";
    if (TELLING.has(named) || (named === "trace" && label.includes("-"))) return named;
    if (named === "suspect" && isKeyVariable(label, text)) return "secret";
    if (holds !== "tags" && (keyOf(label).isVariable || named === "suspect")) return "suspect";
  }
  if (holds === "tags") return "name";
  const isVariable = textOf(scope, "variable_type") !== undefined || textOf(scope, "type") === "String";
  return holds === "variables" || isVariable ? "suspect" : "value";
}
