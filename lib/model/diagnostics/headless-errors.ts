import { ADDRESS, addressParts, isResourceAddress } from "../../parse/plan/address";
import { detach } from "../../source/source";
import type { MarkedLine } from "../progress/markup";
import type { Mention } from "./diagnostics";
import { isSourceLine, printedMentions } from "./printed-diagnostics";

// Reporters often paste an error without Terraform's `Error:` head. The less that the markup says a text was pasted,
// the more it has to read like a machine's.

/** How Go programs begin an error. */
const OPENING =
  /^(?:\[?(?:error|err|fatal)\]?:? |(?:failed|unable) to |failure |could ?n[o']t |can ?not |unexpected |invalid |timeout while |(?:creating|reading|updating|deleting|waiting for) .*: )\S+ \S/i;
/** What people do not write themselves. */
const SIGNATURE = new RegExp(
  [
    String.raw`\b(?:[Ss]tatus(?: ?[Cc]ode)?|[Cc]ode|Error|HTTP|RESPONSE)"?(?:[:=] ?| (?=\d+[:,]))[45]\d\d\b`,
    String.raw`[:(] ?[45]\d\d (?:Bad|Unauth|Forbidden|Not |Method|Conflict|Unproc|Too |Internal|Service|Gateway)`,
    String.raw`\b(?:GET|POST|PUT|PATCH|DELETE) "?https?://\S+ [45]\d\d\b|\b(?:Get|Post|Put|Patch|Delete) "?https?://\S+: `,
    String.raw`\b[A-Z]\w+(?:Exception|Error|Fault)\]?: \S|\b(?:Error ?)?Code[=:] ?"?[A-Z][a-z]+[A-Z.]|rpc error: code =`,
    "dial tcp|: context deadline exceeded|x509: |json: cannot unmarshal|invalid character '|timeout while waiting for state",
    "[Pp]rovider produced (?:inconsistent|invalid)|produced an (?:unexpected|invalid) new value|diffs didn't match",
  ].join("|"),
);
const FAILURE =
  /error|fail|unable|cannot|can't|could ?n[o']t|invalid|denied|forbidden|unauthori|not (?:found|exist|allowed|supported|valid)|already exists|time(?:d )?out|exceeded|must be/i;
const ANNOUNCES_ERROR = /\b(?:errors?|fails?|failed|failure|actual)\b/i;

const LEADING_ADDRESS = new RegExp(String.raw`^(${ADDRESS})(?: \(destroy\))?: (?=\S)`, "u");
const ERROR_LABEL = /^[*_]*(?:\[ERROR\]|error(?: message)?[*_]*:)[*_]* +/i;
const BULLET = /^\s*(?:[-*•]|\d+\.) +/;
/** A whole line in bold or italics, or as a heading. */
const EMPHASIS = /^(?:(\*{1,3}|_{1,3})(?=\w)([^*]+)\1|#{1,6} +(Error: .*))$/;
const BAR = /^\s*│ ?/;
const INLINE_CODE = /(`+)([^`]{12,})\1|<(?:code|pre)>([^<]{12,})</g;
/** People quote their own words too, so this counts only after words that announce an error. */
const QUOTED_ERROR = /\b(?:error|fails with|failed with)(?: message)?:? ["“]([^"“”]{12,})["”]/i;
/** Terraform's own head, run on in a sentence. */
const HEAD_IN_SENTENCE = /\b(?:with|gets?|got|getting|returns|gives|throws|says|see):? Error: (\S+ \S+ \S.*)/;
/** Configuration, a diff, data, a comment, a command or a wire dump. */
const OTHER_TEXT = /^(?:[-+~] +)?(?:[\w"-]+ *=|[{}[\]<]|"(?!StatusCode")|#|\/\/|\$ |HTTP\/|Warning: )/;
const LIST_HEAD = /\d+ error\S* occurred:$/;
/** A plan's heredoc is indented this far, and may hold anything. */
const IN_PLAN = /^ {8,}[^\s*]/;
const PROGRAM_TEXT = /^(?:go|golang|diff|patch|python|js|ts|ya?ml)$/;
const MOST_LINES = 100;
const LONGEST_LINE = 8000;

interface Open {
  lines: string[];
  address: string | undefined;
  first: MarkedLine;
  last: number;
}

/** Finds the errors that an issue quotes without their head. */
export class HeadlessErrors {
  /** Those in code marks, and those that only their words give away. */
  readonly inCode: Mention[] = [];
  readonly inProse: Mention[] = [];
  private open: Open | undefined;
  private previous: MarkedLine | undefined;
  /** The last that the reporter wrote says that an error follows. */
  private isAnnounced = false;

  constructor(private readonly input: number) {}

  /** Takes a line that no other reader knew, and tells whether it belongs to an error. */
  add(line: MarkedLine): boolean {
    const text = line.text.slice(0, LONGEST_LINE).replace(BAR, "");
    if (line.isFence) this.close();
    const belongs = !line.isFence && (this.extend(line, text) || this.begin(line, text.trim()));
    if (line.isFence) this.previous = undefined;
    else if (text.trim() !== "") {
      const isLeadIn = line.heading !== undefined || text.trimEnd().endsWith(":");
      this.isAnnounced =
        !belongs && (isLeadIn ? ANNOUNCES_ERROR.test(text) : this.isAnnounced && line.fence !== undefined);
      this.previous = isLeadIn ? undefined : line;
    }
    return belongs;
  }

  /** Another reader knew a line. */
  interrupt(): void {
    this.close();
    this.previous = undefined;
  }

  close(): void {
    if (!this.open) return;
    const { lines, address, first, last } = this.open;
    this.open = undefined;
    const place: Mention["place"] = { input: this.input, lines: [first.number, last] };
    const isCode = first.fence !== undefined || first.text.includes("`");
    for (const mention of printedMentions("error", undefined, lines, place)) {
      (isCode ? this.inCode : this.inProse).push({ ...mention, address: mention.address ?? address });
    }
  }

  /** An error goes on to the end of its fence, or else of its paragraph and the lines that point at its source. */
  private extend(line: MarkedLine, text: string): boolean {
    const { open } = this;
    if (!open) return false;
    const isBlank = text.trim() === "";
    const isSameBlock = line.quoted === open.first.quoted && line.heading === undefined;
    const follows = line.fence !== undefined || (open.last === line.number - 1 && !BULLET.test(text));
    const lacksSummary = open.lines.every((it) => it.trim() === "" || isSourceLine(it));
    const goesOn = isBlank || isSourceLine(text) || (isSameBlock && (follows || lacksSummary));
    if (!goesOn || open.lines.length === MOST_LINES || addressOf(text.replace(BULLET, "").trim())) {
      this.close();
      return false;
    }
    open.lines.push(text);
    if (!isBlank) open.last = line.number;
    return true;
  }

  private begin(line: MarkedLine, text: string): boolean {
    if (text === "" || PROGRAM_TEXT.test(line.fence ?? "") || IN_PLAN.test(line.text) || LIST_HEAD.test(text))
      return false;
    if (text.startsWith("with ") && isSourceLine(text)) return this.beginAtSource(line, text);
    const isFenced = line.fence !== undefined;
    const inline = isFenced ? undefined : errorInSentence(text);
    const said = inline ?? text.replace(BULLET, "").replace(EMPHASIS, "$2$3");
    const isError = isFenced
      ? readsAsPastedError(said, this.isAnnounced)
      : readsAsBareError(said, line.quoted || said !== text, this.isAnnounced);
    if (inline === undefined && !isError) return false;
    const address = addressOf(said);
    const summary = (address ? said.replace(LEADING_ADDRESS, "") : said).replace(ERROR_LABEL, "");
    this.open = { lines: [summary], address: address && detach(address), first: line, last: line.number };
    if (inline !== undefined) this.close();
    return true;
  }

  /** Only a diagnostic says `with ADDRESS,`, and the line above is its summary. */
  private beginAtSource(line: MarkedLine, text: string): true {
    const { previous } = this;
    const lines = previous ? [previous.text.replace(BAR, ""), text] : [text];
    this.open = { lines, address: undefined, first: previous ?? line, last: line.number };
    return true;
  }
}

function addressOf(text: string): string | undefined {
  const address = LEADING_ADDRESS.exec(text)?.[1];
  return address && isResourceAddress(address) && addressParts(address).type.includes("_") ? address : undefined;
}

function errorInSentence(text: string): string | undefined {
  const headed = OTHER_TEXT.test(text) || OPENING.test(text) ? undefined : HEAD_IN_SENTENCE.exec(text)?.[1];
  if (headed || !/[`<"“]/.test(text)) return headed;
  const spans = Array.from(text.matchAll(INLINE_CODE), (it) => (it[2] ?? it[3]).trim());
  const code = spans.find((it) => readsAsPastedError(it, ANNOUNCES_ERROR.test(text.replace(INLINE_CODE, ""))));
  const quoted = code || OTHER_TEXT.test(text) || OPENING.test(text) ? undefined : QUOTED_ERROR.exec(text)?.[1];
  return code ?? (quoted && readsAsPastedError(quoted, false) ? quoted : undefined);
}

function readsAsPastedError(text: string, isAnnounced: boolean): boolean {
  if (OTHER_TEXT.test(text)) return false;
  if (OPENING.test(text) || SIGNATURE.test(text)) return true;
  return (isAnnounced || addressOf(text) !== undefined) && text.includes(" ") && FAILURE.test(text);
}

function readsAsBareError(text: string, isSetOff: boolean, isAnnounced: boolean): boolean {
  if (OTHER_TEXT.test(text) && !ERROR_LABEL.test(text)) return false;
  if (addressOf(text) !== undefined) return FAILURE.test(text) || SIGNATURE.test(text);
  if (isSetOff && ERROR_LABEL.test(text)) return true;
  // Go wraps one error in another with a colon, and starts each in lower case.
  if (isAnnounced && OPENING.test(text) && /^[a-z].*\S: \S/.test(text)) return true;
  return (
    SIGNATURE.test(text) && (isSetOff || OPENING.test(text) || ERROR_LABEL.test(text) || text.search(SIGNATURE) < 30)
  );
}
