import type { ChangeRow, Report } from "../../engine/report";
import type { Diagnostic } from "../../model/run/picture";
import { overlaps } from "../../share/places";

/** One appearance of a resource in a plan. */
export interface PlanEntry extends ChangeRow {
  /** Into the report's plans. */
  plan: number;
  /** Changed outside Terraform, not planned. */
  drift: boolean;
}

export interface Resource {
  /** "" stands for the scraps of a diff that have no header. */
  address: string;
  entries: PlanEntry[];
  /** Into the report's findings, so the gravest story first. */
  findings: number[];
  diagnostics: Diagnostic[];
}

/** Every resource that the inputs name: those with findings by rank, then those with errors, changes, or only calls. */
export function resourcesOf({ findings, diagnostics, plans, exchanges }: Report): Resource[] {
  const resources = new Map<string, Resource>();
  function at(address: string): Resource {
    const resource = resources.get(address) ?? { address, entries: [], findings: [], diagnostics: [] };
    resources.set(address, resource);
    return resource;
  }

  const scraps = plans.flatMap((plan) => plan.changes.filter(({ address }) => address === ""));
  for (const [index, finding] of findings.entries()) {
    for (const address of finding.resources) at(address).findings.push(index);
    if (scraps.some(({ place }) => finding.evidence.some((it) => overlaps(it, place)))) at("").findings.push(index);
  }
  for (const diagnostic of diagnostics) if (diagnostic.address) at(diagnostic.address).diagnostics.push(diagnostic);
  for (const drift of [false, true]) {
    for (const [plan, row] of plans.entries()) {
      for (const change of drift ? row.drift : row.changes) at(change.address).entries.push({ ...change, plan, drift });
    }
  }
  for (const { resource } of exchanges) if (resource) at(resource.address);
  return [...resources.values()];
}
