const lines = (text: string): string[] => text.replace(/\n$/, "").split("\n");
const prefixed = (text: string, prefix: (line: string) => string): string =>
  lines(text)
    .map((line) => `${prefix(line)}${line}\n`)
    .join("");

const CI_STAMP = "2024-03-04T09:10:11.1234567Z ";

/** Ways in which a log reaches people with the same lines, each behind a prefix or in colour. */
export const WRAPPINGS: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  colours: (text) => text.replace(/^([^\x1b\r\n]{1,12})([^\r\n]*)/gm, "\x1b[1m$1\x1b[0m\x1b[32m$2\x1b[0m"),
  "GitHub Actions": (text) => prefixed(text, () => CI_STAMP),
  "gh run view": (text) => prefixed(text, () => `plan\tRun terraform\t${CI_STAMP}`),
  "GitLab CI": (text) => prefixed(text, () => "2024-03-04T09:10:11.123456Z 01O "),
  Jenkins: (text) => prefixed(text, () => "[2024-03-04T09:10:11.123Z] "),
  "Jenkins's short stamp": (text) => prefixed(text, () => "09:10:11  "),
  Terragrunt: (text) => prefixed(text, () => "09:10:11.123 STDERR [net/core] tofu: "),
  "Terragrunt's key-value format": (text) =>
    prefixed(text, () => "time=2024-03-04T09:10:11Z level=stderr prefix=net tf-path=tofu msg="),
  "Terragrunt's JSON format": (text) =>
    lines(text)
      .map((line) => `${JSON.stringify({ time: "2024-03-04T09:10:11Z", level: "stderr", prefix: "net", msg: line })}\n`)
      .join(""),
  "old Terragrunt": (text) => prefixed(text, () => "[/infra/net] "),
  "Terragrunt in GitHub Actions": (text) => prefixed(text, () => `${CI_STAMP}09:10:11.123 STDERR [net] terraform: `),
};

/** As Windows PowerShell 5.1 redirects: an error record around the first line, and long lines wrapped. */
export function asPowerShell(text: string, width = 119): string {
  const [first, ...rest] = lines(text.replaceAll("\r", ""));
  const record = [
    `terraform : ${first}`,
    "At line:1 char:1",
    "+ terraform plan *> plan.log",
    "    + FullyQualifiedErrorId : NativeCommandError",
    " ",
  ];
  return `${[...record, ...rest.flatMap((line) => wrap(line, width))].join("\r\n")}\r\n`;
}

function wrap(line: string, width: number): string[] {
  const wrapped = [""];
  for (const word of line.match(/\S* ?/g) ?? []) {
    const letters = word.trimEnd().length;
    if (letters <= width && wrapped[wrapped.length - 1].length + letters > width) wrapped.push("");
    let current = `${wrapped.pop()}${word}`;
    for (; current.trimEnd().length > width; current = current.slice(width)) wrapped.push(current.slice(0, width));
    wrapped.push(current);
  }
  return wrapped.at(-1) === "" && wrapped.length > 1 ? wrapped.slice(0, -1) : wrapped;
}

/** As GitLab's runner cuts long lines. */
export function asCutByGitLab(text: string, width: number): string {
  const pieces = new RegExp(`.{1,${width}}|^$`, "gs");
  return lines(text.replaceAll("\r", ""))
    .flatMap((line) =>
      (line.match(pieces) ?? []).map((piece, at) => `2024-03-04T09:10:11.123456Z 01O${at ? "+" : " "}${piece}\n`),
    )
    .join("");
}
