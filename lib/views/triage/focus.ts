import { overlaps } from "../../share/places";
import type { Catalog } from "../catalog";
import type { Resource } from "./resources";

/** What the user chose in Triage, as indices. Any may be absent, or be left over from another log. */
export interface Choice {
  finding?: number;
  resource?: number;
  /** Which of the resource's plan entries, and which row of its diff. */
  entry?: number;
  row?: number;
}

export interface Chosen {
  finding: number | undefined;
  resource: number | undefined;
  entry: number;
}

/** Fills in what the user left open: a finding brings its resource, a resource its finding, and nothing the first. */
export function resolveChoice(catalog: Catalog, resources: readonly Resource[], choice: Choice): Chosen {
  const { findings } = catalog.report;
  let finding = below(choice.finding, findings.length);
  let resource = below(choice.resource, resources.length);
  if (resource === undefined) {
    finding ??= below(0, findings.length);
    resource = finding === undefined ? below(0, resources.length) : resourceOf(catalog, resources, finding);
  } else finding ??= resources[resource].findings[0];

  const entries = resource === undefined ? [] : resources[resource].entries;
  const evidence = finding === undefined ? [] : findings[finding].evidence;
  const cited = evidence.map((item) => entries.findIndex(({ place }) => overlaps(item, place))).find((at) => at >= 0);
  return { finding, resource, entry: below(choice.entry, entries.length) ?? cited ?? 0 };
}

/** The one that its message is about, or else the one that the first call it cites was made for. */
function resourceOf(catalog: Catalog, resources: readonly Resource[], finding: number): number | undefined {
  const { findings, exchanges } = catalog.report;
  const [citation] = catalog.citationsBy(finding);
  const candidates = [
    resources.findIndex(({ address }) => address === findings[finding].resources[0]),
    resources.findIndex((resource) => resource.findings.includes(finding)),
    resources.findIndex(({ address }) => citation && address === exchanges[citation.exchange].resource?.address),
  ];
  return candidates.find((index) => index >= 0);
}

function below(index: number | undefined, length: number): number | undefined {
  return index !== undefined && index < length ? index : undefined;
}
