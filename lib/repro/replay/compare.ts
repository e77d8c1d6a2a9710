// Whether a replay's plan is the reporter's.
import { ADDRESS } from "../../parse/plan/address";
import { PLACEHOLDER } from "../../text/placeholders";
import type { AttributeChange, Change, PlanOutcome } from "../changes";
import { leavesOf, parseValue, type Value } from "../value";
import { isHidden } from "./fits";
import { redirectUrls } from "./loopback";

export interface Comparison {
  /** All that the reporter saw is there. A replay that shows more still reproduces it. */
  reproduced: boolean;
  /** What only the reporter's plan has, and what only the replay's has, in words. */
  absent: string[];
  extra: string[];
}

const ADDRESSES = new RegExp(ADDRESS, "gu");
/** The share of an error's words that must come again. The rest may be a time, an id or a file's name. */
const SAME_WORDS = 0.9;

export function compareOutcomes(expected: PlanOutcome, actual: PlanOutcome): Comparison {
  const [absent, extra] = [lackingIn(actual, expected), lackingIn(expected, actual)];
  const wasClean = expected.changes.length + expected.errors.length + expected.crashes.length === 0;
  const failsAnew = !isFailure(expected) && isFailure(actual);
  return { reproduced: absent.length === 0 && !failsAnew && !(wasClean && extra.length > 0), absent, extra };
}

export function isFailure({ errors, crashes }: PlanOutcome): boolean {
  return errors.length + crashes.length > 0;
}

/** A crash leaves other errors and a failed plan other changes each time, so only the gravest kind is compared. */
function lackingIn(other: PlanOutcome, { changes, errors, crashes }: PlanOutcome): string[] {
  if (crashes.length > 0) return crashes.filter((crash) => !other.crashes.some((it) => isSameMessage(crash, it)));
  if (errors.length > 0) {
    const texts = other.errors.map(({ summary, detail }) => `${summary} ${detail}`);
    const lacking = errors.filter(
      ({ summary, detail }) => !texts.some((it) => isSameMessage(`${summary} ${detail}`, it)),
    );
    return lacking.map(({ summary }) => `Error: ${summary}`);
  }
  return changes.flatMap((change) =>
    changeLackingIn(
      other.changes.find(({ address }) => address === change.address),
      change,
    ),
  );
}

function changeLackingIn(other: Change | undefined, { address, action, attributes }: Change): string[] {
  const lacking = attributes.filter((it) => !other?.attributes.some((attribute) => isSameChange(it, attribute)));
  if (other?.action === action && lacking.length === 0) return [];
  return [`${action} ${address}${lacking.length > 0 ? `: ${lacking.map(({ name }) => name).join(", ")}` : ""}`];
}

function isSameChange(a: AttributeChange, b: AttributeChange): boolean {
  const isSameSide = (side: "before" | "after"): boolean => {
    if (a[side] === undefined || b[side] === undefined) return true;
    const [one, other] = [spelled(a[side]), spelled(b[side])];
    return one === other || isHidden(one) || isHidden(other);
  };
  return a.name === b.name && isSameSide("before") && isSameSide("after");
}

/** Sets and the keys of JSON in a string are sorted by value, so redaction changes their order. Another version adds empty fields. */
function spelled(value: Value | undefined): string {
  const leaves = leavesOf(value).flatMap(({ keys, text }) =>
    /^\s*[[{]/.test(text) ? leavesOf(parseValue(text) ?? text, keys) : [{ keys, text }],
  );
  const texts = leaves
    .filter(({ text }) => text !== "")
    .map(({ keys, text }) => `${keys.join(".")}=${redirectUrls(text, "localhost")}`);
  return texts.sort().join("\n");
}

function isSameMessage(message: string, other: string): boolean {
  const [words, known] = [wordsIn(message), new Set(wordsIn(other))];
  const isKnown = (word: string): boolean => known.has(word);
  const statuses = words.filter((word) => /^\d/.test(word));
  return statuses.every(isKnown) && words.filter(isKnown).length >= SAME_WORDS * words.length;
}

/** Plain words and HTTP statuses, without addresses, which a reproduction renames. */
function wordsIn(message: string): string[] {
  const text = message.replace(ADDRESSES, " ").replace(PLACEHOLDER, " ");
  return [...new Set(text.match(/(?<![\w.:-])(?:[a-z]{2,}|[45]\d\d)(?![\w-])/gi))];
}
