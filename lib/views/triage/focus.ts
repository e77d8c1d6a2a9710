import { overlaps } from "../../share/places";
import type { RunCause } from "../../share/runs";
import type { Catalog } from "../report/catalog";
import type { Resource } from "./resources";

/** What the user chose in Triage, as indices. Any may be absent, or be left over from another log. */
export interface Choice {
  /** Without one, all runs. Resources are numbered within it. */
  run?: number;
  finding?: number;
  resource?: number;
  /** Which of the resource's changes, and which row of its diff. */
  entry?: number;
  row?: number;
}

export interface Chosen {
  finding: number | undefined;
  resource: number | undefined;
  entry: number;
}

/** What the chosen run, or all of them, has to choose from. */
export interface Choices {
  /** Into the report's findings. */
  findings: readonly number[];
  resources: readonly Resource[];
  cause: RunCause | undefined;
}

/**
 * Fills in what the user left open: a finding brings its resource, and a resource its finding. With nothing chosen, an
 * error that no finding explains comes before the first finding.
 */
export function resolveChoice(catalog: Catalog, { findings: own, resources, cause }: Choices, choice: Choice): Chosen {
  const { findings, exchanges } = catalog.report;
  let finding = own.find((index) => index === choice.finding);
  let resource = below(choice.resource, resources.length);
  if (resource !== undefined) finding ??= resources[resource].findings[0];
  else if (finding === undefined && cause) {
    resource = below(
      resources.findIndex(({ address }) => address === cause.address),
      resources.length,
    );
  } else {
    finding ??= own.find((index) => findings[index].evidence.length > 0);
    resource = finding === undefined ? below(0, resources.length) : resourceOf(catalog, resources, finding);
  }

  const entries = resource === undefined ? [] : resources[resource].entries;
  const evidence = finding === undefined ? [] : findings[finding].evidence;
  const cited = evidence.map((item) => entries.findIndex(({ place }) => overlaps(item, place))).find((at) => at >= 0);
  // A change that is rebuilt from the log has no lines of its own to cite, so its run tells.
  const runs =
    finding === undefined ? [cause?.run] : catalog.citationsBy(finding).map((it) => exchanges[it.exchange].run);
  const logged = entries.findIndex(({ plan, run }) => plan === undefined && runs.includes(run));
  return { finding, resource, entry: below(choice.entry, entries.length) ?? cited ?? Math.max(logged, 0) };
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
  return index !== undefined && index >= 0 && index < length ? index : undefined;
}
