import { counted } from "../../text/format";
import type { PlanOutcome } from "../changes";
import type { Project } from "../project";

/** `names` pairs each address here with the one in the log. */
export function readmeText(
  { providers }: Project,
  expected: PlanOutcome,
  names: readonly [string, string][],
  remarks: readonly string[],
): string {
  const renamed = names.filter(([here, logged]) => here !== logged);
  return `# A reproduction

With ${providers.map(({ source, version }) => `${source} ${version ?? "(version unknown)"}`).join(" and ")}, the reporter's plan ${outcomeText(expected)}.
To see that without an account, run:

    tfsift replay BUNDLE.zip ${providers.map(({ source }) => `--provider ${source}`).join(" ")}

It plans against the redacted traffic in \`inputs/\`, and sends nothing to the API. Give \`--plugin-dir\` to try your own build.
Do not run Terraform on these files yourself: only \`replay\` checks them first.

| file | what it is |
| --- | --- |
| \`main.tf.json\` | The arguments that the reporter set, as redacted literals. It is generated, and is not their code |
| \`terraform.tfstate\` | These objects before the refresh |
| \`expected.json\` | What the plan gave |
${section("Limits", remarks)}${section(
  "Addresses in the log",
  renamed.map(([here, logged]) => `${here} is ${logged}`),
)}`;
}

export function outcomeText({ changes, errors, crashes }: PlanOutcome): string {
  if (crashes.length > 0) return "crashed";
  if (errors.length > 0) return `failed with ${counted(errors.length, "error")}`;
  return changes.length > 0 ? `had ${counted(changes.length, "change")}` : "had no changes";
}

/** Indented as code, since the lines hold text of the log. */
function section(title: string, lines: readonly string[]): string {
  return lines.length === 0
    ? ""
    : `\n## ${title}\n\n${lines.map((line) => `    ${line.replace(/\s+/g, " ")}\n`).join("")}`;
}
