import ipaddr from "ipaddr.js";
import { unescapeJsonText, unescapeUrlText, unescapeXmlText } from "../values/escapes";
import { decodeWholeJson } from "../values/json";
import { canonical } from "./value";

/** One way in which two spellings of a value can differ. */
interface Step {
  /** Completes "they differ only in …". */
  name: string;
  /** The same text for all spellings of one value. */
  normalise(text: string): string;
  /** Where this difference is a real one. */
  matters?(attribute: string, text: string): boolean;
}

const SECRET = /pass(?:word|phrase|wd)|secret|token|credential|(?:api|private|access|shared|auth|license)_?key|psk/i;
const SCRIPT = /script|ya?ml|user_?data|command|code|template|cloud_?init|source$/i;
const VERSION = /version|release|revision|tag$|runtime|engine|kubernetes|k8s|python|php|ruby|node|go$/i;
const NUMBER = /^([-+]?)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i;
const GO_DURATION = /^(?:\d+(?:\.\d+)?(?:ms|[smhdw]))+$/;
const ISO_DURATION = /^P(?=.)(?:\d+W)?(?:\d+D)?(?:T(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?)?$/;
const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const INSTANT = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.(\d+))? ?(Z|[-+]\d\d:?\d\d)?(?: ?UTC)?)?$/i;
const TRUTH: Record<string, string> = { yes: "true", on: "true", no: "false", off: "false" };

export const LETTER_CASE = "letter case";

/** Steps that understand the whole value. */
const READINGS: readonly Step[] = [
  { name: "JSON formatting or key order", normalise: plainJson },
  {
    name: "the spelling of a number",
    normalise: plainNumber,
    matters: (attribute, text) =>
      (VERSION.test(attribute) && /\.\d*[1-9]0+$/.test(text)) || (/name$/i.test(attribute) && text[0] === "0"),
  },
  {
    name: "the spelling of a quantity",
    normalise: plainQuantity,
    matters: (attribute, text) => text.endsWith("m") && !/cpu/i.test(attribute),
  },
  { name: "the spelling of a duration", normalise: plainDuration },
  { name: "the spelling of a time of day", normalise: (text) => text.replace(/^(\d\d:\d\d):00$/, "$1") },
  {
    name: "the spelling of a single port",
    normalise: (text) => text.replace(/^(\d{1,5})[-:]\1$/, "$1"),
    matters: (attribute) => !/port/i.test(attribute),
  },
  {
    name: "the prefix length of a single address",
    normalise: (text) => text.replace(/^((?:\d{1,3}\.){3}\d{1,3})\/32$|^([\da-f:]{3,39})\/128$/i, "$1$2"),
  },
  {
    name: "a default port",
    normalise: (text) => text.replace(/^(https:\/\/[^/:]+):443(?!\d)|^(http:\/\/[^/:]+):80(?!\d)/, "$1$2"),
  },
  {
    name: "the spelling of a region",
    normalise: (text) =>
      /^[A-Z][A-Za-z]+(?: [A-Z\d][A-Za-z]*){1,3}$/.test(text) ? text.replaceAll(" ", "").toLowerCase() : text,
    matters: (attribute) => !/(?:location|region)s?$/i.test(attribute),
  },
  { name: "the spelling of an instant", normalise: plainInstant },
  { name: "the spelling of an IPv6 address", normalise: plainAddress },
];

const isLaidOut = (attribute: string, text: string): boolean => SCRIPT.test(attribute) || text.trim().includes("\n");

/** Steps on the text, which can add up. */
const TIDYINGS: readonly Step[] = [
  { name: "whitespace at the ends", normalise: (text) => text.trim() },
  { name: "line endings", normalise: (text) => text.replaceAll("\r\n", "\n") },
  { name: "quotes", normalise: (text) => text.replace(/\\?" \\?"|\\?["']/g, "") },
  { name: "HTML escapes", normalise: unescapeXmlText },
  { name: "URL escapes", normalise: unescapeUrlText },
  { name: "Unicode escapes", normalise: (text) => text.replace(/\\u[\da-f]{4}/gi, unescapeJsonText) },
  { name: "repeated whitespace", normalise: (text) => text.replace(/\s+/g, " "), matters: isLaidOut },
  {
    name: "spaces around punctuation",
    normalise: (text) => text.replace(/ ?([,;:=(){}[\]<>|&]) ?/g, "$1"),
    matters: isLaidOut,
  },
  { name: "a final dot", normalise: (text) => text.replace(/(?<=\w)\.$/, "") },
  { name: "a final slash", normalise: (text) => text.replace(/(?<=[^/])\/$/, "") },
  { name: "a final semicolon", normalise: (text) => text.replace(/(?<=[^;]);$/, "") },
  {
    name: LETTER_CASE,
    normalise: (text) => text.toLowerCase(),
    // `1M` is a month, and `1m` a minute.
    matters: (attribute, text) => isSecretName(attribute) || /^\d+m$/.test(text),
  },
];

export function isSecretName(attribute: string): boolean {
  return (
    SECRET.test(attribute) && !/_(?:type|id|name|arn|url|uri|endpoint|method|policy|format|mode)s?$/i.test(attribute)
  );
}

/**
 * How two spellings of one value differ, in words that complete "they differ only in …": "quotes", "letter case
 * and a final dot". Undefined if they are the same text, or really differ. The attribute's name tells where case,
 * whitespace or a last zero has meaning.
 */
export function cosmeticDifference(before: string, after: string, attribute = ""): string | undefined {
  if (before === after) return undefined;
  if (sameTruth(before, after)) return "the spelling of a boolean";
  const allowed = (step: Step): boolean => !step.matters?.(attribute, before) && !step.matters?.(attribute, after);
  const equalAfter = (steps: readonly Step[]): boolean => apply(steps, before) === apply(steps, after);
  const reading = READINGS.find((step) => allowed(step) && equalAfter([step]));
  if (reading) return reading.name;

  let needed = TIDYINGS.filter(allowed);
  if (!equalAfter(needed)) return undefined;
  for (const step of needed.toReversed()) {
    const others = needed.filter((other) => other !== step);
    if (equalAfter(others)) needed = others;
  }
  return needed.map(({ name }) => name).join(" and ");
}

/** The same for any two texts that could differ only cosmetically: a key by which to pair them. */
export function plainSpelling(text: string): string {
  if (/^[a-z]\w*$/i.test(text) && text[0] !== "P") return text.toLowerCase();
  // Without an attribute's name, a reading that needs one is left out.
  const readings = READINGS.filter((step) => !step.matters?.("", text));
  return apply(TIDYINGS, apply(readings, text));
}

function apply(steps: readonly Step[], text: string): string {
  return steps.reduce((result, step) => step.normalise(result), text);
}

function sameTruth(before: string, after: string): boolean {
  const words = [before, after].map((text) => text.toLowerCase());
  const [first, second] = words.map((word) => (word === "1" ? "true" : word === "0" ? "false" : (TRUTH[word] ?? word)));
  return first === second && words.some((word) => word === "true" || word === "false");
}

function plainJson(text: string): string {
  const tree = /^\s*[[{]/.test(text) ? decodeWholeJson(text) : undefined;
  return tree ? canonical(tree) : text;
}

/** Digit for digit, since a float would call two large ids equal. */
export function plainNumber(text: string): string {
  const [, sign, whole = "", fraction = "", exponent] = (text.length < 100 && NUMBER.exec(text)) || [];
  // `12e4567` is more likely a hex id.
  if (whole + fraction === "" || (exponent && !/[.+-]/.test(text.slice(1)))) return text;
  const digits = (whole + fraction).replace(/0+$/, "");
  const power = whole.length + Number(exponent ?? 0) - digits.length;
  return digits === "" ? "0" : `${sign === "-" ? "-" : ""}${digits.replace(/^0+/, "")}e${power}`;
}

/** As Kubernetes writes sizes and shares of a processor. */
function plainQuantity(text: string): string {
  const match = /^(\d{1,9}(?:\.\d{1,3})?)(m|[KMGT]i)$/.exec(text);
  if (!match) return text;
  const amount = Number(match[1]);
  return String(match[2] === "m" ? amount / 1000 : amount * 1024 ** ("KMGT".indexOf(match[2][0]) + 1));
}

function plainDuration(text: string): string {
  if (text.length > 40 || (!GO_DURATION.test(text) && !ISO_DURATION.test(text))) return text;
  const parts = [...text.toLowerCase().matchAll(/([\d.]+)(ms|[smhdw])/g)];
  return `${parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * SECONDS[unit], 0)}s`;
}

function plainInstant(text: string): string {
  const [, date, time = "00:00", seconds = ":00", fraction = "", zone = "Z"] = INSTANT.exec(text) ?? [];
  const instant = date
    ? Date.parse(`${date}T${time}${seconds}${zone.toUpperCase().replace(/(\d\d)(\d\d)/, "$1:$2")}`)
    : Number.NaN;
  return Number.isNaN(instant) ? text : `@${instant}+${fraction.replace(/0+$/, "")}`;
}

function plainAddress(text: string): string {
  const [, address, prefix] = /^([\da-f.]*:[\da-f:.]{1,44})(\/\d+)?$/i.exec(text.length < 60 ? text : "") ?? [];
  return address && ipaddr.IPv6.isValid(address) ? ipaddr.IPv6.parse(address).toString() + (prefix ?? "") : text;
}
