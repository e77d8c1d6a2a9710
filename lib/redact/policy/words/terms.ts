import type { Passage } from "../../../source/passage";
import { randomness } from "../../../text/randomness";
import { isOrdinaryText, isPlainWord } from "../../../text/vocabulary/vocabulary";
import { partsOf, runsOf } from "../../../text/words";
import type { Role } from "../context/keys";
import type { Findings } from "../findings";
import {
  CHOICE,
  CODE,
  ERROR_NUMBER,
  KEY,
  LABEL,
  LOOSE,
  MAYBE_TYPE,
  NAME,
  PATH,
  PROVIDER,
  SPOKEN,
  TYPE,
  WHOLE_NAME,
} from "./evidence";

/** In a text from which shapes were taken, what stands for an id or a token. Anything else that was taken is a NUL. */
export const ID_FILLER = "\x01";

/** The armour of PEM, dates, times and decimals. */
const NO_WORDS =
  /-----(?:BEGIN|END) [A-Z\d ]+-----|\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*Z?)?|\d\d:\d\d:\d\d[\d.]*Z?|(?<![\w/])\d+\.\d+(?:e[+-]?\d+|[mµn]?s)?\b/g;
/** Where one name ends and the next may begin, as in a path, an ARN or a template. */
const NAME_END = /(\$\{[^}]*\}?|[\n/:#?\\]|\.(?= ))/;
const LONGEST_PHRASE = 500;

const ADDRESS =
  /(?<![\w-])(?:(?:module|var|local|output)\.([\p{L}\d_-]+)|([a-z][a-z\d]*_[a-z\d_]+)\.([\p{L}\d_-]+)(?=((?:\[[^\]]*\]|\[\\*"|): [A-Z]| will | must | has )?))/gu;
const PROVIDER_NAME =
  /terraform-provider-([a-z][a-z\d-]*)|registry\.(?:terraform\.io|opentofu\.org)\/(?:v1\/providers\/|providers\/)?([\w-]+)\/([\w-]+)|\bprovider\.([a-z][a-z\d]*)|(?:Installing|Installed|Finding|Using [\w-]+|version of) ([\w-]+)\/([\w-]+)/g;
const REGION_INSIDE = /(?<![\w-])(?:us|eu|ap|ca|sa|me|af|uk|il|mx|cn)-[a-z]+-\d(?![\w-])/;
const ERROR_CODE = /^[a-z]+(?:_[a-z]+)+$/;
const NUMBERED_ERROR =
  /(?<=(?:[Ee]rror(?: [Cc]ode:?)?|[(,] ?code:?) )(?:[A-Z]{2,8}[.-]?)?\d{4,7}(?=[:,)])|(?<=Error: )[A-Z]{2,8}[.-]?\d{4,7}(?=: [A-Z])/g;
const ERROR_CLASS = /^\W*(?:[A-Z][A-Za-z]+)(?:Error|Exception)\W*$/;
const GO_CODE = /^TestAcc\w+$|\.go\b|\.\(\*|@v\d|\w\((?:\{?(?:0x|\x01)|\.\.\.\)|\)$)|^\(?[*&]\w+\.\w/;
/** The folders above a source file may be those of whoever built it. */
const BUILD_FOLDERS = /^\/.*?\/(?=pkg\/mod\/|src\/(?:runtime|net|sync|internal)\/|terraform-provider-|[^/]*\/[^/]*$)/;
const API_VERSION = /^(?:v\d[\w.]*|api|rest|\d\.\d)$/;
const API_WORD = /^[A-Za-z][a-z]+(?:(?:[-_]|(?=[A-Z]))[A-Za-z][a-z]*){0,4}$|^Microsoft\.\w+$/;
/** The end of an ARN whose account a shape has taken, or a repository. */
const NAMED = /arn:[\w:-]{1,80}[\0\x01]{12}:(?:\S{0,200}[:/])?([\w-]+-[\w-]+)\W{0,3}$|\/(?!terraform-)([\w-]+)\.git\b/;
const VAULT_PATH = /^(?:roles|keys|creds|secrets|issuers)$/;
const REQUEST_TARGET = /(?<=\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) +)/y;
const LOWER_OR_CAMEL = /^(?:[a-z]+|[A-Za-z][a-z]+(?:[A-Z][a-z]+)+)$/;
const STARTS_SENTENCE = /(?:^|[.:!?\]│*>-])\s*$/;

/** Notes what this place tells of each word of a text. `rest` is the text without what shapes took from it. */
export function noteTerms(findings: Findings, at: Passage, rest: string, role: Role): void {
  const text = /\d[.:-]\d|-----/.test(rest) ? rest.replace(NO_WORDS, (found) => "\0".repeat(found.length)) : rest;
  if (role === "name" || role === "tags") noteName(findings, at, text, NAME);
  else if (role === "id" || role === "value" || role === "reference" || role === "host")
    noteName(findings, at, text, LABEL);
  else if (role === "label") noteWords(findings, at, text, LABEL);
  else if (role === "type") noteVendorWords(findings, at, text, TYPE);
  else if (role === "error-number") noteWords(findings, at, text, ERROR_NUMBER);
  else if (role === "code") noteCode(findings, at, text);
  else if ((role === "choice" && isChoice(text)) || (role === "message" && ERROR_CODE.test(at.text)))
    noteVendorWords(findings, at, text, CHOICE);
  else if (role === "measure" || role === "trace")
    noteWords(findings, at, text.replace(/\b(?![a-z]{5})\w{0,40}\d\w*/gi, ""), LOOSE);
  else noteProse(findings, at, text, role);
}

/** One word with a capital is as likely a town as a status. */
function isChoice(text: string): boolean {
  return /^[\w.:#\0\x01-]+$/.test(text) && (!/^[A-Z][a-z]+$/.test(text) || isOrdinaryText(text));
}

export function noteWords(findings: Findings, at: Passage, text: string, evidence: number): void {
  for (const run of runsOf(text)) findings.term(run, evidence, at);
}

/** Vouches for the text as a whole, for its words, and for their parts. */
export function noteVendorWords(findings: Findings, at: Passage, text: string, evidence: number): void {
  const runs = runsOf(text);
  if (runs.length > 1 && text.length < 100 && evidence & (KEY | CHOICE | TYPE | PATH))
    findings.term(text, evidence, at);
  for (const run of runs) {
    if (/^\d+$/.test(run) || (run.length >= 8 && randomness(run) >= 0.45)) findings.term(run, LOOSE, at);
    else for (const word of [run, ...partsOf(run)]) findings.term(word, evidence, at);
  }
}

export function noteProvider(findings: Findings, at: Passage, name: string): void {
  findings.term(name, PROVIDER, at);
  noteVendorWords(findings, at, name, TYPE);
}

function noteName(findings: Findings, at: Passage, text: string, evidence: number): void {
  // A pattern for the names themselves would run out of stack on a huge one.
  const pieces = text.split(NAME_END);
  const isAlone = pieces.filter((piece, count) => (count % 2 === 0 ? piece !== "" : piece.length > 1)).length === 1;
  let end = 0;
  for (const piece of pieces) {
    const index = end;
    end += piece.length;
    if (piece.startsWith("${")) {
      noteProse(findings, at, piece, "unknown");
      continue;
    }
    const runs = runsOf(piece);
    for (const run of runs) findings.term(run, evidence, at);
    if (runs.every((run) => isPlainWord(run.toLowerCase()))) continue;
    const phrase = at.text.slice(index, index + Math.min(piece.length, LONGEST_PHRASE)).trim();
    if (runsOf(phrase).length > 1) findings.term(phrase, evidence, at);
    else if (isAlone && evidence === NAME && piece.trim() === phrase) findings.term(runs[0], WHOLE_NAME, at);
  }
}

function noteCode(findings: Findings, at: Passage, text: string): void {
  noteProviders(findings, at);
  for (const token of text.split(" ")) {
    const folders = BUILD_FOLDERS.exec(token)?.[0] ?? "";
    noteWords(findings, at, folders, LOOSE);
    noteVendorWords(findings, at, token.slice(folders.length), CODE);
  }
}

function noteProviders(findings: Findings, at: Passage): void {
  for (const match of at.text.matchAll(PROVIDER_NAME)) {
    const [namespace, name] = [match[2] ?? match[5], match[1] ?? match[3] ?? match[4] ?? match[6]];
    if (namespace) noteVendorWords(findings, at, namespace, CODE);
    noteProvider(findings, at, name);
  }
}

function noteProse(findings: Findings, at: Passage, text: string, role: Role): void {
  if (/provider|\//.test(text)) noteProviders(findings, at);
  if (/\d{4}[:,)]/.test(text))
    for (const number of text.match(NUMBERED_ERROR) ?? []) noteWords(findings, at, number, ERROR_NUMBER);
  if (text.includes(".")) noteAddresses(findings, at);
  let end = -1;
  for (const token of text.split(/\s/)) {
    const index = end + 1;
    end = index + token.length;
    if (token === "") continue;
    const region = token.includes("-") ? REGION_INSIDE.exec(token)?.[0] : undefined;
    if (region) noteVendorWords(findings, at, region, CHOICE);
    if (GO_CODE.test(token) || ERROR_CLASS.test(token)) {
      noteCode(findings, at, token);
      continue;
    }
    REQUEST_TARGET.lastIndex = index;
    if (token.includes("/") && (role === "url" || token.includes("://") || REQUEST_TARGET.test(text))) {
      notePath(findings, at, token);
    }
    const named = (token.includes("arn:") || token.includes(".git")) && NAMED.exec(token);
    if (named) findings.term(named[1] ?? named[2], LABEL, at);
    const isWord = role === "message" && /^[("']?[A-Za-z]+(?:[-'/][A-Za-z]+)?[)"'.,:;!?]*$/.test(token);
    const isFirst = isWord && STARTS_SENTENCE.test(text.slice(Math.max(0, index - 4), index));
    for (const run of runsOf(token)) {
      findings.term(run, isWord && (isFirst || LOWER_OR_CAMEL.test(run)) ? SPOKEN : LOOSE, at);
    }
  }
}

function noteAddresses(findings: Findings, at: Passage): void {
  for (const { 1: label, 2: type, 3: name, 4: progress } of at.text.matchAll(ADDRESS)) {
    noteWords(findings, at, label ?? name, LABEL);
    if (progress) noteVendorWords(findings, at, type, TYPE);
    else if (type) findings.term(type, MAYBE_TYPE, at);
  }
}

/** The API's words stand around its version, before an id, and after one. */
function notePath(findings: Findings, at: Passage, url: string): void {
  const segments = url
    .split("?", 1)[0]
    .replace(/^.*:\/\/[^/]*/, "")
    .split("/");
  const isId = (segment = ""): boolean => segment.startsWith(ID_FILLER) || /^\d+$/.test(segment);
  for (const [index, segment] of segments.entries()) {
    if (!API_WORD.test(segment)) continue;
    const [before = "", after = ""] = [segments[index - 1], segments[index + 1]];
    const isCollection = segment.endsWith("s") && (isId(after) || before.startsWith("Microsoft."));
    // Vault puts a mount of the owner's after its version.
    const leadsOn =
      after === "" || segment.endsWith("s") || isId(after) || (after.endsWith("s") && !VAULT_PATH.test(after));
    const isApis =
      (API_VERSION.test(before) && leadsOn) ||
      /^(?:regions|locations)$/.test(before) ||
      (index === 1 && API_VERSION.test(after)) ||
      segment.includes(".");
    if (isCollection || isApis || isId(before)) noteVendorWords(findings, at, segment, PATH);
    else if (before.endsWith("s") && segment.includes("-")) findings.term(segment, LABEL, at);
  }
}
