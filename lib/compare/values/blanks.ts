import { remembered } from "../../base/once";
import { isCredentialPlaceholder, PLACEHOLDER_SOURCE, STANDS_FOR_ID } from "../../text/placeholders";
import { wordsOf } from "../../text/words";

// No two runs are equal to the letter. What always differs is blanked, so that it matches by its position alone.

const BLANK = "\0";
/** A name with capitals: an API that changes a name's case is worth seeing even where the name is not. */
const BLANK_WITH_CAPITALS = "\x01";
const WORDS = /^[\p{L}\d][\p{L}\d_. -]*$/u;
const BLANK_RUN = /([\0\x01])(?:[-_. ]?\1)+/g;

const TIME = new RegExp(
  [
    String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z| ?[+-]\d\d:?\d\d(?: [A-Z]{3,4})?)?`,
    String.raw`\d{8}T\d{6}Z`,
    String.raw`[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d(?: GMT)?`,
  ].join("|"),
  "g",
);
/** Seconds since 1970, or thousandths, millionths or billionths of them. */
const EPOCH = /^(?:1[4-9]|2[01])\d{8}(?:\d{3}){0,3}(?:\.\d+)?$|^1\.[4-9]\d*E9$/i;
const RANDOM_ID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8,}|(?=(?:[a-z]*\d){3})(?=\d*[a-z])[a-z\d]{16,}`;
const TOKEN = new RegExp(String.raw`(?<!\d)(${PLACEHOLDER_SOURCE})|(?<![a-z\d])(?:${RANDOM_ID})(?![a-z\d])`, "gi");
/** The placeholder for a short number is also a port or a size. */
const SHORT_NUMBER = /^\d{1,6}$/;
/** An address's placeholder, as it stands in a host's name. */
const DASHED_ADDRESS = /\b2[45]\d(?:-\d{1,3}){3}\b/g;
const NUMBER_IN_PATH = /(?<=\/)\d+(?=[/?#]|$)/g;
const URL = /^(?:[a-z]+:\/)?\//;

/** On a key's words, with spaces between them. */
const VOLATILE_KEY = new RegExp(
  `(?:^| )(?:${[
    "(?:request|req|correlation|trace|span|transaction|invocation|activity|tracking|session|ray) ?id|caller reference",
    "(?:client|request|idempotency|next|page|continuation|access|refresh|security|session|csrf|id|change|lock) token",
    "idempotency key|nonce|signature|amz credential|e ?tag|fingerprint|resource version|cursor|next marker|accessor",
    "timestamp|expires(?: in| on)?|(?:ext|token) expires in|retry after|took|elapsed(?: \\w+)?|uptime|latency|request time",
  ].join("|")})$`,
);
const ID_KEY = /(?:^| )(?:ids?|uu?id|guid)$/;
const AMOUNT_KEY = /size|bytes|limit|quota|capacity|memory|amount|max/;

export type KeyRole = "volatile" | "id" | "amount" | "other";

export const roleOfKey = remembered((key: string): KeyRole => {
  const words = wordsOf(key).join(" ");
  if (VOLATILE_KEY.test(words)) return "volatile";
  if (ID_KEY.test(words)) return "id";
  return AMOUNT_KEY.test(words) ? "amount" : "other";
});

/** The values in a text that look generated, or stand for one that did. */
export function idsIn(text: string): string[] {
  return Array.from(text.matchAll(TOKEN)).flatMap(([token, placeholder]) => (isId(token, placeholder) ? token : []));
}

function isId(token: string, placeholder: string | undefined): boolean {
  return placeholder === undefined || (STANDS_FOR_ID.test(token) && !SHORT_NUMBER.test(token));
}

/** Without what differs even between two attempts at one call. */
export function withoutMoments(text: string): string {
  return text.replace(TIME, BLANK).replace(TOKEN, (token) => (isCredentialPlaceholder(token) ? BLANK : token));
}

function blankFor(name: string): string {
  return /[A-Z]/.test(name) ? BLANK_WITH_CAPITALS : BLANK;
}

/** What is left of two texts without their common start and end. */
function differingMiddles(one: string, other: string): [string, string] {
  const shortest = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < shortest && one[start] === other[start]) start++;
  while (start + end < shortest && one.at(-1 - end) === other.at(-1 - end)) end++;
  return [one.slice(start, one.length - end), other.slice(start, other.length - end)];
}

export interface Knowledge {
  /** The two were redacted apart, so a placeholder's number means nothing. */
  numberedApart: boolean;
  /** Ids that both were given from the start, and which therefore name the same object in both. */
  sharedIds: ReadonlySet<string>;
}

/** Gives the form in which a text of one side equals its like on the other. */
export class Blanks {
  constructor(private readonly knowledge: Knowledge) {}

  text(text: string): string {
    if (!/\d/.test(text)) return text;
    const blanked = text.replace(TIME, BLANK).replace(TOKEN, (token, placeholder) => this.token(token, placeholder));
    // One redaction may take for a single name what another takes for several words.
    return this.knowledge.numberedApart ? blanked.replace(DASHED_ADDRESS, BLANK).replace(BLANK_RUN, "$1") : blanked;
  }

  /** `isObject`: it is known to be the id of an object of this run. */
  value(text: string, role: KeyRole, isObject: boolean): string {
    if (this.knowledge.sharedIds.has(text)) return text;
    if (role === "id" && isObject && /\d/.test(text)) return BLANK;
    if (role !== "amount" && EPOCH.test(text)) return BLANK;
    if (SHORT_NUMBER.test(text) && role !== "id") return text;
    return this.text(URL.test(text) ? text.replace(NUMBER_IN_PATH, (id) => this.number(id)) : text);
  }

  /** Whether two forms differ only in words that one redaction removed and the other kept. */
  readonly mayBeEqual = (one: string, other: string): boolean => {
    if (!this.knowledge.numberedApart) return false;
    const middles = differingMiddles(one, other);
    return [middles, middles.toReversed()].some(([blank, words]) => WORDS.test(words) && blank === blankFor(words));
  };

  private number(id: string): string {
    return this.knowledge.sharedIds.has(id) ? id : BLANK;
  }

  private token(token: string, placeholder: string | undefined): string {
    if (isCredentialPlaceholder(token)) return BLANK;
    if (isId(token, placeholder)) return this.knowledge.sharedIds.has(token) ? token : BLANK;
    if (!this.knowledge.numberedApart) return token;
    return blankFor(token);
  }
}
