import type { Shape } from "./shape";

/** What follows each vendor's prefix. */
const TOKENS = [
  "gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\\w{20,}",
  "gl(?:pat|dt|rt|ptt|cbt|ft|oas|imt|agent|soat)-[\\w-]{16,}(?:\\.[\\w-]+){0,3}|GR1348941[\\w-]{20}",
  "AIza[\\w-]{30,}|ya29\\.[\\w.-]{16,}|GOCSPX-[\\w-]{16,}|1//0[\\w-]{30,}",
  "[\\w~.-]{3}\\dQ~[\\w~.-]{28,}",
  "hv[sbr]\\.[\\w-]{20,}|[sb]\\.(?=[a-z]*[A-Z\\d])(?![A-Z][a-z]+[A-Z][a-z]{2})[A-Za-z0-9]{24}(?![\\w(])|[A-Za-z0-9]{14}\\.atlasv1\\.[\\w=-]{20,}",
  "do[por]_v1_[0-9a-f]{32,}|dapi[0-9a-f]{32}(?:-\\d)?|dckr_pat_[\\w-]{16,}",
  "xox[abeprs]-[\\w-]{10,}|xapp-\\d-[\\w-]{10,}",
  "[sr]k_(?:live|test)_\\w{10,}|whsec_[\\w+/=]{16,}|sk-(?:proj-|ant-)[\\w-]{20,}",
  "SG\\.[\\w-]{16,}\\.[\\w-]{16,}|key-[0-9a-f]{32}|xkeysib-[\\w-]{40,}",
  "gl(?:sa|c)_[\\w+/=]{24,}|sntry[us]_[\\w+/=]{24,}|NR(?:AK|II|AA)-[\\w-]{20,}|dt0[a-z]\\d\\d\\.\\w{8,}\\.\\w{32,}",
  "sha256~[\\w-]{32,}|v1\\.0-[0-9a-f]{24}-[0-9a-f]{40,}",
  "npm_[A-Za-z0-9]{30,}|pypi-AgE[\\w-]{30,}|hf_[A-Za-z]{30,}|shp(?:at|ss|ca)_[0-9a-f]{32}",
  "tskey-[a-z]+-[\\w-]{16,}|pul-[0-9a-f]{40}|dp\\.(?:st|pt|sa|ct)\\.[\\w.-]{30,}|HRKU-[\\w-]{30,}|pscale_(?:tkn|pw)_[\\w.-]{20,}",
  "akab-[a-z0-9]{16}-[a-z0-9]{16}|AGE-SECRET-KEY-1[A-Z0-9]{40,}|SWMTKN-1-[a-z0-9-]{40,}|K10[0-9a-f]{64}::\\w+:[\\w.]+",
];

export const TOKEN_SHAPES: Shape[] = [
  {
    detector: "vendor-token",
    kind: "token",
    reason: "a JSON Web Token",
    hint: /eyJ/,
    pattern: /(?<![\w-])eyJ[\w-]{8,}(?:\.[\w-]*){1,3}\.[\w-]+|(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}/dg,
  },
  {
    detector: "vendor-token",
    kind: "key",
    reason: "an AWS access key id",
    hint: /A[KSBC][IC]A/,
    pattern: /(?<![A-Za-z0-9+])(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])/dg,
  },
  {
    detector: "vendor-token",
    kind: "token",
    reason: "a token with a vendor's prefix",
    hint: /[A-Za-z0-9]{8}/,
    pattern: new RegExp(`(?<![\\w+-])(?:${TOKENS.join("|")})`, "dg"),
  },
  {
    detector: "vendor-token",
    kind: "key",
    reason: "a licence key or a recovery code",
    hint: /[A-Z0-9]{4}-[A-Z0-9]{4,7}-[A-Z0-9]{4}/,
    pattern: /(?<![\w-])(?:[A-Z0-9]{4,7}-){3,9}[A-Z0-9]{4,7}(?![\w-])/dg,
    refine: (find) =>
      find.value.split("-").filter((group) => /\d[A-Z]|[A-Z]\d[A-Z\d]?$/.test(group)).length >= 2 &&
      !/AES|SHA|GCM/.test(find.value)
        ? [find]
        : [],
  },
  {
    detector: "password-shape",
    kind: "hash",
    reason: "a password's hash",
    hint: /\$\w+\$|SHA\d*\}|SCRAM-/,
    pattern:
      /(?:\$(?:\d[abxy]?|argon2\w{1,2}|pbkdf2[\w-]{0,8}|scrypt|apr1|y)\$|\{S?SHA\d{0,3}\}|SCRAM-SHA-256\$)[\w$./+=,:]{16,}/dg,
  },
  {
    detector: "webhook",
    kind: "token",
    reason: "the secret path of a webhook",
    hint: /hook|ping|telegram|\/p\/|\/tokens\//,
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|\.office\.com\/webhook\w{0,2}|hooks\.zapier\.com\/hooks\/catch|hc-ping\.com|\/authz\/tokens)\/([\w@/-]{8,})|api\.telegram\.org\/bot([\w:-]{20,})|\/p\/([\w-]{20,})\/n\//dg,
  },
];
