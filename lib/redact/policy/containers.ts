import { remembered } from "../../base/once";
import { BUILT_IN_PACKS } from "../../packs/built-in";
import { isGroup, type Slot } from "../../parse/values/slot";
import { child, descend, type Tree } from "../../parse/values/tree";
import { isKnownText } from "../../text/vocabulary/vocabulary";
import { isSecretRole, isVariableName, keyOf, type Role } from "./keys";
import { holdsPlaceholder } from "./looks";
import type { SecretCause } from "./secrets";
import type { Topic } from "./topic";

// What the groups around a slot, and the slots beside it, say of its value.

/** A group of slots, with all that it inherits. */
export interface Scope {
  group: Slot;
  parent: Scope | undefined;
  /** What its slots stand under if they have no key, as those of a list. */
  key: string;
  /** Makes its values secret: `all` of them, or all but those whose key says that they only describe. */
  secret: { cause: SecretCause; all: boolean } | undefined;
  /** The keys of tags and variables are the owner's, and so are the values. Errors are the vendor's. */
  holds: "tags" | "variables" | "errors" | undefined;
  /** The part of a JSON plan's marks that points into it. */
  marks: Tree | undefined;
}

const container = (reason: string): SecretCause => ({ kind: "secret", reason, amongSettings: true });

const KUBERNETES_SECRET = container("a value of a Secret");
const SECRET_GROUP = container("a value in a group of secrets");
const STATE: SecretCause = { ...container("a value in a state file"), isPlaced: true };
const FLAGGED = container("a value that is flagged as secret");
export const STORED_SECRET = container("a value in a secret store");
export const SENSITIVE = container("a value that Terraform marks sensitive");
const TOKEN_ID: SecretCause = { kind: "token", reason: "the id of a token, which may be the token" };

const NAME_KEY = /(?:^|_)(?:name|key)$|^(?:variable|env|header|label|field|path|property|setting|parameter|id)$/;
const SECRET_FLAG =
  /^(?:is_(?:value_)?)?(?:sensitive|secret|secure|secured|masked|encrypted|hidden|concealed|no_echo|write_only)$/;
const SECRET_TYPE =
  /^(?:secure_?(?:string|object|text)|secret(?:_text|_key)?|encrypted|sensitive|pass(?:word|phrase)|concealed|secure)$/i;
const DESCRIBING =
  /^(?:key|username|user|login|email|host|port|scopes?)$|(?:^|_)(?:name|type|kind|id|arn|ref|path|version|from|mode|at|time|date|title|pattern|description|provider|status|enabled|location|namespace|url|uri|identity|source|target|region|expires|expiration|expiry|question|method|scheme|template|endpoints?|algorithm|format|usage|length|count|days)$/;
/** An object of an API has these. A plain map of secrets has not. */
const SELF_DESCRIBING = /^(?:id|uuid|name|\w*type|kind|href|self|arn|expires|(?:created|expires|issued)_?\w*)$/i;
/** As in `"secrets": ["get", "list"]`. */
const PERMISSION = /^(?:get|list|set|delete|backup|restore|recover|purge|all|read|write)$/i;
const SECRET_RESOURCE = /(?:^|_)secret(?:_v|_version)?$/;
/** Answers come in any order, and one with these keys is about a token, a role or a mount. */
const VAULT_SETTINGS = ["accessor", "token_ttl", "type", "path", "created_time", "cas_required", "policy", "role_id"];
/** Each tree of values in `terraform show -json`, and the tree of marks beside it. */
const MIRRORS = new Map([
  ["before", "before_sensitive"],
  ["after", "after_sensitive"],
  ["values", "sensitive_values"],
]);
/** How many slots to each side count as neighbours. */
const NEIGHBOURS = 12;

type GroupKind = "secrets" | "variables" | "tags" | "errors" | "data" | "state" | "items";

const GROUP_KINDS: readonly [RegExp, GroupKind][] = [
  [
    /^(?:sensitive_(?:config|\w*variables|\w*vars|environment)|(?:secure|secret)_\w*(?:variables|vars|env)|secure_\w*(?:settings|parameters|properties)|chpasswd|(?:recovery|security)_question)$/,
    "secrets",
  ],
  [
    /(?:^|_)(?:env|envs|environment|vars|variables|app_settings|parameters|headers|connection_strings|^set)$/,
    "variables",
  ],
  [/(?:^|_)(?:(?:tag|label)(?:s|set|_set|_list|s_all)|tag|annotations)$/, "tags"],
  [/^(?:errors?|faults?|diagnostics?|warnings?|sku|(?:instance_)?state|status)$/, "errors"],
  [/^(?:data|binary_data|data_json)$/, "data"],
  [/^(?:resources|outputs|modules)$/, "state"],
  [/^items$/, "items"],
];

const VENDORS_CONTAINERS = new Set(BUILT_IN_PACKS.flatMap(({ containers = [] }) => containers));

const groupKind = remembered((key): GroupKind | null => {
  const { name } = keyOf(key);
  if (VENDORS_CONTAINERS.has(name)) return "secrets";
  return GROUP_KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? null;
});

/** Old Terraform and its SDK spell an entry of a map as `secrets.db`, and AWS as `Tags.member.1.Value`. */
const flatMapOf = remembered((key) => /([A-Za-z_]+)\.(?:member\.)?(?:\d+\.)?[A-Za-z_][\w-]*$/.exec(key)?.[1] ?? "");

export function rootScope(group: Slot, holds?: Scope["holds"]): Scope {
  return { group, parent: undefined, key: "", secret: undefined, holds, marks: undefined };
}

export function keyIn(scope: Scope, slot: Slot): string {
  return slot.key || (scope.group.kind === "array" ? scope.key : "");
}

/** In a list of arguments, a flag such as `--token` is the key of the next. */
export function secretFlagBefore({ group: { children } }: Scope, index: number): string | undefined {
  const flag = index > 0 && children[index].key === "" ? children[index - 1].text : "";
  return flag[0] === "-" &&
    /^--?[\w-]+$/.test(flag) &&
    children[index].text[0] !== "-" &&
    isSecretRole(keyOf(flag).role)
    ? flag
    : undefined;
}

/** The value under this key in a group. Large groups are no descriptions of one thing. */
function textOf(scope: Scope | undefined, name: string): string | undefined {
  const { children = [] } = scope?.group ?? {};
  return children.length > 200 ? undefined : children.find(({ key }) => keyOf(key).name === name)?.text;
}

function marksOf({ group, marks }: Scope, index: number): Tree | undefined {
  const { key } = group.children[index];
  if (marks) return marks.kind === "array" ? marks.children[index] : child(marks, key);
  const mirror = MIRRORS.get(key);
  return mirror ? child(group, mirror) : undefined;
}

export function enter(parent: Scope, index: number, topic: Topic): Scope {
  const group = parent.group.children[index];
  const key = keyIn(parent, group);
  const kind = groupKind(group.key);
  const holds = kind === "tags" || kind === "variables" || kind === "errors" ? kind : parent.holds;
  const scope: Scope = { group, parent, key, secret: parent.secret, holds, marks: marksOf(parent, index) };
  if (!scope.secret?.all) scope.secret = secretOfGroup(scope, parent, index, topic);
  return scope;
}

function secretOfGroup(scope: Scope, parent: Scope, index: number, topic: Topic): Scope["secret"] {
  const { group, key } = scope;
  const { role } = keyOf(key);
  const kind = groupKind(group.key);
  const cause = secretByNeighbours(parent, index, key, topic) ?? secretByKind(kind, scope, parent, topic);
  if (cause) return { cause, all: true };
  if (kind === "secrets") return { cause: SECRET_GROUP, all: group.key === "stringData" };
  // What a list under a secret's key holds is judged by that key.
  if (group.kind === "array") return parent.secret;
  const isObject = group.children.some((slot) => SELF_DESCRIBING.test(slot.key));
  if (!isSecretRole(role) || (isObject && role !== "password")) return isObject ? undefined : parent.secret;
  return { cause: { ...SECRET_GROUP, kind: role }, all: role === "password" && !isObject };
}

function secretByKind(kind: GroupKind | null, scope: Scope, parent: Scope, topic: Topic): SecretCause | undefined {
  if (kind === "data") return secretOfData(scope, parent, topic);
  if (kind === "state") return textOf(parent, "lineage") !== undefined && !topic.isTeaching ? STATE : undefined;
  if (kind === "items") {
    const isNomads = parent.key === "nomad_variable" || (textOf(parent, "path") && textOf(parent, "namespace"));
    return isNomads ? STORED_SECRET : undefined;
  }
  const isBody =
    scope.key === "" && scope.group.kind === "object" && scope.group.notation !== "header" && !parent.parent;
  if (topic.store === "program" && scope.group.kind === "object" && !parent.parent) return STORED_SECRET;
  if (isBody && topic.store === "vault-write") {
    return (textOf(scope, "request_id") ?? textOf(scope, "errors")) === undefined ? STORED_SECRET : undefined;
  }
  const variable = parent.key === "variables" && ["configuration", "root_module", "variables", scope.key, "sensitive"];
  return variable && descend(parent.parent?.group, variable)?.text === "true" ? SENSITIVE : undefined;
}

function secretOfData(data: Scope, parent: Scope, { store }: Topic): SecretCause | undefined {
  const isSecret =
    textOf(parent, "kind") === "Secret" ||
    textOf(parent.parent?.parent, "kind") === "SecretList" ||
    SECRET_RESOURCE.test(keyOf(parent.key).name) ||
    /^(?:Opaque|kubernetes\.io\/[\w-]+)$/.test(textOf(parent, "type") ?? "");
  if (isSecret) return KUBERNETES_SECRET;
  if (parent.key === "data" && textOf(parent.parent, "lease_duration") !== undefined) return STORED_SECRET;
  const lease = textOf(parent, "lease_duration");
  if (lease === undefined) return store === "vault" && parent.key !== "data" ? STORED_SECRET : undefined;
  // Version 1 of Vault's key/value engine suggests a lease, and gives no id for it.
  const isKeyValue = lease !== "0" && !textOf(parent, "lease_id");
  const isSettings = VAULT_SETTINGS.some((name) => textOf(data, name) !== undefined);
  if (isKeyValue || (store === "vault-write" && !isSettings && textOf(data, "metadata") === undefined)) {
    return STORED_SECRET;
  }
  data.holds = "variables";
  return undefined;
}

function neighbours({ group: { children } }: Scope, index: number): readonly Slot[] {
  return children.slice(Math.max(index - NEIGHBOURS, 0), index + NEIGHBOURS);
}

/** The names that a `value` stands beside. Without brackets, several items share a group, and only the last counts. */
export function namesBeside(scope: Scope, index: number): string[] {
  const { children, notation } = scope.group;
  const isName = ({ key }: Slot): boolean => NAME_KEY.test(keyOf(key).name);
  const last = children.slice(Math.max(index - NEIGHBOURS, 0), index).findLast(isName);
  const isBracketed = notation === undefined || notation === "struct";
  const others = isBracketed ? neighbours(scope, index).filter(({ key }) => /^(?:name|key|key_?name)$/i.test(key)) : [];
  return [...(last ? [last] : []), ...others].map(({ text }) => text.slice(-80));
}

/** A variable gets its value at the top of a `.tfvars` file, after `-var`, or from the environment. */
function isSensitiveVariable({ parent, holds }: Scope, name: string, { variables }: Topic): boolean {
  if (variables.size === 0) return false;
  if (name.startsWith("tf_var_")) return variables.has(name.slice("tf_var_".length));
  return variables.has(name) && (!parent?.parent || holds === "variables" || name.includes("_"));
}

function isSensitiveInState({ group, parent }: Scope, key: string): boolean {
  const paths = group.key === "attributes" ? child(parent?.group, "sensitive_attributes") : undefined;
  return paths?.children.some((path) => descend(path, [0, "value"])?.text === key) ?? false;
}

/** Why the slot or group at `index` is secret by Terraform's marks or by what stands beside it. */
function secretByNeighbours(scope: Scope, index: number, key: string, topic: Topic): SecretCause | undefined {
  const { name, role } = keyOf(key);
  if (marksOf(scope, index)?.text === "true") return SENSITIVE;
  if (topic.sensitive.size > 0 && topic.sensitive.has(name) && scope.holds !== "tags") return SENSITIVE;
  if (isSensitiveVariable(scope, name, topic) || isSensitiveInState(scope, key)) return SENSITIVE;
  const isSample = name === "example" || name === "pattern";
  if (role !== "value" && !isSample) return undefined;
  const isFlag = ({ key, text }: Slot): boolean =>
    text === "true" ? SECRET_FLAG.test(keyOf(key).name) : SECRET_TYPE.test(text) && /type$/i.test(key);
  // A GraphQL answer or a page of results stands under `data`, and is no one value.
  if (isGroup(scope.group.children[index]) && !/values?$|^default$/.test(name)) return undefined;
  if (neighbours(scope, index).some(isFlag)) return FLAGGED;
  if (isSample) return undefined;
  for (const label of [...namesBeside(scope, index), scope.key]) {
    const { name, role } = keyOf(label);
    if (isSecretRole(role)) return { kind: role, reason: "the value beside a secret's name" };
    if (topic.sensitive.has(name)) return SENSITIVE;
  }
  if (scope.holds === "tags" || groupKind(flatMapOf(key)) === "tags") return undefined;
  const isStored =
    topic.store === "secrets" ||
    (scope.key === "payload" && name === "data") ||
    /\.vault\.[\w.]+\/secrets\//.test(textOf(scope, "id") ?? "") ||
    /Secure|Secret|Credential/.test(queryAround(scope));
  return isStored ? STORED_SECRET : undefined;
}

/** The start of the GraphQL query whose variables these are. */
function queryAround(scope: Scope): string {
  const variables = scope.key === "variables" ? scope : scope.parent;
  return variables?.key === "variables" ? (textOf(variables.parent, "query")?.slice(0, 400) ?? "") : "";
}

/** Why the value at `index` is secret, whatever its own key says. */
export function secretAround(scope: Scope, index: number, key: string, topic: Topic): SecretCause | undefined {
  const { secret } = scope;
  if (secret?.all) return secret.cause;
  const { name, role } = keyOf(key);
  const { text } = scope.group.children[index];
  const map = key.includes(".") ? flatMapOf(key) : "";
  const isInMap = map !== "" && (groupKind(map) === "secrets" || /^(?:secrets|credentials|passwords)$/.test(map));
  const cause = secret?.cause ?? (isInMap ? SECRET_GROUP : undefined);
  const isWrapped = name === "key" && scope.group.children.length === 1;
  if (cause && (isWrapped || !DESCRIBING.test(name)) && !isPermission(scope, text)) return cause;
  if (role === "id" && key === "id" && isHalfOfCredential(scope, text)) return TOKEN_ID;
  return secretByNeighbours(scope, index, key, topic);
}

/** In a group of secrets, such a key only describes them. */
export function isDescribing(key: string): boolean {
  return DESCRIBING.test(keyOf(key).name);
}

export function isPermission({ group }: Scope, text: string): boolean {
  return group.kind === "array" && PERMISSION.test(text);
}

/** The id of a token may be the token, and that of a secret key is its access key. */
function isHalfOfCredential(scope: Scope, id: string): boolean {
  if (scope.key === "token") return id.length >= 20 && !/^a{8}/.test(id) && !/^[\da-f-]{36}$/.test(id);
  if (!/^(?:[\da-f]{40}|[A-Z\d]{16,20})$/.test(id)) return false;
  return (textOf(scope, "key") ?? textOf(scope, "secret") ?? "").length >= 32;
}

/** What a scope, or a flat key such as `tags.team`, holds. */
export function holdingOf(scope: Scope, key: string): Scope["holds"] {
  const kind = key.includes(".") ? groupKind(flatMapOf(key)) : null;
  return kind === "tags" || kind === "variables" ? kind : scope.holds;
}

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

function describesError(scope: Scope): boolean {
  const status = textOf(scope, "status") ?? textOf(scope, "code") ?? textOf(scope, "status_code") ?? "";
  return /^[45]\d\d$/.test(status) || Boolean(textOf(scope, "error") ?? textOf(scope, "error_code"));
}

/** A variable such as `MAPS_KEY` or `LICENSE` is more often a secret than a `key` in a document is. */
function isKeyVariable(name: string, value: string): boolean {
  if (!/^[A-Z][A-Z\d_]{3,80}$|^\w{1,60}__\w{1,20}$/.test(name) || value.length < 6) return false;
  return !/:\/\/|^\/|^arn:/.test(value) && !isKnownText(value) && !holdsPlaceholder(value);
}

/** A key's role, as its place changes it. */
export function roleIn(scope: Scope, index: number, key: string): Role {
  const { name, role } = keyOf(key);
  const holds = holdingOf(scope, key);
  const { text } = scope.group.children[index];
  // S3 calls half of a request's id so, in base64. OpenStack means a machine.
  if (name === "host_id" && /^[\da-f]+$/.test(text)) return "id";
  if (role === "suspect" && isKeyVariable(key, text)) return "secret";
  if (role === "value") {
    for (const label of namesBeside(scope, index)) {
      const named = keyOf(label).role;
      // A variable such as `MAIL_LOGIN` may hold either half of a login.
      if (named === "user" && isVariableName(label)) return "suspect";
      if (TELLING.has(named) || (named === "trace" && label.includes("-"))) return named;
      if (named === "suspect" && isKeyVariable(label, text)) return "secret";
      if (holds !== "tags" && (isVariableName(label) || named === "suspect")) return "suspect";
    }
    if (holds === "tags") return "name";
    const isVariable = textOf(scope, "variable_type") !== undefined || textOf(scope, "type") === "String";
    return holds === "variables" || isVariable ? "suspect" : role;
  }
  if (holds === "tags")
    return name.endsWith("key") ? "label" : TELLING.has(role) || isSecretRole(role) || role === "id" ? role : "name";
  if (role === "name" && holds === "errors") return name === "name" ? "choice" : "message";
  if (/^(?:title|description|summary)$/.test(name) && describesError(scope)) return "message";
  if (name === "name" && holds === "variables") return "label";
  if (name === "name") return namedThing(scope.key) ?? role;
  if (name === "url" && keyOf(scope.key).role === "hook") return "hook";
  return (role === "unknown" || role === "reference") && (holds === "variables" || isVariableName(key))
    ? "suspect"
    : role;
}
