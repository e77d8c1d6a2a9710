import type { CredentialKind, IdentifierKind } from "../sighting";
import { wordsOf } from "./known-words";
import { withoutPlaceholders } from "./looks";
import { memoised } from "./memo";

/** What a name says of its value. */
export type KeyRole =
  | { is: "secret"; kind: CredentialKind; unlessPlain?: true }
  | { is: "identifier"; kind: IdentifierKind }
  | {
      is:
        | "authorization"
        | "cookie"
        /** User data and the like, which is secret as a whole. */
        | "script"
        /** Secret unless it is made of plain words. */
        | "suspect"
        /** An environment variable of any other name. */
        | "environment"
        /** The value of a name/value pair. */
        | "value"
        /** Holds `name=value`. */
        | "variable"
        /** May name a user or a bucket, which its neighbours tell. */
        | "name"
        | "id"
        | "host"
        /** A URL whose path is all that guards it. */
        | "hook"
        | "digest"
        | "harmless"
        | "unknown";
    };

/** Matches the end of a name in snake case, from the start of a word. */
function ending(...alternatives: string[]): RegExp {
  return new RegExp(`(?:^|_)(?:${alternatives.join("|")})$`);
}

/** Says how a secret is spelled or which of several it is, and leaves it a secret. */
const FORM =
  "(?:_(?:b|base|value|val|string|str|text|data|json|pem|pkcs|openssh|plain|plaintext|wo|raw|hex|enc|encrypted|encoded|content|contents|bytes|binary|material|member|list|old|new|confirm|confirmation|primary|secondary|current|previous|prod|production|dev|staging|stage|test|qa|uat|ro|rw|admin|root|main|for_[a-z]+))*";

const SECRET_KEYS =
  "api|access|secret|private|priv|shared|preshared|master|account|auth|authentication|authorization|licen[sc]e|encryption|decryption|crypto|signing|client|app|application|subscription|integration|admin|write|ingest|ingestion|insert|consumer|session|storage|instrumentation|webhook|hmac|unseal|recovery|activation|registration|security|aes|rsa|ssl|tls|sas|jwt|gossip|wpa|md|customer|readonly|symm|symmetric|sdk|mobile|temp_url|tsig|bgp|stream|mac|enrollment|join|cluster|agent|setup|root|wep|radius|tacacs|product";

/** The first row that matches decides. Names are in snake case, without numbers. */
const ROLES: [RegExp, KeyRole][] = [
  [ending("(?:proxy_)?authorization", "authentication", "^x_auth"), { is: "authorization" }],
  [/^(?:.*_header_|set_)?cookies?$|_set_cookie$/, { is: "cookie" }],
  [
    ending(
      "(?:next|page|paging|pagination|continuation|skip|delta|sync|retry|idempotency|client_request|creation|change|lock|update|next_forward|next_backward|sequence|starting)_?token",
      "(?:req|request|trans|transaction|trace|span|correlation|invocation|activity|operation|debug|cf|amz|tracking|error|query|vercel)_?(?:id|uuid|guid)",
      "idempotency_key|caller_reference|cursor|marker|ray|trace|traceparent|tracestate|trace_context|served_by|x_timer|via|azure_ref|msedge_ref|uploader_uploadid|server_timing|audit_id|(?:flowschema|prioritylevel)_uid|boundary|csp|security_policy",
      "user_agent(?:_original)?|version|ver|serial|commit(?:_id)?|revision|sha|zh|go_sum|timestamp",
    ),
    { is: "harmless" },
  ],
  [
    /(?:pass(?:word|wd)?|pwd|secret|token|key|auth|ntlm)_(?:hash|digest|sha)$|hashed_pass(?:word|wd)$/,
    { is: "secret", kind: "hash" },
  ],
  [
    ending(
      "e_?tag|if_(?:none_)?match|md(?:_hash|_of_\\w+)?|crc(?:_c)?|checksum(?:_\\w+)?|content_(?:base_)?(?:sha|hash|digest)|(?:goog|payload|body)_hash",
    ),
    { is: "digest" },
  ],
  [ending("hash|digest|shasum|fingerprint|thumbprint(?:_list)?"), { is: "harmless" }],
  [
    ending("http_tokens|(?:max|min|total|input|output|num)_tokens|public_key_data|oldpwd|first_pass|proxy_pass"),
    { is: "unknown" },
  ],
  [
    new RegExp(
      `(?:pass_?(?:word|wd|phrase|code)s?|(?:^|_)(?:[a-z]{0,12}pwd?|(?!(?:by|com|sur|over|under|multi|one|single|encom)pass)[a-z]{0,12}pass|phrase|pin|otp|community|mnemonic|kennwort|passwort|wachtwoord|mot_de_passe|senha|contrase_a|contrasena))${FORM}$`,
    ),
    { is: "secret", kind: "password" },
  ],
  [
    new RegExp(
      `(?:(?:token|(?:^|_)(?:jwt|pat|[cx]srf|bearer|assertion|accessor|saml_response|session_?id|jsessionid|ticket|sas))s?)${FORM}$`,
    ),
    { is: "secret", kind: "token" },
  ],
  [
    new RegExp(
      `(?:(?:${SECRET_KEYS})_?keys?|psk|access_?key_?id|key_(?:material|data|base|pem)|keytab|kube_?config(?:_raw)?|(?:^|_)(?:pfx|pkcs|keystore))${FORM}$|^x_.*_key$`,
    ),
    { is: "secret", kind: "key" },
  ],
  [ending("(?:assume_role|sts)_external_id"), { is: "secret", kind: "secret" }],
  // Vault's AppRole logs in with the first two, and a role is assumed with the third. Elsewhere they hold a name.
  [
    /^(?:secret|role)_id$|(?:^|_)external_id$|(?:existing|pull)_secrets?$/,
    { is: "secret", kind: "secret", unlessPlain: true },
  ],
  [ending("signature", "sig", "hmac"), { is: "secret", kind: "signature" }],
  [
    new RegExp(
      `(?:secret|credentials?|(?:^|_)(?:creds|secret_key_base|salt|pepper|erlang_cookie|plaintext|encrypted_value|secure_value|sensitive_content|item_value|dockerconfigjson|dockercfg|basic_auth|auth_?(?:string|data|info)|secure_string|(?:recovery|backup|activation|auth|authorization|access|verification|secret)_codes?|code_verifier))${FORM}$`,
    ),
    { is: "secret", kind: "secret" },
  ],
  [new RegExp(`(?:user_?data|custom_data|startup_script(?:_ps)?|cloud_?init|cloud_config)${FORM}$`), { is: "script" }],
  [
    /(?:hook|(?:^|_)(?:ping|heartbeat|callback|trigger|integration|slack|teams|invite))s?(?:_\w*(?:url|uri|endpoint))?$/,
    { is: "hook" },
  ],
  [/^(?:(?:display_|full_)?name|slug)$/, { is: "name" }],
  [/^(?:var|backend_config|set|set_string|env|build_arg|from_literal)$/, { is: "variable" }],
  [
    /^(?:.*_(?:parameter|variable|string|default|member|entry))?_?(?:value|values|val|default|result|data|content|text|payload)$|_value$|^(?:old|new)(?:_extra)?$/,
    { is: "value" },
  ],
  [
    ending(
      "account(?:_id|_name|_number|_alias|_slug)?|tenant(?:_id|_name)?|tenancy|subscription_?id|project(?:_?id|_number|_slug|_name)?|(?:user|project|os)_domain_name|customer_id|owner_id|uin|subdomain",
    ),
    { is: "identifier", kind: "account" },
  ],
  [
    ending("(?:org|organi[sz]ation|company|enterprise)(?:_name|_slug)?", "^repository_owner"),
    { is: "identifier", kind: "organisation" },
  ],
  [ending("bucket(?:_?name)?"), { is: "identifier", kind: "bucket" }],
  [
    ending(
      "(?:ci|db|ssh|smtp|bind|pg)?user(?:_?name)?s?|domain_admin|employee_(?:number|id)|street_address|login(?:_name)?|who|nick_?name|(?:added|created|updated|modified|deleted|merged|triggered)_by|(?:first|last|given|family|sur)_?name|sam_account_name|(?:mobile_|tele)?phone(?:_number)?s?|mobile_numbers?|nichandle|actor|author",
    ),
    { is: "identifier", kind: "user" },
  ],
  [
    ending(
      "[a-z]*(?:uuid|guid)s?|u?ids?|id_(?:set|list)|ocid|sid|gid|identifier|(?:domain|zone|project|network|vpc|acl|user|group|client|object|chat)id|serial_number",
    ),
    { is: "id" },
  ],
  [
    ending(
      "host(?:_?name)?s?|fqdn|domain(?:_?name)?s?|dns_names?|zone_name|server(?:_name)?|endpoint|authority|common_name|issued_to|cname",
    ),
    { is: "host" },
  ],
  [
    /(?:^|_)(?:pass(?:word|wd|phrase)?|pwd|secrets?|token|credentials?|(?:api|private|access)_?key)_(?!.*(?:name|type|arn|url|uri|path|file|ref|policy|policies|algorithm|format|time|date|at|prefix|method|mode|status|state|source|scopes?|description|expression|pattern|regex)s?$)/,
    { is: "suspect" },
  ],
  [ending("keys?|auth|seed|nonce|licen[sc]e|session|cookie|consumer|secrets|answer|totp"), { is: "suspect" }],
];

export const VARIABLE_NAME = /^(?:[A-Z][A-Z0-9]*_[A-Z0-9_]+|TF_VAR_\w+)$/;
const UNKNOWN: KeyRole = { is: "unknown" };
const ENVIRONMENT: KeyRole = { is: "environment" };
const HARMLESS: KeyRole = { is: "harmless" };

export const snakeCase = memoised((key) =>
  wordsOf(withoutPlaceholders(key).replace(/%[0-9A-F]{2}/gi, "_"))
    .filter((word) => !/\d/.test(word))
    .join("_")
    .toLowerCase(),
);

export const keyRole = memoised((key): KeyRole => {
  // AWS spells an idempotency token so. Vault's `client_token` is the real thing.
  if (/^[cC]lientToken$/.test(key)) return HARMLESS;
  // In S3's errors this is the second half of the request's id.
  if (/^HostI[dD]$/.test(key)) return HARMLESS;
  // A provider's checksum, as in `h1:…`.
  if (key === "h1") return HARMLESS;
  // The working folder, and no password.
  if (key === "PWD") return ENVIRONMENT;
  const name = snakeCase(key);
  return ROLES.find(([pattern]) => pattern.test(name))?.[1] ?? (VARIABLE_NAME.test(key) ? ENVIRONMENT : UNKNOWN);
});

/** A variable such as `MAPS_KEY`, `Maps__Key` or `LICENSE`, which is more often a secret than a `key` in a document is. */
export function isKeyVariable(name: string): boolean {
  return /^[A-Z][A-Z0-9_]{3,80}$|^\w{1,60}__\w{1,20}$/.test(name) && keyRole(name).is === "suspect";
}

/** Letter case, `-` and `_` do not count when names are compared. */
export const bareName = memoised((key) => key.toLowerCase().replace(/[^\p{L}\d.]/gu, ""));
