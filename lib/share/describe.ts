// Sentences that the terminal and Markdown have in common.
import type { Confidence, Fault, Finding } from "../rules/rule";
import type { UncheckedRule } from "../rules/unchecked";
import { groupBy } from "../run/lists";
import type { Overview } from "../run/overview";
import type { Place, Source } from "../source/source";
import { counted, formatCount, formatDuration } from "../words";

const FAULTS: Record<Fault, string> = {
  provider: "the provider",
  api: "the API",
  configuration: "the configuration",
  environment: "the environment",
};
const CONFIDENCES: Record<Confidence, string> = { certain: "Certain", likely: "Likely", possible: "Possible" };
const OUTCOMES: Record<Overview["outcome"], string> = {
  succeeded: "succeeded",
  failed: "failed",
  crashed: "crashed",
  unknown: "outcome unknown",
};

/** The tool, each provider, and how the runs went. */
export function describeRuns({ tool, platform, providers, commands, runs, outcome, duration }: Overview): string[] {
  const program = tool ? `${tool.name === "opentofu" ? "OpenTofu" : "Terraform"} ${versionOf(tool)}` : "Unknown tool";
  const course = [OUTCOMES[outcome], ...(duration === undefined ? [] : [formatDuration(duration)])];
  return [
    platform ? `${program} on ${platform}` : program,
    ...providers.map((it) => `Provider ${it.name} ${versionOf(it)}${it.development ? " (development build)" : ""}`),
    `${counted(runs, "run")}${commands.length > 0 ? ` (${commands.join(", ")})` : ""}: ${course.join(", ")}`,
  ];
}

export function describeJudgement({ confidence, fault }: Finding): string {
  return `${CONFIDENCES[confidence]}; probably the fault of ${FAULTS[fault]}.`;
}

/** Names the input only if there are several. Digits are grouped, or the final check could take them for an id. */
export function describePlace(
  { input, lines: [first, last] }: Place,
  sources: readonly Pick<Source, "name">[],
): string {
  const lines = first === last ? `line ${formatCount(first)}` : `lines ${formatCount(first)}-${formatCount(last)}`;
  return sources.length > 1 ? `${sources[input].name}, ${lines}` : lines;
}

/** So that "no findings" is never taken for "checked and fine". */
export function describeUnchecked(unchecked: readonly UncheckedRule[]): string[] {
  return Array.from(
    groupBy(unchecked, ({ reason }) => reason),
    ([reason, rules]) => `${counted(rules.length, "rule")} could not be checked: ${reason}.`,
  );
}

/** The first few, and how many more there are. */
export function firstOf(items: readonly string[], limit: number): string[] {
  return items.length > limit + 1
    ? [...items.slice(0, limit), `and ${formatCount(items.length - limit)} more`]
    : [...items];
}

function versionOf({ version }: { version: string | null }): string {
  return version ?? "(version unknown)";
}
