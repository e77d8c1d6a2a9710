import { distinct } from "../../base/lists";
import type { Plan } from "../../parse/plan/plan";
import { addUpGaps, bodyGapsOf } from "../checklist/body-gaps";
import { checklistOf } from "../checklist/checklist";
import type { ChecklistItem } from "../checklist/item";
import { type Notice, noticesOf } from "../checklist/notices";
import type { Facts } from "./facts";
import type { Picture, ProviderVersion, Run } from "./picture";

/** What a maintainer wants to know before reading on. Plain data. */
export interface Overview extends Facts {
  slice: boolean;
  /** From 0 to 1. */
  shareNotUnderstood: number;
  checklist: ChecklistItem[];
  notices: Notice[];
}

const WORST_FIRST: readonly Run["outcome"][] = ["crashed", "failed", "cancelled", "succeeded", "unknown"];
/** Nothing but a word, since it goes into a shell command. */
const GO_TEST = /^Test\w*/;

export function overviewOf(picture: Picture): Overview {
  const { tool, providers, platform, runs, coverage, exchanges } = picture;
  const logs = runs.filter((run) => run.log.present);
  return withConclusions({
    tool,
    providers,
    platform,
    commands: distinct(runs.map((run) => run.command)),
    goTest: goTestOf(runs),
    runs: runs.length,
    outcome: worst(runs),
    outcomes: countOutcomes((outcome) => runs.filter((run) => run.outcome === outcome).length),
    duration: total(runs.map(durationOf)),
    lines: total(coverage.map((it) => it.lines)) ?? 0,
    linesNotUnderstood: total(coverage.map((it) => it.notUnderstood)) ?? 0,
    unreadDebugLines: total(coverage.map((it) => it.unreadDebugLines)) ?? 0,
    links: coverage.flatMap((it) => it.links),
    sliceFormat: coverage.find((it) => it.sliceFormat !== undefined)?.sliceFormat,
    providersWithTraffic: distinct(exchanges.map((it) => it.provider)),
    bodyGaps: bodyGapsOf(exchanges),
    packs: [],
    has: {
      log: coverage.some((it) => it.logRecords > 0),
      debug: coverage.some((it) => it.debugRecords > 0),
      trace: coverage.some((it) => it.traceRecords > 0),
      cutStart: logs.some((run) => !run.log.hasStart),
      cutEnd: logs.some((run) => !run.log.hasEnd && run.phases.some((phase) => phase.name !== "init")),
      traffic: exchanges.length > 0,
      plan: picture.plans.length > 0,
      planValues: picture.plans.some(showsValues),
      apply: runs.some((run) => run.phases.some((phase) => phase.name === "apply")),
      error: picture.crashes.length > 0 || picture.diagnostics.some((it) => it.severity === "error"),
      config: picture.config.some((it) => !it.isPrivate),
      privateConfig: picture.config.some((it) => it.isPrivate),
    },
  });
}

/** The overview of a log that was analysed in parts. There must be at least one. */
export function mergeOverviews(parts: readonly Overview[]): Overview {
  const has = { ...parts[0].has };
  for (const key of Object.keys(has) as (keyof Facts["has"])[]) has[key] = parts.some((part) => part.has[key]);
  return withConclusions({
    tool: (parts.find((part) => part.tool?.version) ?? parts.find((part) => part.tool))?.tool,
    providers: mergeProviders(parts.flatMap((part) => part.providers)),
    platform: parts.find((part) => part.platform)?.platform,
    commands: distinct(parts.flatMap((part) => part.commands)),
    goTest: (parts.find((part) => part.goTest && part.outcome === "failed") ?? parts.find((part) => part.goTest))
      ?.goTest,
    runs: total(parts.map((part) => part.runs)) ?? 0,
    outcome: worst(parts),
    outcomes: countOutcomes((outcome) => total(parts.map((part) => part.outcomes[outcome])) ?? 0),
    duration: total(parts.map((part) => part.duration)),
    lines: total(parts.map((part) => part.lines)) ?? 0,
    linesNotUnderstood: total(parts.map((part) => part.linesNotUnderstood)) ?? 0,
    unreadDebugLines: total(parts.map((part) => part.unreadDebugLines)) ?? 0,
    links: [...new Map(parts.flatMap((part) => part.links).map((link) => [link.url, link])).values()],
    sliceFormat: parts.find((part) => part.slice)?.sliceFormat,
    providersWithTraffic: distinct(parts.flatMap((part) => part.providersWithTraffic)),
    bodyGaps: addUpGaps(parts.flatMap((part) => part.bodyGaps)),
    packs: parts[0].packs,
    has,
  });
}

export function durationOf({ startTime, endTime }: Run): number | undefined {
  return startTime === undefined || endTime === undefined ? undefined : Math.max(endTime - startTime, 0);
}

export function withConclusions(facts: Facts): Overview {
  return {
    ...facts,
    // A run that breaks off has not succeeded, however well the others went.
    outcome: facts.outcome === "succeeded" && facts.has.cutEnd ? "unknown" : facts.outcome,
    slice: facts.sliceFormat !== undefined,
    shareNotUnderstood: facts.linesNotUnderstood / Math.max(facts.lines, 1),
    checklist: checklistOf(facts),
    notices: noticesOf(facts),
  };
}

function mergeProviders(providers: ProviderVersion[]): ProviderVersion[] {
  const versioned = new Set(providers.filter((it) => it.version !== null).map((it) => it.name));
  const kept = providers.filter((it) => it.version !== null || !versioned.has(it.name));
  return [...new Map(kept.map((it) => [`${it.name} ${it.version}`, it])).values()];
}

function showsValues({ changes }: Plan): boolean {
  return changes.length === 0 || changes.some(({ detail }) => detail !== "none");
}

function goTestOf(runs: readonly Run[]): string | undefined {
  const tests = runs.flatMap((run) => run.tests).filter(({ name }) => GO_TEST.test(name));
  const test = tests.find(({ result }) => result === "failed") ?? tests.at(0);
  return test && GO_TEST.exec(test.name)?.[0];
}

export function worst(items: readonly Pick<Run, "outcome">[]): Run["outcome"] {
  return WORST_FIRST.find((outcome) => items.some((item) => item.outcome === outcome)) ?? "unknown";
}

function countOutcomes(count: (outcome: Run["outcome"]) => number): Facts["outcomes"] {
  return Object.fromEntries(WORST_FIRST.map((outcome) => [outcome, count(outcome)])) as Facts["outcomes"];
}

export function total(numbers: (number | undefined)[]): number | undefined {
  const known = numbers.filter((it) => it !== undefined);
  return known.length > 0 ? known.reduce((sum, it) => sum + it, 0) : undefined;
}
