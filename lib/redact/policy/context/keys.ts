import { remembered } from "../../../base/once";
import { BLOCK_LABEL, INSTANCE_KEY, RESOURCE_TYPE } from "../../../parse/values/slot";
import { withoutPlaceholders } from "../../../text/placeholders";
import { partsOf } from "../../../text/words";
import type { CredentialKind } from "../../kinds";
import { type GroupKind, groupKindOf } from "./group-kinds";

/** What a key says of its value, by the step of the policy that it leads to. */
export type Role = SecretRole | IdentifierRole | VendorRole | OwnerRole;

export type SecretRole =
  | CredentialKind
  | "authorization"
  /** An ETag or a checksum, with which a guess at the content could be tested. */
  | "digest"
  /** A URL whose path is all that guards it. */
  | "hook"
  /** Secret unless it is made of plain words. */
  | "suspect";

export type IdentifierRole = "account" | "organisation" | "user" | "bucket" | "id" | "host" | "figures";

export type VendorRole =
  /** A request's id, which the vendor needs to find a call, or a version. */
  | "trace"
  | "measure"
  /** One of a list that the vendor made. */
  | "choice"
  /** A standard header, a source file or a provider's address. */
  | "code"
  | "error-number"
  | "type"
  | "message"
  | "url";

export type OwnerRole =
  | "name"
  /** A name in the configuration. */
  | "label"
  | "tags"
  /** The name of another object. */
  | "reference"
  /** The value of a name/value pair. */
  | "value"
  /** Holds `name=value`. */
  | "variable"
  | "unknown";

/** All that follows from a key alone. It is worked out once for each. */
export interface Key {
  text: string;
  /** In snake case, without numbers. */
  name: string;
  role: Role;
  group: GroupKind | undefined;
  /** The kind of the map that a flat key such as `tags.team` is an entry of. */
  map: GroupKind | undefined;
  /** It is spelled as an environment variable is. */
  isVariable: boolean;
  /** The key that came after it last time. */
  next: Key | undefined;
}

/** Matches the end of a name, from the start of a word. */
function ending(...alternatives: string[]): RegExp {
  return new RegExp(`(?:^|_)(?:${alternatives.join("|")})$`);
}

/** Says how a secret is spelled or which of several it is, and leaves it a secret. */
const FORM =
  "(?:_(?:b|base|value|val|string|str|text|data|blob|json|pem|pkcs|openssh|plain|plaintext|wo|raw|hex|enc|encrypted|encoded|content|contents|bytes|binary|material|member|list|map|old|new|confirm|confirmation|primary|secondary|current|previous|prod|production|dev|staging|stage|test|qa|uat|ro|rw|admin|root|main|for_[a-z]+))*";

function secret(...alternatives: string[]): RegExp {
  return new RegExp(`(?:${alternatives.join("|")})${FORM}$`);
}

const SECRET_KEYS =
  "api|access|secret|private|priv|shared|preshared|master|account|auth|authentication|authorization|licen[sc]e|encryption|decryption|crypto|signing|client|app|application|subscription|integration|admin|write|ingest|ingestion|insert|consumer|session|storage|instrumentation|webhook|hmac|unseal|recovery|activation|registration|security|aes|rsa|ssl|tls|sas|jwt|gossip|wpa|md|customer|readonly|symm|symmetric|sdk|mobile|temp_url|tsig|bgp|stream|mac|enrollment|join|cluster|agent|setup|root|wep|radius|tacacs|product";
const CHOSEN_BY_VENDOR =
  "type|kind|class|mode|region|location|zone|az|datacenter|tier|plan|sku|flavou?r|engine|family|runtime|platform|os|arch|architecture|algorithm|cipher|method|protocol|scheme|status|state|phase|code|format|encoding|unit|event|action|operation|op|rpc|verb|effect|operator|direction|level|severity|strategy|visibility|permission|scope|capability|capabilities|edition|offer|publisher|provider|color|colour|attribute|field";

/** The first row that matches decides. */
const ROLES: readonly [RegExp, Role][] = [
  [
    ending("(?:proxy_)?authorization", "authentication", "^x_auth", "auth(?:orization)?_header(?:_value)?"),
    "authorization",
  ],
  [/^(?:.*_header_|set_)?cookies?$|_set_cookie$/, "cookie"],
  [
    ending(
      "(?:next|page|paging|pagination|continuation|skip|delta|sync|next_forward|next_backward|sequence|starting)_?token|cursor|marker",
    ),
    "id",
  ],
  [
    ending(
      "(?:retry|idempotency|client_request|creation)_?token|idempotency_key|caller_reference",
      "(?:req|request|trans|transaction|trace|span|correlation|invocation|activity|debug|cf|amz|error|query|vercel)_?(?:id|uuid|guid)",
      "ray|trace|traceparent|tracestate|trace_context|served_by|x_timer|via|azure_ref|msedge_ref|uploader_uploadid|server_timing|audit_id|(?:flowschema|prioritylevel)_uid|boundary",
      "version|ver|serial|commit(?:_id)?|revision|zh|go_sum|timestamp",
    ),
    "trace",
  ],
  [/(?:pass(?:word|wd)?|pwd|secret|token|key|auth|ntlm|hook)_(?:hash|digest|sha)$|hashed_pass(?:word|wd)$/, "hash"],
  [ending("e_?tag|if_(?:none_)?match|md(?:_of_\\w+)?|crc(?:_c)?|checksum(?:_\\w+)?|sha|hash|digest|shasum"), "digest"],
  [ending("(?:max|min|total|input|output|num)_tokens"), "measure"],
  [ending("http_tokens"), "choice"],
  [ending("public_key_data|oldpwd|proxy_pass"), "unknown"],
  [
    secret(
      "pass_?(?:word|wd|phrase|code)s?",
      "(?:^|_)(?:[a-z]{0,12}pwd?|(?!(?:by|com|sur|over|under|multi|one|single|encom)pass)[a-z]{0,12}pass|phrase|pin|otp|community|mnemonic)",
      // German, Dutch, French, Portuguese, Spanish, Italian and Turkish, Swedish, Polish, Czech, Finnish, Russian.
      "(?:^|_)(?:kennwort|passwort|wachtwoord|mot_?de_?passe|mdp|senha|contrase[_n]a|clave|parola|l[_o]senord|has[_l]o|heslo|salasana|parol)",
    ),
    "password",
  ],
  [
    secret(
      "tokens?",
      "(?:^|_)(?:jwt|pat|[cx]srf|bearer|assertion|accessor|saml_response|session_?id|jsessionid|ticket|sas)s?",
    ),
    "token",
  ],
  [
    secret(
      `(?:${SECRET_KEYS})_?keys?|psk|access_?key_?id|key_(?:material|data|base|pem)|keytab|kube_?config(?:_raw)?`,
      "(?:^|_)(?:pfx|pkcs|keystore)|^x_.*_key",
    ),
    "key",
  ],
  [ending("(?:assume_role|sts)_external_id"), "secret"],
  // Vault's AppRole logs in with the first two, and a role is assumed with the third. Elsewhere they hold a name.
  [/^(?:secret|role)_id$|(?:^|_)external_id$|(?:existing|pull)_secrets?$/, "suspect"],
  [ending("signature", "sig", "hmac"), "signature"],
  [
    secret(
      "secrets?|credentials?",
      "(?:^|_)(?:creds|secret_key_base|salt|pepper|erlang_cookie|plaintext|encrypted_value|secure_value|sensitive_content|item_value|dockerconfigjson|dockercfg|basic_auth|auth_?(?:string|data|(?:user_?)?info)|secure_string|(?:recovery|backup|activation|auth|authorization|access|verification|secret)_codes?|code_verifier)",
    ),
    "secret",
  ],
  [secret("user_?data|custom_data|startup_script(?:_ps)?|cloud_?init|cloud_config"), "blob"],
  [
    /(?:hook|(?:^|_)(?:ping|heartbeat|callback|trigger|integration|slack|teams|invite))s?_\w*(?:url|uri|endpoint)$|hooks?$/,
    "hook",
  ],

  [/^(?:var|backend_config|set|set_string|env|build_arg|from_literal)$/, "variable"],
  [ending("values?|val|^(?:default|result|data|content|text|payload|blob|old|new)|(?:old|new)_extra"), "value"],

  [
    ending(
      "account(?:_id|_name|_number|_alias|_slug)?|tenant(?:_id|_name)?|tenancy|subscription_?id|project(?:_?id|_number|_slug|_name)?|(?:user|project|os)_domain_name|customer_id|owner_id|uin|subdomain",
    ),
    "account",
  ],
  [ending("(?:org|organi[sz]ation|company|enterprise)(?:_name|_slug)?", "^repository_owner"), "organisation"],
  [ending("bucket(?:_?name)?"), "bucket"],
  [
    ending(
      "(?:ci|db|ssh|smtp|bind|pg)?user(?:_?name)?s?|domain_admin|employee_(?:number|id)|street_address|card_number|iban|ssn|login(?:_name)?|who|nick_?name|(?:added|created|updated|modified|deleted|merged|triggered)_by|(?:first|last|given|family|sur)_?name|sam_account_name|(?:mobile_|tele)?phone(?:_number)?s?|mobile_numbers?|nichandle|actor|author",
    ),
    "user",
  ],
  // Their numbers tell, however short they are.
  [ending("latitude|longitude|lat|lng|lon|birth_?(?:day|date)|date_of_birth|routing_number|sort_code"), "figures"],
  [ending("(?:region|location)_?id"), "choice"],
  [
    ending(
      "[a-z]*(?:uuid|guid)s?|u?ids?|id_(?:set|list)|ocid|gid|identifier|(?:domain|zone|project|network|vpc|acl|user|group|client|object|chat|host)id|serial_number|fingerprint|thumbprint(?:_list)?",
    ),
    "id",
  ],
  [
    ending(
      "host(?:_?name)?s?|fqdn|domain(?:_?name)?s?|dns_names?|zone_name|(?<=_)server|server_name|endpoint|authority|common_name|issued_to|cname",
    ),
    "host",
  ],

  [/^tf_(?:resource|data_source|ephemeral_resource)_type$/, "type"],
  [
    /^(?:accept(?:_\w+)?|allow|access_control_\w+|cache_control|connection|content_(?:type|encoding|language)|pragma|vary|server|upgrade|transfer_encoding|alt_svc|nel|report_to|expect_ct|xmlns|caller|test_name|tf_provider_addr|x_amz_target|x_powered_by|x_\w+_(?:options|protection|media_type|api_client))$|(?:user_agent(?:_original)?|csp|(?:security|referrer|permissions|origin_\w+)_policy(?:_report_only)?|transport_security)$/,
    "code",
  ],
  [
    /(?:^|_)(?:pass(?:word|wd|phrase)?|pwd|secrets?|token|credentials?|(?:api|private|access)_?key)_(?!.*(?:name|type|arn|url|uri|path|file|ref|policy|policies|algorithm|format|time|date|at|prefix|method|mode|status|state|source|scopes?|description|expression|pattern|regex|length|ttl|count)s?$)/,
    "suspect",
  ],
  [ending("keys?|auth|seed|nonce|licen[sc]e|session|cookie|consumer|answer|totp"), "suspect"],
  [
    ending(
      "err|errors?|warnings?|messages?|msg|reason|details?|hint|cause|(?:error|status|diagnostic)_(?:description|summary|title|text)",
    ),
    "message",
  ],
  [
    /(?:type|kind|status|state|region|location|sku|engine|family|tier|method|error|limit|size|runtime|algorithm|flavou?r)_?(?:name|slug)s?$|^(?:filters?_(?:member_)?|rpc_system_)name$/,
    "choice",
  ],
  [ending("post(?:al)?_?code|zip_code|address_line|(?:physical|postal|mailing|shipping|billing|home)_address"), "name"],
  // The vendor has some of these, and the owner may make more.
  [/(?:service|metric|header|event|action|operation|attribute|field|provider|class|image|plan)_?names?$/, "reference"],
  [ending("(?:tag|label)(?:s|set|_set|_list|s_all)|annotations"), "tags"],
  [
    /names?$|(?:^|_)(?:description|descr?|e?ssid|comment|title|label|note|summary|alias|aliases|subject|purpose|slug|sid|tag|owner|team|workspace|folder|branch|repo|repository|namespace|database|street|city|town|zip|contact|manager|customer|department|prefix|suffix)s?$/,
    "name",
  ],
  [
    ending(
      "size|length|count|total|limit|quota|max|min|bytes|[kmgt]i?b|ms|millis|seconds|secs?|duration|timeout|ttl|age|interval|period|delay|latency|time|date|at|on|expires|expiry|expiration|reset|remaining|offset|port|pid|memory|ram|disk|storage|bandwidth|iops|price|weight|priority|threshold|index",
    ),
    "measure",
  ],
  [ending(`(?:${CHOSEN_BY_VENDOR})(?:e?s)?`), "choice"],
  // An object that is referred to by its name.
  [
    ending(
      "(?:profile|policy|policie|group|role|rule|pool|template|cluster|queue|topic|table|network|service|stage|feature|system)s?",
    ),
    "reference",
  ],
  [ending("url|uri|href|link|self|next"), "url"],
];

/** Spellings that mean something else than their words do. */
const EXACT = new Map<string, Role>([
  [RESOURCE_TYPE, "type"],
  [BLOCK_LABEL, "label"],
  [INSTANCE_KEY, "name"],
  // AWS spells an idempotency token so. Vault's `client_token` is the real thing.
  ["ClientToken", "trace"],
  ["clientToken", "trace"],
  // In S3's errors this is the second half of the request's id.
  ["HostID", "trace"],
  ["HostId", "trace"],
  // A provider's checksum.
  ["h1", "trace"],
  ["@module", "code"],
  ["PWD", "unknown"],
]);

/** Old Terraform and its SDK spell an entry of a map as `secrets.db`, and AWS as `Tags.member.1.Value`. */
const FLAT_MAP = /([A-Za-z_]+)\.(?:member\.)?(?:\d+\.)?[A-Za-z_][\w-]*$/;
const VARIABLE = /^(?:[A-Z][A-Z0-9]*_[A-Z0-9_]+|TF_VAR_\w+|\w{1,60}__\w{1,20})$/;

function nameOf(key: string): string {
  return partsOf(withoutPlaceholders(key).replace(/%[0-9A-F]{2}/gi, "_"))
    .filter((part) => !/\d/.test(part))
    .join("_")
    .toLowerCase();
}

export const keyOf = remembered((text): Key => {
  const end = text.slice(-120);
  const name = nameOf(end);
  const map = nameOf(FLAT_MAP.exec(end)?.[1] ?? "");
  return {
    text,
    name,
    role: EXACT.get(text) ?? ROLES.find(([pattern]) => pattern.test(name))?.[1] ?? "unknown",
    group: groupKindOf(name),
    map: /^(?:secrets|credentials|passwords)$/.test(map) ? "secrets" : groupKindOf(map),
    isVariable: VARIABLE.test(text),
    next: undefined,
  };
});

let previous = keyOf("");

/** `keyOf` for keys in the order of a text. Objects repeat that order, and comparing is cheaper than looking up. */
export function nextKey(text: string): Key {
  if (previous.next?.text !== text) previous.next = keyOf(text);
  previous = previous.next;
  return previous;
}

const SECRET_KINDS: ReadonlySet<Role> = new Set(["password", "key", "token", "signature", "secret", "hash", "blob"]);

/** The whole value is a credential of this kind. */
export function isSecretRole(role: Role): role is CredentialKind {
  return SECRET_KINDS.has(role);
}

/** Letter case, `-` and `_` do not count when a key is compared with one that the user gave. */
export const bareName = remembered((key) => key.toLowerCase().replace(/[^\p{L}\d.]/gu, ""));
