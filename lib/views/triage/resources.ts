import { groupBy } from "../../base/group";
import type { ChangeRow, Report } from "../../engine/report";
import type { Diagnostic, Step } from "../../model/run/picture";
import { addressParts } from "../../parse/plan/address";
import { overlaps } from "../../share/places";
import { isAboutRun } from "../../share/runs";
import { counted } from "../../text/format";

/** One change to a resource: in a plan, or seen in a log that has none. */
export interface ChangeEntry extends ChangeRow {
  run: number;
  /** Into the report's plans. Undefined if it is rebuilt from the log. */
  plan: number | undefined;
  /** Changed outside Terraform, not planned. */
  drift: boolean;
  /** Of one that the log shows being applied. */
  outcome: Step["outcome"] | undefined;
}

export interface Resource {
  /** "" stands for the scraps of a diff that have no header. */
  address: string;
  entries: ChangeEntry[];
  /** Into the report's findings, so the gravest story first. */
  findings: number[];
  diagnostics: Diagnostic[];
  /** The attributes that Terraform says were saved otherwise than planned. */
  rewritten: Set<string>;
}

/**
 * Every resource that the inputs name, or that one run does: those with findings by rank, then those with errors,
 * rewritten values, changes, calls, or only a name.
 */
export function resourcesOf(report: Report, run?: number): Resource[] {
  const resources = new Map<string, Resource>();
  function at(address: string): Resource {
    const resource = resources.get(address) ?? {
      address,
      entries: [],
      findings: [],
      diagnostics: [],
      rewritten: new Set(),
    };
    resources.set(address, resource);
    return resource;
  }
  const own = <Item extends { run: number }>(items: Item[]): Item[] =>
    run === undefined ? items : items.filter((item) => item.run === run);

  const runs = run === undefined ? report.runs : [report.runs[run]];
  const named = new Set(runs.flatMap((it) => it.resources));
  const entries = own(entriesOf(report));
  const scraps = entries.filter(({ address }) => address === "");
  for (const [index, finding] of report.findings.entries()) {
    if (run !== undefined && !isAboutRun(finding, runs[0])) continue;
    for (const address of finding.resources)
      if (run === undefined || named.has(address)) at(address).findings.push(index);
    if (scraps.some(({ place }) => finding.evidence.some((it) => overlaps(it, place)))) at("").findings.push(index);
  }
  for (const diagnostic of own(report.diagnostics))
    if (diagnostic.address) at(diagnostic.address).diagnostics.push(diagnostic);
  for (const { address, drift, newValues } of own(report.loggedChanges)) {
    for (const { attribute, values } of drift ? [] : newValues) if (values) at(address).rewritten.add(attribute);
  }
  for (const entry of entries) at(entry.address).entries.push(entry);
  for (const { resource } of own(report.exchanges)) if (resource) at(resource.address);
  for (const address of named) at(address);
  return [...resources.values()];
}

/** What was applied without a plan in the input, such as "24 creates, 1 update". Empty if nothing was. */
export function describeApplied(resources: readonly Resource[]): string {
  const applied = resources.flatMap(({ entries }) => entries.filter(({ plan, drift }) => plan === undefined && !drift));
  return Array.from(
    groupBy(applied, ({ action }) => action),
    ([action, { length }]) => counted(length, action),
  ).join(", ");
}

/** What was planned, what was applied without a plan, and then drift. */
function entriesOf({ plans, loggedChanges }: Report): ChangeEntry[] {
  return [false, true].flatMap((drift): ChangeEntry[] => [
    ...plans.flatMap(({ run, ...row }, plan) =>
      (drift ? row.drift : row.changes).map((change) => ({ ...change, run, plan, drift, outcome: undefined })),
    ),
    ...loggedChanges
      .filter((it) => !it.planned && it.drift === drift)
      .map(({ address, action, place, run, outcome }) => {
        return { address, type: addressParts(address).type, action, place, run, plan: undefined, drift, outcome };
      }),
  ]);
}
