import { remembered } from "../../base/once";
import { snakeCase } from "../../text/words";

/** How well an attribute's own name fits a field's, best first. */
export const FIT = { exact: 100, joined: 90, bare: 70, part: 50, none: 0 } as const;

/** Keys that wrap a value and say nothing about it. */
const ENVELOPES = new Set(
  `data attribute relationship property result response body payload item member entry input variable node edge
  value spec resource object record field param parameter`.split(/\s+/),
);
/** Words that one side often has and the other lacks: `is_public`, `backups_enabled`, `cidr_list`. */
const FILLERS = new Set("is has use enable enabled list set id name arn config configuration setting".split(" "));
/** In lower case and the singular, from snake, camel or kebab case. */
export const singularWordsOf = remembered((name: string): readonly string[] =>
  snakeCase(name.slice(0, 200))
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean)
    .map(singular),
);

export function singular(word: string): string {
  if (word.length < 3 || !word.endsWith("s") || /(?:ss|us|[^r]is|has|tls|dns|alias)$/.test(word)) return word;
  return word.endsWith("ies")
    ? `${word.slice(0, -3)}y`
    : word.slice(0, /(?:ss|x|ch|sh|us|alias)es$/.test(word) ? -2 : -1);
}

/** The same for `cidr_lists`, `cidrList` and `cidrlist`. */
export const nameKey = remembered((name: string): string => singularWordsOf(name).join(""));

export const isEnvelope = remembered(
  (name: string): boolean => ENVELOPES.has(nameKey(name)) || /[a-z](?:Response|Result|Request)$/.test(name),
);

/** The names without their envelopes, unless nothing else is left. */
export function unwrapped(names: readonly string[]): readonly string[] {
  const telling = names.filter((name) => !isEnvelope(name));
  return telling.length > 0 ? telling : names.slice(-1);
}

/** A path's end, prepared for many comparisons. */
export interface Naming {
  /** The last name; then that joined to the one before it; then the same without envelopes, and without "is". */
  keys: readonly string[];
  /** Without fillers. */
  bare: readonly string[];
  /** The words of the names before the last, but for envelopes. */
  context: readonly string[];
  words: readonly string[];
}

export function namingOf(names: readonly string[]): Naming {
  return namingOfPath(names.join("\n"));
}

const namingOfPath = remembered((path: string): Naming => {
  const names = path.split("\n");
  const last = names.at(-1) ?? "";
  const above = names.slice(0, -1).filter((name) => !isEnvelope(name));
  const words = singularWordsOf(last);
  const parent = singularWordsOf(above.at(-1) ?? "");
  const keys = [words.join(""), [...parent, ...words].join("")];
  if (isEnvelope(last) && parent.length > 0) keys.push(parent.join(""));
  if (words[0] === "is" && words.length > 1) keys.push(words.slice(1).join(""));
  const own = isEnvelope(last) ? [] : words.filter((word) => !FILLERS.has(word));
  const bare = own.length > 0 ? own : parent.filter((word) => !FILLERS.has(word));
  return { keys, bare, context: above.flatMap(singularWordsOf), words };
});

export function nameFit(attribute: Naming, field: Naming): number {
  if (attribute.keys[0] === field.keys[0]) return FIT.exact;
  if (attribute.keys.includes(field.keys[0]) || field.keys.includes(attribute.keys[0])) return FIT.joined;
  const [short, long] =
    attribute.bare.length <= field.bare.length ? [attribute.bare, field.bare] : [field.bare, attribute.bare];
  if (short.length === 0) return FIT.none;
  if (short.join("") === long.join("")) return FIT.bare;
  if (!short.every((word) => long.some((other) => startAlike(word, other)))) return FIT.none;
  return short.length === long.length ? FIT.bare : FIT.part;
}

/** `cert` and `certificate`, `allow` and `allowed`. */
function startAlike(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= 4 && (a.startsWith(b) || b.startsWith(a)));
}

/** Positive if the two lie under like names, negative if the field lies under names that the attribute does not. */
export function contextFit(attribute: Naming, field: Naming, wrappers: ReadonlySet<string>): number {
  const own = [...attribute.context, ...attribute.words];
  const isShared = (word: string): boolean => own.some((other) => startAlike(word, other));
  return field.context.reduce((sum, word) => sum + (isShared(word) ? 2 : wrappers.has(word) ? 0 : -1), 0);
}
