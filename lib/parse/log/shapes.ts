// How lines of one kind begin. Only shapes that redaction keeps may decide where a record ends.

/** A line that tfsift has put into a slice. It is a record of its own, and ends every other. */
export const OWN_REMARK = "[tfsift ";

const METHOD = "(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)";

/** A request line or a status line, perhaps with curl's mark. */
export const WIRE_START = new RegExp(String.raw`^(?:[<>] )?(?:${METHOD} +(?:/|https?:)|HTTP/[\d.]+ \d)`);

export const RULE = /^(?:-{5}|={5}|~{3} |-{3}\[)/;

export const HEADER =
  /^(?:[A-Z][A-Za-z0-9]*(?:-[A-Za-z0-9]+)+|Host|Date|Server|Accept|Authorization|Cookie|Vary|Etag): /;

const PROGRESS_WORDS =
  "Refreshing state|Still \\w+ing|Creating|Modifying|Destroying|Reading|Importing from|Preparing import|Provisioning with";

/** A line of the interface that names a resource and what is happening to it. */
export const PROGRESS = new RegExp(
  String.raw`^[\w-]+\.[\w-].{0,500}?(?:: (?:(?:${PROGRESS_WORDS})\b|\w+ complete after )| \((?:local|remote)-exec\): )`,
);

const CONSOLE_STARTS = [
  "[╷│╵─]|Γ[òö]|â[•”]",
  "```|~~~\\w*$",
  String.raw`\s*# \S+.* (?:will be|must be|has been|has changed|has moved|will no longer)\b`,
  String.raw`\s*(?:[-+~]|-/\+|\+/-|<=) (?:resource|data) "`,
  "(?:Terraform|OpenTofu) (?:used the selected|will perform|planned the following|has been|detected the|v\\d)",
  "An execution plan has been|Refreshing Terraform state|Note: Objects have changed|Changes to Outputs:",
  "Plan: \\d+ to |No changes\\. |(?:Apply|Destroy) complete!|Outputs:$|(?:Acquiring|Releasing) state lock",
  "Initializing (?:the backend|provider plugins|modules)|Stack trace from the ",
  "(?:Error|Warning): ",
  "=== (?:RUN|PAUSE|CONT|NAME) |\\s*--- (?:FAIL|PASS|SKIP): |\\s+\\w+\\.go:\\d+: Step \\d",
  "\\[tfsift |##\\[|\\[Pipeline\\] |\\$ \\w|At line:\\d|\\+ ",
].join("|");

/** A line that only the interface, a test runner, a CI system or a person writes. */
export const CONSOLE = new RegExp(`^(?:${CONSOLE_STARTS})`);

const OWN_LINE = /^(?:\[?\d{4}[-/]\d\d[-/]\d\d[T ]|\d\d:\d\d:\d\d(?:\.\d{3} | {2})|\x1b\[| {2}|\{"@|---\[|-{53}:)/;

/** Whether a line is plainly not the rest of the line before it. */
export function startsAfresh(line: string): boolean {
  return [OWN_LINE, WIRE_START, HEADER, CONSOLE, PROGRESS].some((shape) => shape.test(line));
}
