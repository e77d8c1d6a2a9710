import { distinct } from "../base/lists";
import { durationOf, total, worst } from "../model/run/overview";
import type { Run } from "../model/run/picture";
import type { Place } from "../source/source";
import {
  type Both,
  both,
  type OutcomeDifference,
  type Side,
  type SideSummary,
  type VersionDifference,
} from "./comparison";
import { firstPlaces } from "./details";
import { hasPlan } from "./plan-differences";

export function summaryOf(side: Side): SideSummary {
  const { runs } = side;
  const addresses = runs.flatMap(({ plans }) => plans.flatMap(({ changes }) => changes.map((it) => it.address)));
  return {
    commands: distinct(runs.map(({ command }) => command)),
    outcome: worst(runs),
    duration: total(runs.map(durationOf)),
    calls: total(runs.map(({ exchanges }) => exchanges.length)) ?? 0,
    changes: hasPlan(side) ? new Set(addresses).size : undefined,
  };
}

export function outcomeDifferences(sides: Both<Side>): OutcomeDifference[] {
  const outcomes = both((side) => worst(sides[side].runs));
  if (outcomes.good === outcomes.bad || outcomes.good === "unknown" || outcomes.bad === "unknown") return [];
  const places = both((side) => {
    const run = sides[side].runs.findLast(({ outcome }) => outcome === outcomes[side]);
    return firstPlaces([run?.crashes[0]?.places[0] ?? run?.error?.places[0] ?? run?.landmarks.at(-1)]);
  });
  return [{ kind: "outcome", change: "changed", ...outcomes, resources: [], details: [], places }];
}

/** A version that one side does not state is no difference. A provider that it does not use is one. */
export function versionDifferences(sides: Both<Side>): VersionDifference[] {
  const versions = both((side) => versionsOf(sides[side]));
  return distinct([...versions.bad.keys(), ...versions.good.keys()]).flatMap((name): VersionDifference[] => {
    const { good, bad } = both((side) => versions[side].get(name));
    const lacking = good === undefined ? sides.good : bad === undefined ? sides.bad : undefined;
    if (good === bad || good === null || bad === null || (lacking && !listsAll(lacking))) return [];
    const change = good === undefined ? "added" : bad === undefined ? "removed" : "changed";
    const places = both((side) => firstPlaces([placeOfVersion(name, sides[side])]));
    return [{ kind: "version", change, name, good, bad, resources: [], details: [], places }];
  });
}

function versionsOf({ tool, providers }: Side): Map<string, string | null> {
  const known = (name: string): string[] =>
    distinct(providers.map((it) => (it.name === name ? (it.version ?? undefined) : undefined)));
  const versions = new Map(providers.map(({ name }) => [name, known(name).sort().join(", ") || null]));
  return tool ? new Map([[tool.name, tool.version], ...versions]) : versions;
}

/** Only a whole log shows every provider that was used. */
function listsAll({ runs, debug }: Side): boolean {
  return debug && runs.some(({ log, sliced }) => log.hasStart && log.hasEnd && !sliced);
}

function placeOfVersion(name: string, { runs, tool }: Side): Place | undefined {
  const startOf = (run: Run): number | undefined => run.providerStarts.find((it) => it.provider === name)?.begun.line;
  const run = runs.find(startOf);
  const line = run && startOf(run);
  if (run && line) return { input: run.place.input, lines: [line, line] };
  return name === tool?.name || !runs.some(({ log }) => log.hasStart) ? runs[0]?.landmarks[0] : undefined;
}
