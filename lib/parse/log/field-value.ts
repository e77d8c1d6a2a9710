import { drop, type Passage, replace } from "../../source/passage";
import { unescapeJson } from "../values/escapes";
import { outlineOf } from "../values/json-outline";

// Undoes what the logger does to a field's value. It never escapes a backslash, so its escapes are ambiguous.

const ESCAPED_QUOTE = /\\"/g;
const NO_JSON_STRING = /[\0-\x1f]|\\(?!")/;
const SHORT_CHARS = 200;
/** A provider's numbers reach the logger as floats. Beyond 15 digits, the last ones are lost. */
const EXPONENT_FORM = /^-?\d(?:\.\d{1,14})?e\+(?:0[6-9]|1[0-4])$/g;

/** From 1.6 on only quotes are escaped: any other backslash is the value's own. */
export function quotedValue(value: Passage, hasBareQuotes: boolean): Passage {
  const { text } = value;
  if (!text.includes("\\")) return text[text.length - 3] === "+" ? replace(value, EXPONENT_FORM, inDigits) : value;
  if (hasBareQuotes) return withTabs(value);
  // A body with no other escape is a JSON string, which is read several times quicker than it is searched.
  if (text.length > SHORT_CHARS && !NO_JSON_STRING.test(text)) {
    return replace(value, ESCAPED_QUOTE, () => '"', JSON.parse(`"${text}"`));
  }
  const unquoted = replace(value, ESCAPED_QUOTE, () => '"', text.replaceAll('\\"', '"'));
  return fullyEscapedJson(value, unquoted.text) ?? withTabs(unquoted);
}

/** Other loggers escape backslashes too. It shows in JSON that is whole only when it is read so. */
function fullyEscapedJson(value: Passage, unquoted: string): Passage | undefined {
  if (!/^[[{]/.test(unquoted) || !unquoted.includes('\\\\"') || outlineOf(unquoted)) return undefined;
  const unescaped = unescapeJson(value);
  return outlineOf(unescaped.text) ? unescaped : undefined;
}

/** Only at a line's end is `\r` surely the logger's. */
export function blockValue(block: Passage): Passage {
  return withTabs(drop(block, /^ {2}\| ?|\\r$/gm));
}

function inDigits(number: string): string {
  return String(Number(number));
}

/** Finds tabs that indent a line or stand beside punctuation, and skips what is JSON's own or part of a path. */
const TAB_OR_STRING =
  /"[^"\\\n]*(?:\\.[^"\\\n]*){0,9999}"?|\b[A-Za-z]:\\t|(?<=^|[":,=[{ ])(?:\\t)+|(?<![\\.])(?:\\t){1,99}(?=["=[{ ]|$)/gm;

/** Turns most values away at a fraction of the cost. */
const TAB_BESIDE_PUNCTUATION = /\\t(?:(?<=(?:^|[":,=[{ ])\\t)|["=[{ ]|$)/m;

function withTabs(value: Passage): Passage {
  if (!TAB_BESIDE_PUNCTUATION.test(value.text)) return value;
  return replace(value, TAB_OR_STRING, (match) => (match[0] === "\\" ? "\t".repeat(match.length / 2) : match));
}
