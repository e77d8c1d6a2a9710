import { distinct } from "../../base/lists";
import type { Report } from "../../engine/report";
import type { LineRange, Place } from "../../source/source";
import { type Facet, facetOf } from "../lists/facets";
import { addressMatcher, escapeLiteral } from "../text/pattern";
import type { FilterScope, LogFilter } from "./log-filter";

export type LogFacets = Record<"provider" | "resource" | "phase", Facet>;

export function logFacets(report: Report): LogFacets {
  const phases = new Set(report.runs.flatMap((run) => run.phases.map(({ name }) => name)));
  return {
    provider: facetOf(
      report.overview.providers.map(({ name }) => name),
      { counted: false },
    ),
    resource: facetOf(addressesOf(report), { counted: false }),
    phase: { values: Array.from(phases, (value) => ({ value })), more: 0 },
  };
}

export function filterScope(report: Report, input: number, { phase, resource }: LogFilter): FilterScope {
  return {
    phase: phase === "" ? undefined : phaseRanges(report, input, phase),
    resource: resource === "" ? undefined : resourceScope(report, input, resource),
  };
}

function phaseRanges({ runs }: Report, input: number, name: string): LineRange[] {
  return runs
    .filter(({ place }) => place.input === input)
    .flatMap(({ place, phases }) =>
      phases.flatMap((phase, index): LineRange[] => {
        const last = index + 1 < phases.length ? phases[index + 1].line - 1 : place.lines[1];
        return phase.name === name ? [[phase.line, last]] : [];
      }),
    );
}

/** A resource's calls and plan entries, and any line that names it. */
function resourceScope(report: Report, input: number, text: string): FilterScope["resource"] {
  const places = [...resourcePlaces(report)];
  const known = addressesOf(report).includes(text);
  const matches = addressMatcher(text, known);
  const ranges = places.filter(([address, place]) => place.input === input && matches(address));
  // Core's log puts a backslash before the quotes of an instance key.
  const literal = escapeLiteral(text).replaceAll('"', '\\\\?"');
  const mention = known ? new RegExp(`(?<![\\w.-])${literal}(?![\\w[-])`) : new RegExp(literal, "i");
  return { ranges: ranges.map(([, place]) => place.lines), mention };
}

function addressesOf(report: Report): string[] {
  return distinct([
    ...Array.from(resourcePlaces(report), ([address]) => address),
    ...report.runs.flatMap((run) => run.resources),
  ]);
}

function* resourcePlaces({ exchanges, plans }: Report): Generator<[address: string, place: Place]> {
  for (const { resource, request, response } of exchanges) {
    if (resource) yield [resource.address, request.place];
    if (resource && response) yield [resource.address, response.place];
  }
  for (const plan of plans) for (const { address, place } of [...plan.drift, ...plan.changes]) yield [address, place];
}
