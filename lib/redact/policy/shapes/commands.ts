import { byteListText } from "../../../parse/values/bytes";
import { unescapeUrl } from "../../../parse/values/escapes";
import { slice } from "../../../source/passage";
import { looksRandom } from "../../../text/randomness";
import { isOrdinaryText } from "../../../text/vocabulary/vocabulary";
import type { Cause } from "../../claim";
import { isSecretRole, keyOf, type Role } from "../context/keys";
import { hidesNothing, holdsPlaceholder, looksPlain } from "../looks";
import { claimIdentifier, placeCommonLogin } from "../values/identifiers";
import { claimBasicLogin, claimSecret } from "../values/secrets";
import { noteTerms } from "../words/terms";
import { HOME_FOLDER } from "./paths";
import { type Hit, type Shape, textBefore } from "./shape";

/** One argument of a command, quoted or not. */
const ARGUMENT = String.raw`(?:'([^'\n]{1,200})'|\\?"([^"\n]{1,200}?)\\?"|([^\s'"-][^\s'"]{0,200}))`;
/** Between two arguments, also of a list that Go printed. */
const GAP = `(?:",? (?=")| +|=)`;

const SECRET_NAME = "(?:pass(?:word|wd)|_pass|secret(?:_value)?|token|(?:api|secret|access)_?key)";
const ENCODING = String.raw`(?: (?:ascii|ascii-text|hex|hexadecimal|ENC|\d))?`;
const KEYWORD_BEFORE = new RegExp(String.raw`([\w-]+?)${ENCODING} (\\?["'])?$`);
const OBJECT_ROLES: ReadonlySet<Role> = new Set(["name", "reference", "account", "organisation", "user", "bucket"]);
const PRESENCE = /^\W+(?:(?:was )?not found|already exists|does not exist)/;
const CERTIFICATE_AUTHORITY = /^(?:Let's Encrypt|DigiCert|Amazon|Google|Microsoft|Sectigo|GlobalSign|Cloudflare)/i;

function secret({ findings, shape, value, text, from }: Hit): boolean {
  claimSecret(findings, shape, value);
  // A short value is searched for as a word, which it is not in `-psecret`.
  if (/\w/.test(text[from - 1] ?? "")) findings.place(shape, value);
  return true;
}

function inPlace({ findings, shape, value }: Hit): boolean {
  findings.place(shape, value);
  return true;
}

function identifier({ findings, shape, value }: Hit): boolean {
  return claimIdentifier(findings, shape, value);
}

/** After a word such as "password" in a sentence, only what is no word or name of something. */
function unlessPlain(hit: Hit): boolean {
  const value = hit.value.text.replace(/[.,;:)]+$/, "");
  if (/^[\w.-]*\/|^arn:|^[a-z]+[_.][a-z_.]+|[=[(]/.test(value) || holdsPlaceholder(value)) return false;
  return (
    (!looksPlain(value) || /^[a-z]{4,}\d+$/.test(value)) && secret({ ...hit, value: slice(hit.value, 0, value.length) })
  );
}

function unlessKnown(hit: Hit): boolean {
  const { text } = hit.value;
  const isKnown = looksPlain(text) && isOrdinaryText(text) && !/[a-z]\d/i.test(text);
  return !isKnown && !/^[\w.-]*\/|^arn:|^[a-z]+(?:[_.][a-z]+)+$/.test(text) && !holdsPlaceholder(text) && secret(hit);
}

/** As network devices are configured: a keyword, perhaps an encoding, and the value. */
function afterKeyword(hit: Hit): boolean {
  const [, keyword = "", quote] = KEYWORD_BEFORE.exec(textBefore(hit, 100)) ?? [];
  return isSecretRole(keyOf(keyword).role) && (quote ? secret(hit) : unlessKnown(hit));
}

/** Its words are judged with all others, so it stays in the text. */
function label({ findings, value }: Hit): boolean {
  if (!CERTIFICATE_AUTHORITY.test(value.text)) noteTerms(findings, value, value.text, "reference");
  return false;
}

/** The noun before it is read as a key would be. Other quotations are as often the vendor's choices. */
function namesObject(hit: Hit): boolean {
  const noun = /\w+(?=\W+$)/.exec(textBefore(hit, 34))?.[0] ?? "";
  return OBJECT_ROLES.has(keyOf(noun).role) || PRESENCE.test(hit.text.slice(hit.to, hit.to + 24));
}

function bearer(hit: Hit): boolean {
  if (looksPlain(hit.value.text)) return false;
  claimBasicLogin(hit.findings, hit.value);
  return secret(hit);
}

/** `user:password`, or a token alone. */
function login({ findings, shape, value, text, from }: Hit, separator = ":"): boolean {
  const at = value.text.indexOf(separator);
  const decoded = text[from - 1] === "/" ? unescapeUrl : <Same>(same: Same): Same => same;
  const user = decoded(at < 0 ? value : slice(value, 0, at));
  if (looksRandom(user.text) && !holdsPlaceholder(user.text)) claimSecret(findings, { ...shape, kind: "token" }, user);
  else if (!/^(?:git|oauth2|x-access-token|gitlab-ci-token)$/.test(user.text)) {
    const cause: Cause = { ...shape, kind: "user" };
    if (!claimIdentifier(findings, cause, user) && !placeCommonLogin(findings, cause, user))
      findings.readHidden(user.text, user);
  }
  if (at >= 0) claimSecret(findings, shape, decoded(slice(value, at + 1)));
  return true;
}

function pemLines({ findings, shape, value }: Hit): boolean {
  const text = value.text.replace(/\\+[nr]/g, (lineBreak) => " ".repeat(lineBreak.length));
  for (const { 0: line, index } of text.matchAll(/[A-Za-z0-9+/]{4}[A-Za-z0-9+/]*={0,3}|[A-Za-z0-9+/]{2,3}={1,2}/g)) {
    const isHeader = /^[:,-]/.test(text[index + line.length] ?? "") || text[index - 1] === "-";
    if (isHeader || hidesNothing(line)) continue;
    const at = slice(value, index, index + line.length);
    if (line.length >= 16) findings.claim(shape, at, "anywhere");
    else findings.place(shape, at);
  }
  findings.reservePlaceholders(text);
  return true;
}

function pem(cause: Cause, label: string): Shape {
  // One that was cut short ends where its text stops looking like base64.
  const body = String.raw`((?:(?!-----)[^"]){0,60000})-----END|((?:(?:\s|\\{1,16}[nr]|[+|│-] ){0,200}[A-Za-z0-9+/=]{16}[A-Za-z0-9+/=]*){1,2000})`;
  const pattern = new RegExp(`-----BEGIN ${label}-----(?:${body})`, "dg");
  return { ...cause, hint: /-----BEGIN/, pattern, take: pemLines };
}

function byteList(hit: Hit): boolean {
  const { text } = hit.value;
  const spelled = byteListText(text);
  const isText = text.startsWith("0x") || (spelled && /^[\x20-\x7e\s]+$/.test(spelled) && /[a-z]/.test(spelled));
  if (!isText && (text.includes(",") || text.length < 60)) return false;
  if (spelled !== undefined) hit.findings.readHidden(spelled, hit.value);
  return inPlace(hit);
}

function command(hint: RegExp, pattern: string, take: Shape["take"] = secret, flags = ""): Shape {
  return {
    kind: "password",
    reason: "a password in a command",
    hint,
    pattern: new RegExp(pattern, `dg${flags}`),
    take,
  };
}

function objectOf(types: string, cause: Cause, take: Shape["take"]): Shape {
  const progress = String.raw`\.[\w-]{1,100}(?:\[[^\]\n]{1,200}\])?: [^\n[]{1,60}\[id=(?:[\w-]{1,30}:)?([\w.-]{3,200})\]`;
  return { ...cause, hint: /\[id=/, pattern: new RegExp(`_(?:${types})${progress}`, "dg"), take };
}

/** Patterns that may reach across spaces, quotes or lines. */
export const COMMAND_SHAPES: readonly Shape[] = [
  pem(
    { kind: "key", reason: "a line of a private key" },
    "[A-Z0-9 ]{0,30}(?:PRIVATE|Static) (?:KEY|key)[A-Z0-9 ]{0,10}",
  ),
  pem({ kind: "blob", reason: "a line of a certificate or a public key" }, "(?![A-Z0-9 ]{0,30}PRIVATE)[A-Z0-9 ]{1,40}"),
  {
    kind: "password",
    reason: "the login in a URL",
    hint: /:\/\/.{1,500}@|@tcp\(|@unix\(|snowflakecomputing|:\/\/[^\s/]*:[^\s\d]/,
    pattern:
      /(?<!https?):\/\/([\w.%+-]{0,200}:(?!\d{1,5}[/?,])[^\s",]{0,300})@(?=[\w[])|:\/\/([^\s:/"'<>\\]{0,200}:(?!\d{1,5}(?:[/?,]|$))[^\s"]{0,300}?|[\w.%+-]{1,200})@(?=[\w[$%{-][^\s@/"]{0,300}(?:[\s/"]|$))|(?<![\w.-])([\w.-]{1,64}:[^\s"/][^\s"]{0,200})@(?:tcp\(|unix\(|[\w.-]{1,100}\.snowflakecomputing)/dg,
    take: login,
  },
  {
    kind: "token",
    reason: "the credentials after Bearer or Basic",
    hint: /Bearer |Basic |SSWS /,
    pattern: /\b(?:[Bb]earer|Basic|SSWS) +([\w.~+/|:-]{6}[\w.~+/|:-]*=*)(?![\w="])/dg,
    take: bearer,
  },
  command(
    / -u|--user|"-u"|proxy-user/,
    String.raw`[ "](?:-u|--user|--proxy-user)${GAP}?(?=['"\\]*[^\s:'"]{0,100}:[^\s\d/])${ARGUMENT}`,
    login,
  ),
  command(/mysql|mariadb/, String.raw`\b(?:mysql|mariadb)\w{0,8}\b[^\n|;]{0,300}?[ "]-p(?!assword|ort)${ARGUMENT}`),
  command(
    /sshpass|login|mongo|sqlcmd|redis-cli|ldap|htpasswd|zip |ipmitool|user(?:add|mod)|openssl|mysqladmin/,
    String.raw`\b(?:(?:sshpass|user(?:add|mod)|(?:docker|podman|az|oc|cf|registry) login|mongo(?:sh|dump|restore)?)\b[^\n|;]{0,300}?[ "]-p|(?:sqlcmd|ipmitool|zip)\b[^\n|;]{0,300}?[ "]-P|redis-cli\b[^\n|;]{0,300}?[ "]-a|openssl\b[^\n|;]{0,300}?[ "]-k|mysqladmin\b[^\n|;]{0,300}? password|ldap[a-z]{3,6}\b[^\n|;]{0,300}?[ "]-w|htpasswd -\w*b\w* (?:\S{1,200} )?\S{1,100}(?= \S+$))${GAP}${ARGUMENT}`,
    secret,
    "m",
  ),
  command(
    /passwd|-stdin/,
    String.raw`\becho +(?:-n +)?(?:['"]?[\w.-]{1,40}:([^\n]{1,200}?)['"]? *\| *(?:sudo +)?chpasswd|${ARGUMENT} *\|[^\n|]{0,200}-stdin|-e +['"]([^\n\\]{1,200})\\n[^\n|]{1,210}\| *(?:sudo +)?passwd)|chpasswd *<<< *['"]?[\w.-]{1,40}:([^\n'"]{1,200})`,
  ),
  command(
    /SecureString |net use|pass:|requirepass|masterauth|vault login|configure set|machine |rabbitmqctl|-server |snmp community/,
    String.raw`(?:ConvertTo-SecureString +(?:-\w{1,20} +){0,3}|\bnet use(?:r |\b[^\n]{1,200} /user:)\S{1,60} +(?![/*])|-pass(?:in|out)? pass:|\b(?:requirepass|masterauth) +|\bmachine \S{1,200}\s+login \S{1,100}\s+password +|\bvault login +|\brabbitmqctl (?:add_user|change_password) \S{1,60} +|\b(?:snmp(?:-server)? community|(?:tacacs|radius)-server key(?: [07])?) +|\bconfigure set \w{0,20}(?:key|token) +)${ARGUMENT}`,
  ),
  command(
    /IDENTIFIED |PASSWORD '|PASSWORD ?= ?N'/i,
    String.raw`\b(?:IDENTIFIED (?:WITH \S{1,40} )?(?:BY|AS)(?: PASSWORD)?|PASSWORD(?: ?= ?N(?='))?) ?(?:'((?:[^'\n]|''){1,200})'|(?<=BY )\\?"?([^\s'";\\]{1,200}))`,
    secret,
    "i",
  ),
  command(
    /password|passphrase|secret|token|(?:api|shared|access).key|community/i,
    String.raw`\b(?:pass(?:word|phrase)|secret|token|(?:api|shared|access)[ -]key|community)(?: (?:is|was|to|set to|for \S{1,60}(?: is)?):?)? +(?:'([^'\n]{4,200})'|"([^"\n]{4,200})"|([^\s'"]{6,200}))`,
    unlessPlain,
    "i",
  ),
  command(
    /(?:secret|password) [0-9] /,
    String.raw`\b(?:secret|password) [05789] (?![a-z]+ [a-z]+ )(\S{6,200})`,
    unlessKnown,
  ),
  command(
    /[a-z]-(?:key|secret|password) |set \w*(?:secret|pass)/,
    String.raw`(?:(?<=\s|^)(?:[a-z\d]{1,20}-){1,3}(?:key|secret|password)|(?<=^[ \t│+-]{0,40}set )\w{0,20}(?:secret|pass\w{0,6}))${ENCODING} (?=[\w"'\\$])${ARGUMENT}`,
    afterKeyword,
    "m",
  ),
  command(/ssh-keygen/, String.raw`(?<=\bssh-keygen\b[^\n|;&]{0,300}[ "])-[NP]${GAP}${ARGUMENT}`),
  command(/sqlplus|oracle:thin/, String.raw`(?:\bsqlplus +(?:-\w+ +)?|oracle:thin:)(\w{1,60}/[^\s@]{1,200})`, (hit) =>
    login(hit, "/"),
  ),
  command(
    /["'] to ["']/,
    String.raw`(?<=password|passwd|pass|secret|token|api_?key)["'] to (?:'([^'\n]{1,200})'|"([^"\n]{1,200})")`,
    secret,
    "i",
  ),
  command(
    /(?:pass(?:word|wd)?|secret|token|key|value)(?:\(| \("| is "|\t| \| )|ENV |, got /i,
    String.raw`${SECRET_NAME}(?:(?:\(| \(| is )(?=["'])|\t+| +\| +|(?<=ENV \w+) +|[" ][^\n]{0,80}, got )${ARGUMENT}`,
    unlessKnown,
    "i",
  ),
  command(
    /from-literal|secret set|kv put|vault write|smbclient/,
    String.raw`(?:--from-literal[= ]["']?[\w.-]{1,60}=|\bgh secret set [^\n|;&]{0,100}?(?:--body|-b)${GAP}|(?<=\bvault (?:kv put|write secret)[^\n|;&]{0,300}) [\w-]{1,60}=|\bsmbclient [^\n|;%]{0,200}%)${ARGUMENT}`,
  ),
  command(
    /(?:password|-key|-token) ["']/i,
    String.raw`(?<!variable |output |["_-])\b(?:password|X-[\w-]{0,30}(?:Key|Token)) (?:'([^'\n]{1,200})'|"([^"\n]{1,200})")(?! *[{:])`,
    secret,
    "i",
  ),
  {
    kind: "blob",
    reason: "a list of bytes",
    hint: /, 0x|\d \d+ \d+ \d/,
    pattern:
      /(?<=(?:uint8|byte)\{)0x[0-9a-f]{1,2}, [0-9a-fx, ]{10}[0-9a-fx, ]*(?=\}|$)|(?<=\[)\d{1,3}(?: \d{1,3}){7}[\d ]*(?=\])/dgm,
    take: byteList,
  },
  {
    kind: "blob",
    reason: "a line of a hex dump",
    hint: / {2}\|/,
    pattern: /\b[0-9a-f]{8} {2}([0-9a-f]{2} [0-9a-f ]{40,50}\|.{1,16}\|)/dg,
    take: inPlace,
  },
  {
    kind: "secret",
    reason: "a part of a form that is named as a secret",
    hint: /form-data/,
    pattern:
      /form-data; name="[\w.[\]-]{0,60}(?:password|passphrase|secret|token|key)\]?"\r?\n\r?\n([^\r\n]{1,4000})/dgi,
    take: secret,
  },
  HOME_FOLDER,
  {
    kind: "user",
    reason: "a user in a statement or a message",
    hint: /(?:user|username|login) ["'`[\\]|User I[Dd]=|create user| -u /i,
    pattern:
      /\b(?:user|username|login) \\?["'`]([\w.-]{3,64})\\?["'`](?! *[{:=])|\bUser I[Dd]=([\w.-]{3,64})(?=;)|\bcreate (?:user|login) \[?([\w.-]{3,64})(?=\]|$| with| identified)| -u ([a-z][\w-]{2,63})(?=\s|$)/dgim,
    take: identifier,
  },
  {
    kind: "user",
    reason: "an account in MySQL's spelling",
    hint: /['`]@['`]/,
    pattern: /['`]([\w.-]{3,64})['`]@['`]/dg,
    take: (hit) => identifier(hit) || placeCommonLogin(hit.findings, hit.shape, hit.value),
  },
  {
    kind: "organisation",
    reason: "a part of a distinguished name",
    hint: /\b(?:O|DC)=/i,
    pattern: /(?<=\b(?:CN|OU|O|DC|L|ST|C)=[^=\n"]{1,80}[,/] ?)(?:O|DC)=([\w .&'-]{3,64})(?=[,/"\\]|$)/dgim,
    take: (hit) => !CERTIFICATE_AUTHORITY.test(hit.value.text) && identifier(hit),
  },
  {
    kind: "name",
    reason: "a part of a distinguished name",
    hint: /\b(?:CN|OU)=/i,
    pattern: /\b(?:CN|OU|L)=([\p{L}\d][\p{L}\d &'_-]{2,64})(?=[,/] ?[A-Z]{1,3}=)/dgiu,
    take: label,
  },
  {
    kind: "name",
    reason: "an object that a message names",
    hint: /\w [\\"'([]{1,2}[a-z]+-[a-z]/,
    pattern: /\b[A-Za-z]{2,30} \\?["'([]([a-z]+(?:-[a-z\d]+){1,8})\\?["')\]]/dg,
    take: (hit) => namesObject(hit) && label(hit),
  },
  objectOf("bucket", { kind: "bucket", reason: "the id of a bucket" }, identifier),
  objectOf("user", { kind: "user", reason: "the id of a user" }, identifier),
  objectOf(
    "token|api_?key|password|string|(?<=random_)id",
    { kind: "token", reason: "the id of a token, which may be the token" },
    (hit) => looksRandom(hit.value.text) && !/^[0-9a-f-]{36}$|^ocid1|^a{8}/.test(hit.value.text) && secret(hit),
  ),
];
