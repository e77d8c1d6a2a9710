import { knownWrapperAt } from "./known";

// An anchor is text that Terraform writes only at the start of a line. Whatever stands before one is a wrapper's.

export interface Anchor {
  at: number;
  /**
   * `head`: a record's stamp and level, which nothing else looks like.
   * `output`: a line of the interface, or an old head, which a provider may also write inside a record.
   * `weak`: words that prose and messages have too.
   */
  kind: "head" | "output" | "weak";
}

/** No wrapper says more than this before a line. */
const REACH = 500;

const LEVEL = String.raw` \[(?:TRACE|DEBUG|INFO|WARN|ERROR)\]`;
const HEADS = [
  String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,6})?(?:Z|[+-]\d\d:?\d\d)${LEVEL}`,
  String.raw`\{"@(?:level|caller)":`,
  // Terragrunt's own, since it may have taken Terraform's off.
  String.raw`(?<![\dT])\d\d:\d\d:\d\d\.\d{3} (?:STDOUT|STDERR|[A-Z]{4,5} +(?:\[\S+\] )?(?:tofu|terraform):) `,
];
const ADDRESS = String.raw`(?<![\p{L}\d_.-])[a-z][\w-]{0,99}(?:\.[\p{L}\d_-]{1,99}(?:\[[^\]]{1,200}\])?){1,20}`;
const OUTPUT = [
  String.raw`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d${LEVEL}`,
  String.raw`${ADDRESS}(?:: (?:Refreshing state|(?:Still )?[A-Za-z]+ing)\.\.\.|: \w+ complete after \d| \(\w+-exec\): )`,
  "(?:Terraform|OpenTofu) (?:will perform the following|used the selected providers|planned the following)",
  String.raw`Plan: \d+ to |No changes\. [A-Z]|(?:Apply|Destroy) complete! |Changes to Outputs:$`,
  String.raw`Initializing (?:the backend|provider plugins|modules)\.\.\.`,
  String.raw`---\[ RE(?:QUEST|SPONSE) \]|╷ ?$|##\[(?:error|warning|debug|group|section)\]`,
  String.raw` {2}# ${ADDRESS} (?:will|must) be |(?: {2}[-+~]|-/\+|\+/-| <=) (?:resource|data) "`,
];
const WEAK = String.raw`(?:│ )?\b(?:Error|Warning): |\b(?:Terraform|OpenTofu) v\d`;
const ANCHOR = new RegExp(`(${HEADS.join("|")})|(${OUTPUT.join("|")})|${WEAK}`, "u");
/** A program that logs as Terraform does may put its own head before each of Terraform's lines. */
const SECOND_HEAD = new RegExp(String.raw`^(?![^\]]*\] +(?:provider|plugin))[^\]]*\] +(?:[\w.-]+: )?(?=${HEADS[0]})`);

/** The first anchor in the line. A wrapper that needs no inference counts as a part of it. */
export function findAnchor(line: string): Anchor | undefined {
  const text = line.slice(0, REACH);
  const match = ANCHOR.exec(text);
  if (!match) return undefined;
  const kind = match[1] ? "head" : match[2] ? "output" : "weak";
  if (match.index === 0) {
    const second = text[0] === "2" ? SECOND_HEAD.exec(text) : null;
    return second ? { at: second[0].length, kind: "head" } : { at: 0, kind };
  }
  return { at: knownWrapperAt(text, match.index), kind };
}
