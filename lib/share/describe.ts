// Sentences that the terminal and Markdown have in common.

import { groupBy } from "../base/group";
import { distinct } from "../base/lists";
import type { Overview } from "../model/run/overview";
import type { Confidence } from "../rules/confidence";
import type { Evidence, Fault, Finding } from "../rules/rule";
import type { UncheckedRule } from "../rules/unchecked";
import type { Place, Source } from "../source/source";
import { counted, formatCount, formatDuration } from "../text/format";

/** With `linesBefore`, the inputs follow one another in one file, and lines are counted through it. */
type Named = readonly (Pick<Source, "name"> & { linesBefore?: number })[];

const FAULTS: Record<Exclude<Fault, "unknown">, string> = {
  provider: "the provider",
  api: "the API",
  configuration: "the configuration",
  environment: "the environment",
};
const CONFIDENCES: Record<Confidence, string> = { certain: "Certain", likely: "Likely", possible: "Possible" };
export const OUTCOMES: Record<Overview["outcome"], string> = {
  succeeded: "succeeded",
  failed: "failed",
  crashed: "crashed",
  cancelled: "cancelled",
  unknown: "outcome unknown",
};

/** The tool, each provider, and how the runs went. */
export function describeRuns(overview: Overview): string[] {
  const { tool, platform, providers, commands, runs, duration } = overview;
  const program = tool ? `${tool.name === "opentofu" ? "OpenTofu" : "Terraform"} ${versionOf(tool)}` : "Unknown tool";
  const course = [
    ...outcomesOf(overview).map(({ text }) => text),
    ...(duration === undefined ? [] : [formatDuration(duration)]),
  ];
  return [
    platform ? `${program} on ${platform}` : program,
    ...providers.map((it) => `Provider ${it.name} ${versionOf(it)}${it.development ? " (development build)" : ""}`),
    `${counted(runs, "run")}${commands.length > 0 ? ` (${commands.join(", ")})` : ""}: ${course.join(", ")}`,
  ];
}

/** Such as "failed", or of runs that went differently "2 failed" and "11 succeeded". The worst comes first. */
export function outcomesOf({ outcomes, outcome, runs }: Overview): { outcome: Overview["outcome"]; text: string }[] {
  const counts = Object.entries(outcomes) as [Overview["outcome"], number][];
  const found = counts.filter(([, count]) => count > 0);
  if (found.length <= 1)
    return [{ outcome, text: `${runs > 1 && outcome !== "unknown" ? "all " : ""}${OUTCOMES[outcome]}` }];
  return found.map(([it, count]) => ({ outcome: it, text: `${formatCount(count)} ${it}` }));
}

export function describeJudgement({ confidence, doubts, fault }: Finding): string {
  const blame =
    fault === "unknown" ? "The log does not show whose fault it is" : `Probably the fault of ${FAULTS[fault]}`;
  return `${CONFIDENCES[confidence]}${doubts.length > 0 ? `, since ${doubts.join(", and ")}` : ""}. ${blame}.`;
}

/** Names the input only if there are several. */
export function describePlace(place: Place, sources: Named): string {
  return describePlaces([place], sources);
}

/** One text for each thing that the evidence shows, with the first `limit` places that show it. */
export function describeEvidence(evidence: readonly Evidence[], sources: Named, limit: number): string[] {
  return Array.from(
    groupBy(evidence, ({ label }) => label),
    ([label, places]) => {
      const shown = places.length > limit + 1 ? places.slice(0, limit) : places;
      const more = shown.length < places.length ? `; and ${formatCount(places.length - limit)} more` : "";
      return `${label} (${describePlaces(shown, sources)}${more})`;
    },
  );
}

/** Digits are grouped, or the final check could take them for an id. */
function describePlaces(places: readonly Place[], sources: Named): string {
  const byInput = Array.from(
    groupBy(places, ({ input }) => input),
    ([input, own]) => {
      const { name, linesBefore } = sources[input];
      const numbered = (line: number): string => formatCount(line + (linesBefore ?? 0));
      const ranges = distinct(own.map(({ lines }) => distinct(lines).map(numbered).join("-"))).join("; ");
      return `${sources.length > 1 && linesBefore === undefined ? `${name}, ` : ""}${/[-;]/.test(ranges) ? "lines" : "line"} ${ranges}`;
    },
  );
  return byInput.join("; ");
}

/** The first finding of the story that this one is a later part of. */
export function rootOf(findings: readonly Finding[], index: number): number | undefined {
  const root = findings.findIndex(({ story }) => story === findings[index].story);
  return root < index ? root : undefined;
}

/** Its resources, unless the first finding of its story has just listed them. */
export function newResources(findings: readonly Finding[], index: number): readonly string[] {
  const { resources } = findings[index];
  const root = rootOf(findings, index);
  return root !== undefined && findings[root].resources.join() === resources.join() ? [] : resources;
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
