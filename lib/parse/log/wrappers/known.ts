import { replace, slice, splitLines } from "../../../source/passage";
import { withoutColours } from "../../../text/colours";
import { headFromWrapper, readHead } from "../head";
import { readJsonObject } from "../json-object";
import type { Line } from "../line";

// The wrappers that inference cannot learn: they stand on few lines, or say more than where the line starts.

interface Wrapper {
  /** The characters that it can begin with: most lines are turned away by this alone. */
  starts: RegExp;
  /** Its named groups say what it tells. */
  prefix: RegExp;
}

const CI_STAMP = String.raw`\ufeff?\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7,9}Z(?: |$)`;
const TERRAGRUNT_LEVEL = "(?<level>STDOUT|STDERR|ERROR|WARN|INFO|DEBUG|TRACE)";
const TERRAGRUNT_UNIT = String.raw`(?:\[(?<unit>[^\]]{1,300})\] )?`;
const TERRAGRUNT_TOOL = String.raw`(?:(?:tofu|terraform)(?:\.exe)?:(?: |$))?`;

const WRAPPERS: readonly Wrapper[] = [
  // GitHub Actions and Azure DevOps.
  { starts: /#/, prefix: /^##\[(?:error|warning|debug)\](?=\d{4}[-/]|Error: |[╷│╵])/ },
  // GitLab's folds.
  { starts: /s/, prefix: /^section_(?:start|end):\d+:[\w.-]+(?:\[[\w=,]*\])?\r/ },
  // Terragrunt: its default, bare and key-value formats, and the prefix of old versions.
  {
    starts: /[012]/,
    prefix: new RegExp(
      String.raw`^(?<stamp>\d\d:\d\d:\d\d\.\d{3}) ${TERRAGRUNT_LEVEL}(?:(?<=\w{6}) |(?<!\w{6}) {1,3}|$)${TERRAGRUNT_UNIT}${TERRAGRUNT_TOOL}`,
    ),
  },
  {
    starts: /[SEWIDT]/,
    prefix: new RegExp(
      String.raw`^(?<level>STDO(?:UT)?|STDE(?:RR)?|ERROR?|WARN|INFO|DEBUG?|TRACE?)\[\d{4,}\] ${TERRAGRUNT_UNIT}`,
    ),
  },
  {
    starts: /t/,
    prefix:
      /^time=(?<stamp>\S+) level=(?<level>\w+) (?:prefix=(?<unit>\S+) )?(?:(?:tf-path|binary)=(?:tofu|terraform) )?msg=/,
  },
  { starts: /\[/, prefix: /^\[(?<unit>(?:\/|\.\.?\/|[A-Z]:[\\/])[^\]\s]{1,300})\](?: |$)/ },
  // Windows PowerShell names the program before the first line of its standard error.
  { starts: /[tT.]/, prefix: /^(?:\.\\)?(?:terraform|tofu|terragrunt)(?:\.exe)? : /i },
];

const BY_FIRST_CHARACTER = Array.from({ length: 128 }, (_, code) =>
  WRAPPERS.filter(({ starts }) => starts.test(String.fromCharCode(code))),
);

/** `gh run view --log`: the job and the step. */
const JOB_AND_STEP = new RegExp(String.raw`^(?<unit>[^\t]{1,200})\t[^\t]{0,300}\t${CI_STAMP}`);
/** A runner's clock, for an excerpt in which no line of Terraform's shows where the prefix ends. */
const CLOCK = new RegExp(String.raw`^(?:${CI_STAMP}|\[\d{4}-\d\d-\d\dT[\d:.]+Z\](?: |$)|\d\d:\d\d:\d\d(?: {2}| ?$))`);
const FORWARDED_LOG = "TF_LOG: ";

/** Takes the known prefixes off the line, sets its head, and hands on what is left. */
export function unwrapKnown(line: Line, mayHaveTabs: boolean, emit: (line: Line) => void): void {
  for (let depth = 0; depth < WRAPPERS.length; depth++) {
    const { text } = line.passage;
    line.head = readHead(text);
    if (line.head) break;
    if (text.startsWith('{"time":') && unwrapTerragruntJson(line, emit)) return;
    const match = matchWrapper(text) ?? (text[0] === " " ? null : matchStamp(text, mayHaveTabs));
    if (!match) break;
    line.passage = slice(line.passage, match[0].length);
    if (match[0].endsWith("msg=")) unquote(line);
    if (match.groups && applyWrapper(line, match.groups)) break;
  }
  emit(line);
}

/** Where the first known wrapper starts in what precedes `end`, or `end`. */
export function knownWrapperAt(text: string, end: number): number {
  if (JOB_AND_STEP.test(text)) return 0;
  for (let at = 0; at < end; at++) {
    const startsWord = at === 0 || !/\w/.test(text[at - 1]);
    if (startsWord && (text.startsWith('{"', at) || matchWrapper(text.slice(at)))) return at;
  }
  return end;
}

function matchWrapper(text: string): RegExpExecArray | null {
  for (const { prefix } of BY_FIRST_CHARACTER[text.charCodeAt(0)] ?? []) {
    const match = prefix.exec(text);
    if (match) return match;
  }
  return null;
}

function matchStamp(text: string, mayHaveTabs: boolean): RegExpExecArray | null {
  return CLOCK.exec(text) ?? (mayHaveTabs ? JOB_AND_STEP.exec(text) : null);
}

/** True if the wrapper has taken the line's head for its own. */
function applyWrapper(line: Line, { unit, level, stamp }: Record<string, string | undefined>): boolean {
  if (unit) line.unit = line.unit ? `${line.unit} ${unit}` : unit;
  if (level === undefined) return false;
  line.stdout = /^stdo/i.test(level);
  if (!line.passage.text.startsWith(FORWARDED_LOG)) return false;
  line.passage = slice(line.passage, FORWARDED_LOG.length);
  line.head = headFromWrapper(line.passage.text, stamp ?? "", level);
  return true;
}

function unquote(line: Line): void {
  const { text } = line.passage;
  if (!/^"(?:[^"\\]|\\.){0,100000}"$/.test(text) || /^"[^\s"]*"$/.test(text)) return;
  line.passage = replace(slice(line.passage, 1, text.length - 1), /\\["\\]/g, (escaped) => escaped[1]);
}

function unwrapTerragruntJson(line: Line, emit: (line: Line) => void): boolean {
  const fields = readJsonObject(line.passage) ?? [];
  const field = (key: string): string | undefined => fields.find((it) => it.key === key)?.value.text;
  const message = fields.find((it) => it.key === "msg")?.value;
  if (!message || field("level") === undefined) return false;

  const said = { unit: field("prefix") ?? field("working-dir"), level: field("level"), stamp: field("time") };
  const extra = fields.filter(({ key }) => !["msg", "level", "time", "prefix"].includes(key));
  const plain = withoutColours(message);
  const lines = splitLines(plain.text.endsWith("\n") ? slice(plain, 0, plain.text.length - 1) : plain);
  for (const [index, passage] of lines.entries()) {
    const inner: Line = { ...line, passage, extra: index === 0 && extra.length > 0 ? extra : undefined };
    if (!applyWrapper(inner, said)) inner.head = readHead(passage.text);
    emit(inner);
  }
  return true;
}
