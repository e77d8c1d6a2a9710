import { isGroup, type Slot } from "../../../parse/values/slot";
import { child, descend, type Tree } from "../../../parse/values/tree";
import type { SecretCause } from "../values/secrets";
import type { GroupKind } from "./group-kinds";
import { isSecretRole, type Key, keyOf } from "./keys";
import { isPermission, namesBeside, neighbours, type Scope, textOf } from "./scope";
import type { Topic } from "./topic";

// What makes a value secret besides its own key: the groups around it, the slots beside it, and Terraform's marks.

const container = (reason: string): SecretCause => ({ kind: "secret", reason, amongSettings: true });

const KUBERNETES_SECRET = container("a value of a Secret");
const SECRET_GROUP = container("a value in a group of secrets");
const STATE: SecretCause = { ...container("a value in a state file"), isPlaced: true };
const FLAGGED = container("a value that is flagged as secret");
export const STORED_SECRET = container("a value in a secret store");
export const SENSITIVE = container("a value that Terraform marks sensitive");
const TOKEN_ID: SecretCause = { kind: "token", reason: "the id of a token, which may be the token" };

const SECRET_FLAG =
  /^(?:is_(?:value_)?)?(?:sensitive|secret|secure|secured|masked|encrypted|hidden|concealed|no_echo|write_only)$/;
const SECRET_TYPE =
  /^(?:secure_?(?:string|object|text)|secret(?:_text|_key)?|encrypted|sensitive|pass(?:word|phrase)|concealed|secure)$/i;
const DESCRIBING =
  /^(?:key|username|user|login|email|host|port|scopes?)$|(?:^|_)(?:name|type|kind|id|arn|ref|path|version|from|mode|at|time|date|title|pattern|description|provider|status|enabled|location|namespace|url|uri|identity|source|target|region|expires|expiration|expiry|question|method|scheme|template|endpoints?|algorithm|format|usage|length|count|days)$/;
/** An object of an API has these. A plain map of secrets has not. */
const SELF_DESCRIBING = /^(?:id|uuid|name|\w*type|kind|href|self|arn|expires|(?:created|expires|issued)_?\w*)$/i;
const SECRET_RESOURCE = /(?:^|_)secret(?:_v|_version)?$/;
/** Answers come in any order, and one with these keys is about a token, a role or a mount. */
const VAULT_SETTINGS = ["accessor", "token_ttl", "type", "path", "created_time", "cas_required", "policy", "role_id"];
/** Each tree of values in `terraform show -json`, and the tree of marks beside it. */
const MIRRORS = new Map([
  ["before", "before_sensitive"],
  ["after", "after_sensitive"],
  ["values", "sensitive_values"],
]);
function marksOf({ group, marks }: Scope, index: number): Tree | undefined {
  const { key } = group.children[index];
  if (marks) return marks.kind === "array" ? marks.children[index] : child(marks, key);
  const mirror = MIRRORS.get(key);
  return mirror ? child(group, mirror) : undefined;
}

export function enter(parent: Scope, index: number, key: Key, topic: Topic): Scope {
  const group = parent.group.children[index];
  const kind = group.key === "" ? undefined : key.group;
  const holds = kind === "tags" || kind === "variables" || kind === "errors" ? kind : parent.holds;
  const scope: Scope = { group, parent, key: key.text, secret: parent.secret, holds, marks: marksOf(parent, index) };
  if (!scope.secret?.all) scope.secret = secretOfGroup(scope, parent, index, key, topic);
  return scope;
}

function secretOfGroup(scope: Scope, parent: Scope, index: number, key: Key, topic: Topic): Scope["secret"] {
  const { group } = scope;
  const { role } = key;
  const kind = group.key === "" ? undefined : key.group;
  const cause = secretByNeighbours(parent, index, key, topic) ?? secretByKind(kind, scope, parent, topic);
  if (cause) return { cause, all: true };
  if (kind === "secrets") return { cause: SECRET_GROUP, all: group.key === "stringData" };
  // What a list under a secret's key holds is judged by that key.
  if (group.kind === "array" || (!parent.secret && !isSecretRole(role))) return parent.secret;
  const isObject = group.children.some((slot) => SELF_DESCRIBING.test(slot.key));
  if (!isSecretRole(role) || (isObject && role !== "password")) return isObject ? undefined : parent.secret;
  return { cause: { ...SECRET_GROUP, kind: role }, all: role === "password" && !isObject };
}

function secretByKind(kind: GroupKind | undefined, scope: Scope, parent: Scope, topic: Topic): SecretCause | undefined {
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
function secretByNeighbours(scope: Scope, index: number, key: Key, topic: Topic): SecretCause | undefined {
  const { name, role } = key;
  if ((scope.marks || name === "before" || name === "after") && marksOf(scope, index)?.text === "true")
    return SENSITIVE;
  if (topic.sensitive.size > 0 && topic.sensitive.has(name) && scope.holds !== "tags") return SENSITIVE;
  if (isSensitiveVariable(scope, name, topic) || isSensitiveInState(scope, key.text)) return SENSITIVE;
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
  if (scope.holds === "tags" || key.map === "tags") return undefined;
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
export function secretAround(scope: Scope, index: number, key: Key, topic: Topic): SecretCause | undefined {
  const { secret } = scope;
  if (secret?.all) return secret.cause;
  const { name, map } = key;
  const { text } = scope.group.children[index];
  const cause = secret?.cause ?? (map === "secrets" ? SECRET_GROUP : undefined);
  const isWrapped = name === "key" && scope.group.children.length === 1;
  if (cause && (isWrapped || !DESCRIBING.test(name)) && !isPermission(scope, text)) return cause;
  if (key.text === "id" && isHalfOfCredential(scope, text)) return TOKEN_ID;
  return secretByNeighbours(scope, index, key, topic);
}

/** In a group of secrets, such a key only describes them. */
export function isDescribing(key: string): boolean {
  return DESCRIBING.test(keyOf(key).name);
}

/** The id of a token may be the token, and that of a secret key is its access key. */
function isHalfOfCredential(scope: Scope, id: string): boolean {
  if (scope.key === "token") return id.length >= 20 && !/^a{8}/.test(id) && !/^[\da-f-]{36}$/.test(id);
  if (!/^(?:[\da-f]{40}|[A-Z\d]{16,20})$/.test(id)) return false;
  return (textOf(scope, "key") ?? textOf(scope, "secret") ?? "").length >= 32;
}
