import { byteListText } from "../../parse/values/bytes";
import { unescapeUrlText } from "../../parse/values/escapes";
import { buriedIn, type Find, found, type Verdict } from "./find";
import { identifier, uncommonIdentifier } from "./identifiers";
import { strangeWords } from "./known-words";
import { hidesNothing, holdsPlaceholder, looksPlain } from "./looks";
import { HOME_FOLDER } from "./path-shapes";
import { looksRandom } from "./randomness";
import { basicLogin, isDistinctive, wholeSecret } from "./secret-values";
import type { Shape, ShapeContext } from "./shape";

/** One argument of a command, quoted or not. */
const ARGUMENT = String.raw`(?:'([^'\n]{1,200})'|\\?"([^"\n]{1,200}?)\\?"|([^\s'"-][^\s'"]{0,200}))`;
/** Between two arguments, also of a list that Go printed. */
const GAP = `(?:",? (?=")| +|=)`;

const SECRET_NAME = "(?:pass(?:word|wd)|_pass|secret(?:_value)?|token|(?:api|secret|access)_?key)";
const CERTIFICATE_AUTHORITY = /^(?:Let's Encrypt|DigiCert|Amazon|Google|Microsoft|Sectigo|GlobalSign|Cloudflare)/i;

function secret(find: Find, { text, inspect }: ShapeContext): Find[] {
  const finds = wholeSecret(find, find.value, inspect, find.from);
  // A short value is searched for as a word, which it is not in `-psecret`.
  return finds.length > 0 && /\w/.test(text[find.from - 1] ?? "") ? [...finds, { ...finds[0], global: false }] : finds;
}

function unlessPlain(find: Find, context: ShapeContext): Find[] {
  const value = find.value.replace(/[.,;:)]+$/, "");
  const name =
    /^[\w.-]*\/|^arn:|^[a-z]+[_.][a-z_.]+|[=[(]/.test(value) || (looksPlain(value) && !/^[a-z]{4,}\d+$/.test(value));
  return name ? [] : secret({ ...find, value }, context);
}

function unlessKnown(find: Find, context: ShapeContext): Find[] {
  const known = looksPlain(find.value) && strangeWords(find.value).length === 0 && !/[a-z]\d/i.test(find.value);
  return known || /^[\w.-]*\/|^arn:|^[a-z]+(?:[_.][a-z]+)+$/.test(find.value) ? [] : secret(find, context);
}

/** `user:password`, or a token alone. */
function login(find: Find): Find[] {
  const colon = find.value.indexOf(":");
  const user = colon < 0 ? find.value : find.value.slice(0, colon);
  const password = colon < 0 ? "" : find.value.slice(colon + 1);
  const finds = looksRandom(user)
    ? [found({ ...find, kind: "token" }, user, find.from)]
    : identifier(
        { ...find, kind: "user" },
        /^(?:git|oauth2|x-access-token|gitlab-ci-token)$/.test(user) ? "" : user,
        find.from,
      );
  if (hidesNothing(password)) return finds;
  const value = find.detector === "url-login" ? unescapeUrlText(password) : password;
  return [...finds, { ...found(find, value, find.from + colon + 1, isDistinctive(value)), to: find.to }];
}

function pemLines(find: Find): Find[] {
  const lines = find.value
    .replace(/\\+[nr]/g, (lineBreak) => " ".repeat(lineBreak.length))
    .matchAll(/[A-Za-z0-9+/]{4}[A-Za-z0-9+/]*={0,3}|[A-Za-z0-9+/]{2,3}={1,2}/g);
  return [...lines]
    .filter(
      ({ 0: line, index }) =>
        !hidesNothing(line) && !/^[:,-]/.test(find.value[index + line.length] ?? "") && find.value[index - 1] !== "-",
    )
    .map(({ 0: line, index }) => found(find, line, find.from + index, line.length >= 16));
}

function pem(verdict: Omit<Verdict, "detector">, label: string): Shape {
  // One that was cut short ends where its text stops looking like base64.
  const body = String.raw`((?:(?!-----)[^"]){0,60000})-----END|((?:(?:\s|\\{1,16}[nr]|[+|│-] ){0,200}[A-Za-z0-9+/=]{16}[A-Za-z0-9+/=]*){1,2000})`;
  const pattern = new RegExp(`-----BEGIN ${label}-----(?:${body})`, "dg");
  return { detector: "pem", ...verdict, hint: /-----BEGIN/, pattern, refine: pemLines };
}

function byteList(find: Find, { inspect }: ShapeContext): Find[] {
  const text = byteListText(find.value);
  const numbers = !find.value.startsWith("0x") && !(text && /^[\x20-\x7e\s]+$/.test(text) && /[a-z]/.test(text));
  if (numbers && (find.value.includes(",") || find.value.length < 60)) return [];
  return text === undefined ? [find] : [find, ...buriedIn(find, inspect(text, "variable"))];
}

/** In protobuf, an entry of a map is its key, then 0x12, a length and the value. */
function protobufValues(find: Find, context: ShapeContext): Find[] {
  return [...find.value.matchAll(/[\w.-]\x12([\x01-\x7f])(?=([^\x00-\x1f\ufffd]{1,127}))/g)].flatMap(
    ({ 1: size, 2: rest, index }) =>
      rest.length < size.charCodeAt(0) || holdsPlaceholder(rest)
        ? []
        : wholeSecret(find, rest.slice(0, size.charCodeAt(0)), context.inspect, find.from + index + 3),
  );
}

function command(hint: RegExp, pattern: string, refine: Shape["refine"] = secret, flags = ""): Shape {
  const reason = "a password in a command";
  return { detector: "command", kind: "password", reason, hint, pattern: new RegExp(pattern, `dg${flags}`), refine };
}

function objectOf(types: string, verdict: Verdict, refine: Shape["refine"]): Shape {
  const progress = String.raw`\.[\w-]{1,100}(?:\[[^\]\n]{1,200}\])?: [^\n[]{1,60}\[id=(?:[\w-]{1,30}:)?([\w.-]{3,200})\]`;
  return { ...verdict, hint: /\[id=/, pattern: new RegExp(`_(?:${types})${progress}`, "dg"), refine };
}

function lockHolder(find: Find): Find[] {
  const [login, machine] = find.value.split("@");
  const user = login.lastIndexOf("\\") + 1;
  return [
    ...identifier(find, login.slice(user), find.from + user),
    ...uncommonIdentifier(found(find, machine, find.to - machine.length)),
  ];
}

/** Patterns that may reach across spaces, quotes or lines. */
export const PHRASES: Shape[] = [
  pem(
    { kind: "key", reason: "a line of a private key" },
    "[A-Z0-9 ]{0,30}(?:PRIVATE|Static) (?:KEY|key)[A-Z0-9 ]{0,10}",
  ),
  pem({ kind: "blob", reason: "a line of a certificate or a public key" }, "(?![A-Z0-9 ]{0,30}PRIVATE)[A-Z0-9 ]{1,40}"),
  {
    detector: "url-login",
    kind: "password",
    reason: "the login in a URL",
    hint: /:\/\/.{1,500}@|@tcp\(|@unix\(|snowflakecomputing|:\/\/[^\s/]*:[^\s\d]/,
    pattern:
      /(?<!https?):\/\/([\w.%+-]{0,200}:(?!\d{1,5}[/?,])[^\s",]{0,300})@(?=[\w[])|:\/\/([^\s:/"'<>\\]{0,200}:(?!\d{1,5}(?:[/?,]|$))[^\s"]{0,300}?|[\w.%+-]{1,200})@(?=[\w[$%{-][^\s@/"]{0,300}(?:[\s/"]|$))|(?<![\w.-])([\w.-]{1,64}:[^\s"/][^\s"]{0,200})@(?:tcp\(|unix\(|[\w.-]{1,100}\.snowflakecomputing)/dg,
    refine: login,
  },
  {
    detector: "authorization",
    kind: "token",
    reason: "the credentials after Bearer or Basic",
    hint: /Bearer |Basic |SSWS /,
    pattern: /\b(?:[Bb]earer|Basic|SSWS) +([\w.~+/|:-]{6}[\w.~+/|:-]*=*)(?![\w="])/dg,
    refine: (find, context) =>
      looksPlain(find.value) ? [] : [...secret(find, context), ...basicLogin(find.value, find.from)],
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
    /SecureString |net user|pass:|requirepass|masterauth|vault login|configure set|machine |rabbitmqctl|-server /,
    String.raw`(?:ConvertTo-SecureString +(?:-String +)?|\bnet user \S{1,60} +(?!/)|-pass(?:in|out)? pass:|\b(?:requirepass|masterauth) +|\bmachine \S{1,200}\s+login \S{1,100}\s+password +|\bvault login +|\brabbitmqctl (?:add_user|change_password) \S{1,60} +|\b(?:snmp-server community|(?:tacacs|radius)-server key(?: [07])?) +|\bconfigure set \w{0,20}(?:key|token) +)${ARGUMENT}`,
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
  command(/sqlplus|oracle:thin/, String.raw`(?:\bsqlplus +(?:-\w+ +)?|oracle:thin:)(\w{1,60}/[^\s@]{1,200})`, (find) =>
    login({ ...find, value: find.value.replace("/", ":") }),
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
    detector: "blob",
    kind: "blob",
    reason: "a list of bytes",
    hint: /, 0x|\d \d+ \d+ \d/,
    pattern:
      /(?<=(?:uint8|byte)\{)0x[0-9a-f]{1,2}, [0-9a-fx, ]{10}[0-9a-fx, ]*(?=\}|$)|(?<=\[)\d{1,3}(?: \d{1,3}){7}[\d ]*(?=\])/dgm,
    refine: byteList,
  },
  {
    detector: "blob",
    kind: "blob",
    reason: "a line of a hex dump",
    hint: / {2}\|/,
    pattern: /\b[0-9a-f]{8} {2}([0-9a-f]{2} [0-9a-f ]{40,50}\|.{1,16}\|)/dg,
    refine: (find) => [{ ...find, global: false }],
  },
  {
    detector: "container",
    kind: "secret",
    reason: "a value of a Secret",
    hint: /\x06Secret/,
    pattern: /\x12\x06Secret\x12([\s\S]+)/dg,
    refine: protobufValues,
  },
  {
    detector: "secret-key",
    kind: "secret",
    reason: "a part of a form that is named as a secret",
    hint: /form-data/,
    pattern:
      /form-data; name="[\w.[\]-]{0,60}(?:password|passphrase|secret|token|key)\]?"\r?\n\r?\n([^\r\n]{1,4000})/dgi,
    refine: secret,
  },
  HOME_FOLDER,
  {
    detector: "identifier-key",
    kind: "user",
    reason: "a user in a statement or a message",
    hint: /(?:user|username|login) ["'`[\\]|User I[Dd]=|create user/i,
    pattern:
      /\b(?:user|username|login) \\?["'`]([\w.-]{3,64})\\?["'`](?! *[{:=])|\bUser I[Dd]=([\w.-]{3,64})(?=;)|\bcreate (?:user|login) \[?([\w.-]{3,64})(?=\]|$| with| identified)/dgim,
    refine: uncommonIdentifier,
  },
  {
    detector: "identifier-key",
    kind: "organisation",
    reason: "a part of a distinguished name",
    hint: /\b(?:O|DC)=/i,
    pattern: /(?<=\b(?:CN|OU|O|DC|L|ST|C)=[^=\n"]{1,80}[,/] ?)(?:O|DC)=([\w .&'-]{3,64})(?=[,/"\\]|$)/dgim,
    refine: (find) => (CERTIFICATE_AUTHORITY.test(find.value) ? [] : uncommonIdentifier(find)),
  },
  {
    detector: "identifier-key",
    kind: "user",
    reason: "the holder of a lock",
    hint: /Who/,
    pattern: /\bWho\\?"?: *\\?"?([\w.\\-]{1,60}@[\w.-]{1,100})/dg,
    refine: lockHolder,
  },
  objectOf("bucket", { detector: "identifier-key", kind: "bucket", reason: "the id of a bucket" }, uncommonIdentifier),
  objectOf("user", { detector: "identifier-key", kind: "user", reason: "the id of a user" }, uncommonIdentifier),
  objectOf(
    "token|api_?key|password|string|(?<=random_)id",
    { detector: "secret-key", kind: "token", reason: "the id of a token, which may be the token" },
    (find) => (looksRandom(find.value) && !/^[0-9a-f-]{36}$|^ocid1/.test(find.value) ? [find] : []),
  ),
];
