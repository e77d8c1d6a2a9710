import type { Piece, Side } from "../dialect";

// What a line of home-made logging says of a call, in whatever words and order.

export const METHOD = /(?<![\w/-])(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)(?![\w/-])/;
const NAMED_METHOD =
  /\b(?:method|verb)["']? ?[:=] ?["']?(get|post|put|patch|delete|head)\b|\b(get|post|put|patch|delete)(?: request\b| @(?!:))/i;
/** Where a path has no slash, as in `Request: GET things`. */
const LONE_SEGMENT = /\brequest:? (?:GET|POST|PUT|PATCH|DELETE) (?!request|to\b)([a-z][\w.-]*(?:\?\S+)?)\s*$/i;
const BARE_HOST = /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?\//;
const ABSOLUTE_URL = /https?:\/\/[^\s"'<>`|]+/;
const PATH =
  /(?<=^|[\s"'=:[(,])\/[^\s"'<>`|]*|(?<=(?:[A-Z]{3}|(?:path|ur[il]|endpoint) ?[:=]) ?["']?)(?<![A-Z](?=\w))[a-z][\w.-]*\/[^\s"'<>`|]*/;
/** Followed by a unit or by more of a number, three digits are no status. */
const CODE = String.raw`(20[0-8]|30[0-8]|4[0-3]\d|4[569]\d|5[0-39]\d)(?![\w/-]|[.:]\d| ?(?:ms|bytes|milli|sec|items|records|results|objects|B\b))`;
const REASON =
  "OK|Created|Accepted|No Content|Moved|Found|See Other|Not |Bad |Unauthorized|Forbidden|Method Not|Conflict|Gone|Precondition|Unprocessable|Too Many|Internal Server|Service Unavailable|Gateway";
const STATUS_FORMS = [
  new RegExp(String.raw`(?<![\w.])${CODE}[ :(-]{1,3}(?:${REASON})`),
  new RegExp(
    String.raw`(?:status(?:[ _-]?code)?|(?:resp\w*|http|return)[ _-]?code|\bres(?:p|ponse|ponded)?(?:#\d+)?|\b(?:reply|replied|answer|answered)|\bHTTP(?:/[\d.]+)?|^<+|<[-=]+|←)(?: (?:is|was|of|with|received))?[\s:="'[\](>-]{1,6}${CODE}`,
    "i",
  ),
];
/** Forms that mean a status only beside a URL, which stands here as `@`. */
const STATUS_BESIDE_CALL = new RegExp(
  String.raw`(?:@[\s"'\])]*(?:[-=]+>|→|[:|,-])?|\b(?:returned|got|code|result|received|with)|[-=]+>|→|\dm?s\)?[:,]|^)[\s:=[("']{0,4}${CODE}`,
  "i",
);
const STATUS_OF_RESPONSE = new RegExp(String.raw`\b(?:code|got|received|returned)[\s:=[(]{1,4}${CODE}`, "i");
/** Right after a request, or beside a URL, less will do. But `got 200 users` counts something. */
const STATUS_EXPECTED = new RegExp(
  String.raw`(?:\b(?:code|got|received|returned|result)|^(?:[a-z ]{1,30}:(?= \d+ *$))?)[\s:=[(]{0,4}${CODE}(?! (?!from |for |in |with |after |on )[a-z])`,
  "i",
);
const COMPLAINT = /err(?:or)?\b|fail|unable|could ?n[o']t|cannot|invalid|retry|retri|expect|waiting/i;
const NO_COMPLAINT = /\berr(?:or)?[:=] ?(?:<nil>|nil|null|"")|\bretry\w*[:= ]+\d+/gi;
const DRAWS_CONCLUSION = /ignoring|removing/i;
/** The name of the function that logs, and the status that it hopes for. */
const ASIDE = /^[a-z]+[A-Z]\w*(?=:? [A-Z]{3,7} @)|(?<=@)[, (]+[Ee]xpect\w*(?: status)?:? \d{3}\)?$/g;
const RESPONSE_WORD = /resp|receiv|repl(?:y|ied)|result|^<|<[-=]|←/i;
const REQUEST_WORD = /req|send|sent|call|^>|[-=]>|→/i;
const ID =
  /^(?:\[[A-Z]+\] )?[[(](?!\d{3}[\])])([\w-]*\d[\w-]*)[\])]|(?:\b(?:req(?:uest)?|trace|correlation)[ _-]?id["']? ?[:=] ?["']?|^id=)([\w-]+)|\b(?:req(?:uest)?|resp?(?:onse)?) ?#(\d+)/i;

export function sideNamedIn(text: string): Side | undefined {
  if (RESPONSE_WORD.test(text)) return "response";
  return REQUEST_WORD.test(text) ? "request" : undefined;
}

/** What follows a status is its reason, and says nothing of why the line was logged. */
function isComplaint(text: string, status: number | undefined): boolean {
  const words = (status ? text.slice(0, text.indexOf(String(status))) : text).replace(NO_COMPLAINT, "");
  return COMPLAINT.test(words) || DRAWS_CONCLUSION.test(text);
}

/** The logger's own words, without what changes from call to call. */
function wordingOf(text: string): string {
  const fixed = text.slice(0, 80).split(/[^\w/.-]+/);
  return fixed.filter((word) => /^[A-Za-z.]+$/.test(word) && !METHOD.test(word)).join(" ");
}

function targetIn(text: string): string | undefined {
  const target = text.includes("/") ? (ABSOLUTE_URL.exec(text) ?? PATH.exec(text))?.[0] : LONE_SEGMENT.exec(text)?.[1];
  if (target === undefined) return undefined;
  let end = target.length;
  while (end > 1 && isTrailing(target, end - 1)) end--;
  return target.slice(0, end);
}

function isTrailing(target: string, at: number): boolean {
  const opener = { ")": "(", "]": "[" }[target[at]];
  return opener ? !target.includes(opener) : ",.:;".includes(target[at]);
}

function statusIn(text: string, besideCall: boolean, isExpected: boolean): number | undefined {
  const forms = [...STATUS_FORMS];
  if (besideCall) forms.push(STATUS_BESIDE_CALL);
  else if (/resp|http|api/i.test(text)) forms.push(STATUS_OF_RESPONSE);
  if (isExpected) forms.push(STATUS_EXPECTED);
  for (const form of forms) {
    const code = form.exec(text)?.[1];
    if (code) return Number(code);
  }
  return undefined;
}

/** The method, URL, status and id that a phrase names. It must end before any body. */
export function readPhrase(text: string, followsCall = false): Piece {
  const target = targetIn(text);
  const url = target && BARE_HOST.test(target) ? `https://${target}` : target;
  const rest = target
    ? text
        .replace(target, "@")
        .replace(/https?:\/\/\S+/g, "@")
        .replace(ASIDE, "")
    : text;
  const named = NAMED_METHOD.exec(rest);
  const method = METHOD.exec(rest)?.[0] ?? (named?.[1] ?? named?.[2])?.toUpperCase();
  const isExpected = followsCall || target?.includes("://") === true;
  const status = /\d\d\d/.test(rest)
    ? statusIn(rest, method !== undefined && url !== undefined, isExpected)
    : undefined;
  const id = ID.exec(rest);
  const lead = rest.slice(0, rest.search(/@|\b[1-5]\d\d\b|$/));
  return {
    method,
    url,
    status,
    id: id?.[1] ?? id?.[2] ?? id?.[3],
    wording: wordingOf(lead),
    complaint: isComplaint(rest, status),
  };
}
