const REASONS = new Map([
  ["bad request", 400],
  ["unauthorized", 401],
  ["payment required", 402],
  ["forbidden", 403],
  ["method not allowed", 405],
  ["precondition failed", 412],
  ["unsupported media type", 415],
  ["unprocessable entity", 422],
  ["too many requests", 429],
  ["internal server error", 500],
  ["bad gateway", 502],
  ["service unavailable", 503],
  ["gateway timeout", 504],
]);
const PHRASES = [...REASONS.keys()].join("|");
/** These are also plain words, so they count only after their number. */
const WORDS =
  "ok|created|accepted|no content|not found|conflict|gone|locked|not implemented|not acceptable|unprocessable|request (?:entity|timeout)";

const CODE = String.raw`([245]\d\d)(?!\w|[./:-]\d|-[a-z\d]*\d)`;
const AFTER_A_LEAD = [
  String.raw`\b(?:(?:http|response|error|status)[ _-]?){0,3}(?:status|code|response|http(?:/[\d.]+)?|error)(?: (?:was|is|of|received|from \w+))?[\s:="'(\[]{1,4}`,
  String.raw`\b(?:got|received|returned|responded(?: with)?|failed(?: with)?|actual)(?: an?)?[\s:'"(\[]{1,3}`,
  String.raw`\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) \S+(?::? |\]\[)`,
].map((lead) => lead + CODE);
const STANDING_ALONE = [
  String.raw`(?<![\w./-])${CODE}[\s:,(-]{1,3}(?:${PHRASES}|${WORDS})`,
  String.raw`(?:(?:^|: )\(|(?:^| )\[)([45]\d\d)[\])]`,
  String.raw` \((40[0-49]|429|50[0-4])\)\.?$`,
  String.raw`(?:^|: )([45]\d\d)(?::| ?-| [A-Z{]|$)`,
];
const STATUS = new RegExp([...AFTER_A_LEAD, ...STANDING_ALONE].join("|"), "gi");
const REASON = new RegExp(`(?:^|[:(] ?)(${PHRASES})(?:$|[:.,)]| with:)`, "i");
/** "Expected at most 300, got 450" is about a value. */
const OF_A_VALUE = /\bto be (?:in the range|at (?:least|most)|one of)|must be (?:between|at (?:least|most)|one of)/;
const SUCCESS = /\b(?:status|response)\W{1,3}(created|accepted|no content)\b/i;
const SUCCESSES = new Map([
  ["created", 201],
  ["accepted", 202],
  ["no content", 204],
]);
/** "Expected status 200, got 201" quotes two, and only the second came. */
const EXPECTED = /\b(?:expect(?:ed|ing)?|want(?:ed)?)\b(?:(?!got|received|but|actual|returned)[^,;.]){0,30}$/i;

/** The HTTP status that an error's text gives as its reason. A failing one counts before a 2xx. */
export function quotedStatus(text: string): number | undefined {
  let success: number | undefined;
  for (const match of text.matchAll(STATUS)) {
    const code = match.slice(1).find(Boolean) ?? "";
    const at = match.index + match[0].indexOf(code);
    if (EXPECTED.test(text.slice(Math.max(at - 50, 0), at))) continue;
    if (/^got/i.test(match[0]) && OF_A_VALUE.test(text)) continue;
    if (Number(code) >= 400) return Number(code);
    success ??= Number(code);
  }
  return (
    success ??
    SUCCESSES.get(SUCCESS.exec(text)?.[1].toLowerCase() ?? "") ??
    REASONS.get(REASON.exec(text)?.[1].toLowerCase() ?? "")
  );
}
