import type { CredentialKind } from "../../kinds";
import type { Shape } from "./shape";

export interface TokenFormat {
  issuer: string;
  pattern: string;
  /** `{a24}` stands for 24 random letters and digits, `{h24}` for hex, `{U24}` for capitals and digits, `{n24}` for digits. */
  example: string;
  kind?: CredentialKind;
}

const row = (issuer: string, pattern: string, example: string, kind?: CredentialKind): TokenFormat => ({
  issuer,
  pattern,
  example,
  kind,
});

/** Tokens that tell what they are, so they go even where an id or a harmless value would stand. */
export const TOKEN_FORMATS: readonly TokenFormat[] = [
  row("JSON Web Token", String.raw`eyJ[\w-]{8,}(?:(?:\.[\w-]*){1,3}\.[\w-]+|\.[\w-]{8,})`, "eyJ{a20}.eyJ{a30}.{a40}"),
  row("1Password", String.raw`ops_eyJ[\w+/=-]{40,}|A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5}`, "ops_eyJ{a60}"),
  row("Adobe", String.raw`p8e-[\w-]{32}`, "p8e-{a32}"),
  row("age", "AGE-SECRET-KEY-1[A-Z0-9]{40,}", "AGE-SECRET-KEY-1{U58}", "key"),
  row("Airtable", String.raw`pat[A-Za-z\d]{14}\.[\da-f]{64}`, "pat{a14}.{h64}"),
  row("Akamai", "akab-[a-z0-9]{16}-[a-z0-9]{16}", "akab-{h16}-{h16}"),
  row("Alibaba Cloud", String.raw`LTAI[A-Za-z\d]{12,20}(?!\w)`, "LTAI{a20}", "key"),
  row("Artifactory", String.raw`AKCp[A-Za-z\d]{60,}|cmVmd[A-Za-z\d]{59}`, "AKCp{a69}"),
  row("Atlassian", String.raw`ATATT3[\w=-]{100,}`, "ATATT3{a186}"),
  row("AWS", "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])", "AKIA{U16}", "key"),
  row("AWS Bedrock", String.raw`ABSK[A-Za-z\d+/]{100,}={0,2}`, "ABSK{a120}"),
  row("Brevo", String.raw`xkeysib-[\w-]{40,}`, "xkeysib-{h64}-{a16}"),
  row("Clojars", String.raw`CLOJARS_[a-z\d]{60}`, "CLOJARS_{h60}"),
  row("Cloudflare", String.raw`v1\.0-[0-9a-f]{24}-[0-9a-f]{40,}`, "v1.0-{h24}-{h146}"),
  row("Databricks", String.raw`dapi[0-9a-f]{32}(?:-\d)?`, "dapi{h32}"),
  row("DigitalOcean", "do[por]_v1_[0-9a-f]{32,}", "dop_v1_{h64}"),
  row("Docker", String.raw`dckr_pat_[\w-]{16,}|SWMTKN-1-[a-z0-9-]{40,}`, "dckr_pat_{a27}"),
  row("Doppler", String.raw`dp\.(?:st|pt|sa|ct)\.[\w.-]{30,}`, "dp.pt.{a43}"),
  row("Duffel, Shippo", String.raw`(?:duffel|shippo)_(?:test|live)_[\w=-]{40,}`, "duffel_test_{a43}"),
  row("Dynatrace", String.raw`dt0[a-z]\d\d\.\w{8,}\.\w{32,}`, "dt0c01.{U24}.{U64}"),
  row("EasyPost", String.raw`EZ[AT]K[A-Za-z\d]{54}`, "EZAK{a54}"),
  row("Flutterwave", String.raw`FLW(?:SEC|PUB)K(?:_TEST)?-[\w-]{12,}`, "FLWSECK_TEST-{h32}-X"),
  row("Fly.io", String.raw`fo1_[\w-]{43}|fm[12][ar]?_[\w+/]{100,}={0,3}`, "fo1_{a43}"),
  row("Frame.io", String.raw`fio-u-[\w=-]{64}`, "fio-u-{a64}"),
  row("GitHub", String.raw`gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}`, "ghp_{a36}"),
  row(
    "GitLab",
    String.raw`gl(?:pat|dt|rt|ptt|cbt|ft|ffct|oas|imt|agent|soat)-[\w-]{16,}(?:\.[\w-]+){0,3}|GR1348941[\w-]{20}`,
    "glffct-{a20}",
  ),
  row("Google", String.raw`AIza[\w-]{30,}|ya29\.[\w.-]{16,}|GOCSPX-[\w-]{16,}|1//0[\w-]{30,}`, "AIza{a35}"),
  row("Grafana", String.raw`gl(?:sa|c)_[\w+/=]{24,}|eyJrIjoi[A-Za-z\d]{60,}={0,3}`, "glsa_{a32}_{h8}"),
  row("Harness", String.raw`[ps]at\.[\w-]{22}\.[A-Za-z\d]{24}\.[A-Za-z\d]{20}`, "pat.{a22}.{a24}.{a20}"),
  row("HCP Terraform", String.raw`[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{20,}`, "{a14}.atlasv1.{a67}"),
  row("Heroku", String.raw`HRKU-[\w-]{30,}`, "HRKU-{a60}"),
  row("Hugging Face", String.raw`(?:hf|api_org)_[A-Za-z\d]{30,}`, "hf_{a34}"),
  row("Infracost", String.raw`ico-[A-Za-z\d]{32}`, "ico-{a32}"),
  row("K3s", String.raw`K10[0-9a-f]{64}::\w+:[\w.]+`, "K10{h64}::server:{h32}"),
  row("Linear", String.raw`lin_api_[A-Za-z\d]{40}`, "lin_api_{a40}"),
  row("Mailgun", "(?:pub)?key-[0-9a-f]{32}", "key-{h32}"),
  row("Microsoft Entra", String.raw`[\w~.-]{3}\dQ~[\w~.-]{28,}`, "{a3}8Q~{a34}"),
  row("New Relic", String.raw`NR(?:AK|II|AA|JS)-[\w-]{19,}`, "NRAK-{U27}"),
  row("Notion", String.raw`ntn_\d{11}[A-Za-z\d]{35}`, "ntn_{n11}{a35}"),
  row("npm", "npm_[A-Za-z0-9]{30,}", "npm_{a36}"),
  row("Octopus Deploy", String.raw`API-(?=[A-Z]*\d)[A-Z\d]{26,}`, "API-{U26}"),
  row("OpenAI, Anthropic", String.raw`sk-(?:proj-|ant-|svcacct-|admin-)[\w-]{20,}|sk-[A-Za-z\d]{48}`, "sk-proj-{a74}"),
  row("OpenShift", String.raw`sha256~[\w-]{32,}`, "sha256~{a43}"),
  row("Perplexity", String.raw`pplx-[A-Za-z\d]{48}`, "pplx-{a48}"),
  row("PlanetScale", String.raw`pscale_(?:tkn|pw|oauth)_[\w.=-]{20,}`, "pscale_tkn_{a43}"),
  row("Postman", String.raw`PMAK-[\da-f]{24}-[\da-f]{34}`, "PMAK-{h24}-{h34}"),
  row("Prefect", String.raw`pn[ub]_[A-Za-z\d]{36}`, "pnu_{a36}"),
  row("Pulumi", "pul-[0-9a-f]{40}", "pul-{h40}"),
  row("PyPI", String.raw`pypi-AgE[\w-]{30,}`, "pypi-AgE{a70}"),
  row("ReadMe", String.raw`rdme_[a-z\d]{70}`, "rdme_{h70}"),
  row("RubyGems", String.raw`rubygems_[\da-f]{48}`, "rubygems_{h48}"),
  row("Scalingo", String.raw`tk-us-[\w-]{48}`, "tk-us-{a48}"),
  row("SendGrid", String.raw`SG\.[\w-]{16,}\.[\w-]{16,}`, "SG.{a22}.{a43}"),
  row("Sentry", String.raw`sntry[us]_[\w+/=]{24,}`, "sntryu_{h64}"),
  row("SettleMint", String.raw`sm_(?:pat|aat|sat)_[A-Za-z\d]{16}`, "sm_pat_{a16}"),
  row("Shopify", "shp(?:at|ss|ca|pa)_[0-9a-fA-F]{32}", "shppa_{h32}"),
  row("Sidekiq", String.raw`(?<![:.])(?=\d*[a-f])[\da-f]{8}:(?=\d*[a-f])[\da-f]{8}(?![\w:-])`, "c{h7}:d{h7}"),
  row("Slack", String.raw`(?:xoxe\.)?xox[abeoprs]-[\w-]{6,}|xapp-\d-[\w-]{10,}`, "xoxo-{n3}-{n3}-{h6}"),
  row("SonarQube", String.raw`sq[uap]_[\da-f]{40}`, "squ_{h40}"),
  row("Sourcegraph", String.raw`sgp_(?:(?:[\da-f]{16}|local)_)?[\da-f]{40}`, "sgp_{h40}"),
  row("Square", String.raw`sq0(?:atp|csp)-[\w-]{22,}|EAAA[\w-]{60}`, "sq0atp-{a22}"),
  row("Stripe", String.raw`[sr]k_(?:live|test|prod)_\w{10,}|whsec_[\w+/=]{16,}`, "sk_prod_{a24}"),
  row("Tailscale", String.raw`tskey-[a-z]+-[\w-]{16,}`, "tskey-auth-{a12}-{a32}"),
  row("Twilio", String.raw`SK[\da-f]{32}(?!\w)`, "SK{h32}", "key"),
  row("Typeform", String.raw`tfp_[\w.=-]{59}`, "tfp_{a59}"),
  row(
    "Vault",
    String.raw`hv[sbr]\.[\w-]{20,}|[sb]\.(?=[a-z]*[A-Z\d])(?![A-Z][a-z]+[A-Z][a-z]{2})[A-Za-z0-9]{24}(?![\w(])`,
    "hvs.{a90}",
  ),
];

function formatsOf(kind: CredentialKind): Shape {
  const patterns = TOKEN_FORMATS.filter((format) => (format.kind ?? "token") === kind).map(({ pattern }) => pattern);
  return {
    kind,
    reason: `a ${kind} in its issuer's format`,
    hint: /[A-Za-z0-9]{8}|xox/,
    pattern: new RegExp(`(?<![A-Za-z\\d+])(?:${patterns.join("|")})`, "g"),
  };
}

export const TOKEN_SHAPES: readonly Shape[] = [
  formatsOf("token"),
  formatsOf("key"),
  {
    kind: "key",
    reason: "a licence key or a recovery code",
    hint: /[A-Z0-9]{4}-[A-Z0-9]{4,7}-[A-Z0-9]{4}/,
    pattern:
      /(?<![\w-])(?![\w-]{0,80}(?:AES|SHA|GCM))(?=(?:[A-Z0-9-]{0,70}?(?:\d[A-Z]|[A-Z]\d[A-Z\d]?\b)[A-Z0-9]{0,5}\b){2})(?:[A-Z0-9]{4,7}-){3,9}[A-Z0-9]{4,7}(?![\w-])/g,
  },
  {
    kind: "hash",
    reason: "a password's hash",
    hint: /\$\w+\$|SHA\d*\}|SCRAM-/,
    pattern:
      /(?:\$(?:\d[abxy]?|argon2\w{1,2}|pbkdf2[\w-]{0,8}|scrypt|apr1|y)\$|\{S?SHA\d{0,3}\}|SCRAM-SHA-256\$)[\w$./+=,:]{16,}/g,
  },
  {
    kind: "token",
    reason: "the secret path of a webhook",
    hint: /hook|ping|telegram|\/p\/|\/tokens\//,
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|\.office\.com\/webhook\w{0,2}|hooks\.zapier\.com\/hooks\/catch|hc-ping\.com|\/authz\/tokens)\/([\w@/-]{8,})|api\.telegram\.org\/bot([\w:-]{20,})|\/p\/([\w-]{20,})\/n\//dg,
  },
];
