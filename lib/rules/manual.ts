import type { Rule } from "./rule";

const INTRODUCTION = `# Rules

<!-- Generated from lib/rules by "npm run docs:rules". Change the rule, not this page. -->

Each rule describes a kind of bug, and none names a provider or a resource type. A finding gives the values involved,
the lines that back it, how sure it is, and whose fault it probably is. Findings of one cause form one story, with the
root cause first.

| Severity | Meaning |
| --- | --- |
| error | The run failed, or something was or will be lost. |
| warning | Very likely a bug, with no harm done yet. |
| info | Worth a look. A healthy run may have these. |

A rule that lacks what it needs is listed as not checked. Many providers log no traffic, so rules about failed calls
also read the text of errors.`;

const NEEDS = { plan: "a plan", traffic: "logged traffic", config: "the configuration" } as const;

/** The text of `docs/rules.md`. */
export function rulesManual(rules: readonly Rule[]): string {
  const sorted = rules.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const rows = sorted.map(({ id, severity, summary }) => `| [\`${id}\`](#${id}) | ${severity} | ${summary} |`);
  const table = ["| Rule | Severity | Summary |", "| --- | --- | --- |", ...rows].join("\n");
  return `${[INTRODUCTION, table, ...sorted.map(section)].join("\n\n")}\n`;
}

function section({
  id,
  summary,
  severity,
  fault,
  needs,
  fires,
  silent,
  cause,
  workaround,
  explains = [],
}: Rule): string {
  const facts = [
    ["Severity", `${severity}. Usually at fault: the ${fault === "api" ? "API" : fault}.`],
    ["Needs", needs.length > 0 && `${needs.map((need) => NEEDS[need]).join(" and ")}.`],
    ["Fires", fires],
    ["Silent", silent],
    ["Likely cause", cause],
    ["Workaround", workaround],
    ["Can explain", explains.length > 0 && `${explains.map((other) => `[\`${other}\`](#${other})`).join(", ")}.`],
  ].filter(([, text]) => text);
  return `## ${id}\n\n${summary}\n\n${facts.map(([name, text]) => `- **${name}:** ${text}`).join("\n")}`;
}
