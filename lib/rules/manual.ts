import type { Rule } from "./rule";

const INTRODUCTION = `# Rules

<!-- Generated from lib/rules by "npm run docs:rules". Change the rule, not this page. -->

Each rule describes a kind of bug, and none names a provider or a resource type. A finding gives the values involved,
the lines that back it, and how sure it is. Findings of one cause form one story, with the root cause first. Failures
are counted as one finding only if their messages differ in nothing but the resource's own name and id.

| Severity | Meaning |
| --- | --- |
| error | The run failed, or something was or will be lost. |
| warning | Very likely a bug, with no harm done yet. |
| info | Worth a look. A healthy run may have these. |

A finding is as sure as its weakest link. The links are the pairing of an answer with its request, the tie of a call to
a resource or an error, the match of a field with an attribute, whether a body is whole, and the rule's own reasoning.

| Confidence | Its weakest link is | Cause and fault |
| --- | --- | --- |
| certain | stated by the log | Given where the evidence picks one, else unknown. |
| likely | inferred | The same. |
| possible | guessed | Unknown. |

A rule that lacks what it needs is listed as not checked. Many providers log no traffic, so rules about failed calls
also read the text of errors. Two findings are about the analysis itself: \`cut-short\` says what a cap left out, and
\`not-checked\` names a rule that failed. That is a bug in tfsift, and \`analyze\` then exits with status 4.`;

const NEEDS = { plan: "a plan", traffic: "logged traffic", config: "the configuration" } as const;

/** The text of `docs/rules.md`. */
export function rulesManual(rules: readonly Rule[]): string {
  const sorted = rules.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const rows = sorted.map(({ id, severity, summary }) => `| [\`${id}\`](#${id}) | ${severity} | ${summary} |`);
  const table = ["| Rule | Severity | Summary |", "| --- | --- | --- |", ...rows].join("\n");
  return `${[INTRODUCTION, table, ...sorted.map(section)].join("\n\n")}\n`;
}

function section(rule: Rule): string {
  const { id, summary, severity, fault, needs = [], fires, silent, infers, cause, workaround, explains = [] } = rule;
  const facts = [
    ["Severity", `${severity}.${fault === "unknown" ? "" : ` At fault: the ${fault === "api" ? "API" : fault}.`}`],
    ["Needs", needs.length > 0 && `${needs.map((need) => NEEDS[need]).join(" and ")}.`],
    ["Fires", fires],
    ["Silent", silent],
    ["At best likely", infers && `${infers}.`],
    ["Cause", cause],
    ["Workaround", workaround],
    ["Can explain", explains.length > 0 && `${explains.map((other) => `[\`${other}\`](#${other})`).join(", ")}.`],
  ].filter(([, text]) => text);
  return `## ${id}\n\n${summary}\n\n${facts.map(([name, text]) => `- **${name}:** ${text}`).join("\n")}`;
}
