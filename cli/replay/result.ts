import { outcomeText } from "../../lib/repro/build/readme";
import type { PlanOutcome } from "../../lib/repro/changes";
import type { Comparison } from "../../lib/repro/replay/compare";
import type { Miss } from "../../lib/repro/replay/recording";
import { counted, formatCount } from "../../lib/text/format";
import type { Screen } from "../terminal/screen";
import type { Plugin } from "./plugins";

export interface Result extends Comparison {
  /** What Terraform printed. */
  text: string;
  expected: PlanOutcome;
  actual: PlanOutcome;
  plugins: Plugin[];
  answered: number;
  misses: Miss[];
}

export function resultJson({ reproduced, absent, extra, actual, plugins, answered, misses }: Result): object {
  return {
    format: 1,
    reproduced,
    changes: actual.changes.length,
    requests: { answered, missed: missedOf(misses) },
    errors: actual.errors,
    crashes: actual.crashes,
    absent,
    extra,
    misses,
    providers: plugins.map(({ provider, version }) => ({
      source: provider.source,
      reported: provider.version ?? null,
      used: version ?? null,
    })),
  };
}

export function* resultText(result: Result, screen: Screen): Generator<string> {
  const { text, reproduced, absent, extra, expected, actual, plugins, answered, misses } = result;
  for (const line of text.split("\n")) yield screen.line(0, line);
  if (misses.length > 0) yield screen.heading("Requests without a recorded answer");
  for (const miss of misses) yield missText(miss, screen);
  for (const [title, items] of [
    ["Only in the reporter's plan", absent],
    ["Only in this plan", extra],
  ] as const) {
    if (items.length > 0) yield screen.heading(title);
    for (const item of items) yield screen.paragraph(2, item);
  }

  const verdict = reproduced ? (["green", "Reproduced. "] as const) : (["yellow", "Not reproduced. "] as const);
  yield `\n${screen.paragraph(0, `The reporter's plan ${outcomeText(expected)}, and this one ${outcomeText(actual)}.`, verdict)}`;
  yield screen.line(0, `${counted(answered, "request")} answered, ${formatCount(missedOf(misses))} missed`);
  for (const { provider, program, version } of plugins) {
    const reported = provider.version && provider.version !== version ? ` (the reporter had ${provider.version})` : "";
    yield screen.line(0, `${provider.source} ${version ?? program ?? "attached"}${reported}`);
  }
  if (!reproduced && misses.length > 0)
    yield screen.paragraph(0, "A request was missed, so this is no proof of a fix.");
}

export function missText({ request, nearest, reason, count }: Miss, screen: Screen): string {
  return (
    screen.line(2, ["red", request], count > 1 ? ` (${formatCount(count)} times)` : "") +
    (nearest === null ? "" : screen.line(4, ["dim", "nearest: "], nearest)) +
    screen.paragraph(4, reason)
  );
}

function missedOf(misses: readonly Miss[]): number {
  return misses.reduce((sum, { count }) => sum + count, 0);
}
