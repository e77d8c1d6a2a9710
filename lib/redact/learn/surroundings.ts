import type { Pair, Scope } from "../../parse/values/pair";
import type { Verdict } from "./find";
import { isKeyVariable, keyRole, snakeCase, VARIABLE_NAME } from "./key-roles";
import { memoised } from "./memo";
import { SensitiveTrees } from "./sensitive-trees";
import type { Topic } from "./topics";

/** `suspect` goes unless it is made of plain words, and `unknown` unless those words are also known ones. */
export type Doubt = "suspect" | "unknown";

/** `placed` goes only where it stands. */
export type Ruling = { verdict: Verdict; placed?: boolean } | Doubt | undefined;

/** What the values in one scope say of their neighbours. */
interface Facts {
  byKey: Map<string, string>;
  /** For each value, the name that last came before it. */
  names: Map<Pair, string>;
  flaggedSecret: boolean;
}

const NAME_KEY = /(?:^|_)(?:name|key)$|^(?:variable|env|header|label|field|path|property|setting|parameter|id)$/;
const SAMPLE_KEY = /^(?:example|pattern)$/;
const SECRET_FLAG =
  /^(?:is_(?:value_)?)?(?:sensitive|secret|secure|secured|masked|encrypted|hidden|concealed|no_echo|write_only)$/;
const SECRET_TYPE =
  /^(?:secure_?(?:string|object|text)|secret(?:_text|_key)?|encrypted|sensitive|password|concealed|secure)$/i;
/** In a scope that is secret throughout, these still only describe. */
const DESCRIPTION =
  /^(?:key|username)$|(?:^|_)(?:name|type|kind|id|arn|ref|path|version|from|mode|at|time|date|description|provider|status|enabled|location|namespace|url|uri|identity|source|target|region|expiration|expiry|question|method|scheme|template|endpoints?|algorithm|format|usage)$/;

const SECRET_SCOPE =
  /^(?:secrets|credentials?|secure_json_data|sensitive_(?:config|body|\w*variables|\w*vars|environment)|protected_settings|set_sensitive|(?:secure|secret)_\w*(?:variables|vars|env)|secure_\w*(?:settings|parameters|properties)|secret_bundle_content|payload_entries|url_variables|chpasswd|(?:recovery|security)_question|string_data)$/;
const VARIABLE_SCOPE =
  /(?:^|_)(?:env|envs|environment|vars|variables|app_settings|parameters|headers|connection_strings|^set)$/;
const DATA_SCOPE = /^(?:data|binary_data|data_json)$/;
const ITEMS_SCOPE = /^items$/;
const STATE_SCOPE = /^(?:resources|outputs|modules)$/;
const TAG_SCOPE = /(?:^|_)(?:tags?|tag_set|tag_list|tags_all|labels|filters?)(?:_|$)/;
const SECRET_RESOURCE = /(?:^|_)secret(?:_v|_version)?$/;
/** Answers come in any order, and one with these keys is about a token, a role or a mount. */
const VAULT_SETTINGS = ["accessor", "token_ttl", "type", "path", "created_time", "cas_required", "policy", "role_id"];
const SECRET_OPERATION = /Secure|Secret|Credential/;
const DEEPEST = 12;

const mayContain = memoised((key) =>
  [DATA_SCOPE, STATE_SCOPE, SECRET_SCOPE, VARIABLE_SCOPE, ITEMS_SCOPE].some((it) => it.test(snakeCase(key))),
);

function container(reason: string): { verdict: Verdict } {
  return { verdict: { detector: "container", kind: "secret", reason } };
}

const KUBERNETES_SECRET = container("a value of a Secret");
const STORED_SECRET = container("a value in a secret store");
const SECRET_GROUP = container("a value in a group of secrets");
const STATE = { ...container("a value in a state file"), placed: true };
const FLAGGED: Ruling = {
  verdict: { detector: "named-value", kind: "secret", reason: "a value that is flagged as secret" },
};
const TOKEN_ID: Ruling = {
  verdict: { detector: "named-value", kind: "token", reason: "the id of a token, which may be the token" },
};
const SENSITIVE: Ruling = {
  verdict: { detector: "sensitive", kind: "secret", reason: "an attribute that the plan marks sensitive" },
};

/** Old Terraform and its SDK spell an entry of a map as `secrets.db`. */
const flatContainer = memoised((key): Ruling => {
  const map = snakeCase(/([A-Za-z_]+)\.(?:\d+\.)?[A-Za-z_][\w-]*$/.exec(key)?.[1] ?? "");
  if (SECRET_SCOPE.test(map)) return SECRET_GROUP;
  return /(?:^|_)(?:vars|variables|app_settings)$/.test(map) ? "suspect" : undefined;
});

/** As in `"secrets": ["get", "list"]`. */
function isPermission({ scope, text }: Pair): boolean {
  return scope.list && /^(?:get|list|set|delete|backup|restore|recover|purge|all|read|write)$/i.test(text);
}

/** As in `<pre-shared-key><key>`, where `key` is no name of anything. */
function isWrappedKey({ key, scope }: Pair): boolean {
  return key === "key" && scope.pairs.length === 1 && keyRole(scope.key).is === "secret";
}

function isTelling(name: string): boolean {
  const { is } = keyRole(name);
  return is === "authorization" || is === "cookie" || (name.includes("-") && is === "harmless") || is === "digest";
}

function isTag({ key, scope }: Pair): boolean {
  return [key, scope.key, scope.parent?.key ?? ""].some((name) => TAG_SCOPE.test(snakeCase(name)));
}

/** Judges the pairs of one text by their neighbours, and by the scopes around them. */
export class Surroundings {
  private facts: Map<Scope, Facts> | undefined;
  private lastScope: Scope | undefined;
  private lastContainer: Ruling;
  private readonly trees: SensitiveTrees | undefined;

  constructor(
    pairs: readonly Pair[],
    private readonly topic: Topic,
  ) {
    this.trees = SensitiveTrees.of(pairs);
  }

  sibling({ scope }: Pair, name: string): string | undefined {
    return this.factsOf(scope).byKey.get(name);
  }

  /**
   * A `value` beside a name that says how to read it, as in a list of headers, under that name. What is secret for
   * another reason stays as it is.
   */
  relabelled(pair: Pair, ruling: Ruling): Pair {
    if (typeof ruling === "object" || pair.scope.closer === "" || keyRole(pair.key).is !== "value") return pair;
    const key = this.factsOf(pair.scope).names.get(pair) ?? "";
    return key.length < 80 && isTelling(key) ? { ...pair, key } : pair;
  }

  rule(pair: Pair): Ruling {
    if (this.trees?.marks(pair)) return SENSITIVE;
    const around = this.containerOf(pair.scope) ?? flatContainer(pair.key);
    if (around === SECRET_GROUP && (DESCRIPTION.test(snakeCase(pair.key)) || isPermission(pair))) return undefined;
    if (typeof around === "object" && around !== STATE) return around;
    const { sensitive } = this.topic;
    if (sensitive.length > 0 && sensitive.includes(snakeCase(pair.key)) && !isTag(pair)) return SENSITIVE;
    if (pair.key === "id" && this.isHalfOfCredential(pair)) return TOKEN_ID;
    if (SAMPLE_KEY.test(pair.key) && this.factsOf(pair.scope).flaggedSecret) return FLAGGED;
    const own = keyRole(pair.key).is === "value" || isWrappedKey(pair) ? this.ruleOnValue(pair) : undefined;
    if (typeof own === "object" || own === "unknown") return own;
    return this.topic.store === "program" && pair.scope.closer === "}" && pair.scope.parent
      ? "unknown"
      : (around ?? own);
  }

  /** The id of a token may be the token, and that of a secret key is its access key. */
  private isHalfOfCredential({ text, scope }: Pair): boolean {
    if (scope.key === "token") return text.length >= 20;
    if (scope.closer !== "}" || !/^(?:[\da-f]{40}|[A-Z\d]{16,20})$/.test(text)) return false;
    const { byKey } = this.factsOf(scope);
    return (byKey.get("key") ?? byKey.get("secret") ?? "").length >= 32;
  }

  private ruleOnValue(pair: Pair): Ruling {
    const { scope } = pair;
    const holder = scope.list && scope.parent ? scope.parent : scope;
    const { byKey, names, flaggedSecret } = this.factsOf(holder);
    // In brackets, every name is about this value. Without them, several items share one scope.
    const closest = names.get(pair) ?? "";
    const labels =
      holder.closer === "" ? [closest] : [closest, byKey.get("name"), byKey.get("key"), byKey.get("key_name")];
    for (const label of [...labels, holder.key]) {
      const role = keyRole(label?.slice(-80) ?? "");
      const header = role.is === "authorization" && (label !== closest || scope !== holder || scope.closer === "");
      if (role.is !== "secret" && role.is !== "script" && !header) continue;
      const kind = role.is === "secret" ? role.kind : role.is === "script" ? "blob" : "token";
      return { verdict: { detector: "named-value", kind, reason: "the value beside a secret's name" } };
    }
    if (flaggedSecret) return FLAGGED;
    if (isTag(pair)) return undefined;
    if (this.topic.store === "secrets" || /\.vault\.[\w.]+\/secrets\//.test(byKey.get("id") ?? ""))
      return STORED_SECRET;
    if (SECRET_OPERATION.test(this.queryAround(holder))) return STORED_SECRET;
    if (holder.key === "payload" && pair.key === "data") return STORED_SECRET;
    const variable = byKey.has("variable_type") || byKey.has("key_name") || byKey.get("type") === "String";
    const named = keyRole(closest.slice(-80));
    if (named.is === "identifier") {
      return {
        verdict: { detector: "identifier-key", kind: named.kind, reason: "the value beside an identifier's name" },
      };
    }
    if (labels.some((label) => isKeyVariable(label ?? ""))) return "unknown";
    return variable || labels.some((label) => VARIABLE_NAME.test(label ?? "")) ? "suspect" : undefined;
  }

  /** The start of the GraphQL query whose variables these are. */
  private queryAround(scope: Scope): string {
    const variables = scope.key === "variables" ? scope : scope.parent;
    if (variables?.key !== "variables" || !variables.parent) return "";
    return this.factsOf(variables.parent).byKey.get("query")?.slice(0, 400) ?? "";
  }

  private containerOf(scope: Scope): Ruling {
    if (!scope.parent) return undefined;
    if (scope === this.lastScope) return this.lastContainer;
    let ruling: Ruling;
    let at: Scope | undefined = scope;
    for (let depth = 0; at && depth < DEEPEST && typeof ruling !== "object"; depth++, at = at.parent) {
      if (at.key === "" || mayContain(at.key)) ruling = this.ruleOnScope(at, depth) ?? ruling;
    }
    this.lastScope = scope;
    this.lastContainer = ruling;
    return ruling;
  }

  /** `depth` counts the scopes between this one and the value. */
  private ruleOnScope(scope: Scope, depth: number): Ruling {
    const { key, parent } = scope;
    if (!parent) return undefined;
    if (this.topic.store === "vault-write" && key === "" && scope.closer === "}" && !parent.parent) {
      return this.factsOf(scope).byKey.has("request_id") ? undefined : STORED_SECRET;
    }
    const name = snakeCase(key);
    if (DATA_SCOPE.test(name)) return this.ruleOnData(scope, parent, depth);
    if (STATE_SCOPE.test(name)) {
      return this.factsOf(parent).byKey.has("lineage") ? STATE : undefined;
    }
    if (ITEMS_SCOPE.test(name)) return depth === 0 && this.isNomadVariable(parent) ? STORED_SECRET : undefined;
    if (depth <= 1 && SECRET_SCOPE.test(name)) return name === "string_data" ? KUBERNETES_SECRET : SECRET_GROUP;
    return depth <= 1 && VARIABLE_SCOPE.test(name) ? "suspect" : undefined;
  }

  private isNomadVariable(scope: Scope): boolean {
    const { byKey } = this.factsOf(scope);
    return scope.key === "nomad_variable" || (byKey.has("path") && byKey.has("namespace"));
  }

  private ruleOnData(data: Scope, parent: Scope, depth: number): Ruling {
    const { byKey } = this.factsOf(parent);
    const list = parent.parent?.parent && this.factsOf(parent.parent.parent).byKey.get("kind");
    const secret =
      byKey.get("kind") === "Secret" || list === "SecretList" || SECRET_RESOURCE.test(snakeCase(parent.key));
    if (depth === 0 && (secret || /^(?:Opaque|kubernetes\.io\/[\w-]+)$/.test(byKey.get("type") ?? "")))
      return KUBERNETES_SECRET;
    const { store } = this.topic;
    const leased = parent.parent && this.factsOf(parent.parent).byKey.has("lease_duration");
    if (parent.key === "data" && leased) return STORED_SECRET;
    if (!byKey.has("lease_duration")) return store === "vault" && parent.key !== "data" ? STORED_SECRET : undefined;
    // Version 1 of Vault's key/value engine suggests a lease, and gives no id for it.
    const keyValue = byKey.get("lease_duration") !== "0" && !byKey.has("lease_id");
    const settings = VAULT_SETTINGS.some((name) => this.factsOf(data).byKey.has(name));
    return keyValue || (store === "vault-write" && depth === 0 && !settings) ? STORED_SECRET : "suspect";
  }

  private factsOf(scope: Scope): Facts {
    this.facts ??= new Map();
    let facts = this.facts.get(scope);
    if (facts) return facts;
    facts = { byKey: new Map(), names: new Map(), flaggedSecret: false };
    let lastName = "";
    for (const pair of scope.pairs) {
      const name = snakeCase(pair.key);
      facts.byKey.set(name, pair.text);
      if (NAME_KEY.test(name)) lastName = pair.text;
      else if (keyRole(pair.key).is === "value") {
        facts.names.set(pair, lastName);
        if (scope.closer === "" && pair.style !== "quoted") lastName = "";
      }
      if (pair.text === "true" ? SECRET_FLAG.test(name) : name.endsWith("type") && SECRET_TYPE.test(pair.text)) {
        facts.flaggedSecret = true;
      }
    }
    this.facts.set(scope, facts);
    return facts;
  }
}
