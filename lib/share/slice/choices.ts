import type { Report } from "../../engine/report";
import type { Severity } from "../../rules/rule";
import { startOf } from "../places";

export interface Choice {
  label: string;
  /** Any of these identifies it. They are places, since a change of profile rewrites names but moves no line. */
  anchors: string[];
}

/** What a slice can be about. */
export interface SliceChoices {
  /** In the order of `Report.findings`. */
  findings: (Choice & { severity: Severity })[];
  resources: Choice[];
  providers: Choice[];
}

export function hasChoices({ findings, resources, providers }: SliceChoices): boolean {
  return findings.length + resources.length + providers.length > 0;
}

export function sliceChoices({ findings, plans, exchanges, overview }: Report): SliceChoices {
  const uses = new Map<string, number>();
  // Several things can start on one line, as all changes of a plan's JSON do.
  const anchor = (text: string): string => {
    uses.set(text, (uses.get(text) ?? 0) + 1);
    return `${text} ${uses.get(text)}`;
  };
  const resources = new Map<string, Map<string, string>>();
  const note = (address: string, kind: string, where: string): void => {
    const anchors = resources.get(address) ?? new Map<string, string>();
    resources.set(address, anchors);
    if (!anchors.has(kind)) anchors.set(kind, anchor(`${kind} ${where}`));
  };

  const chosenFindings = findings.map(({ rule, severity, message, evidence: [first] }) => ({
    label: message,
    severity,
    anchors: [anchor(`${rule} ${first ? startOf(first) : ""}`)],
  }));
  for (const { address, place } of plans.flatMap(({ changes }) => changes)) note(address, "change", startOf(place));
  for (const [index, finding] of findings.entries()) {
    for (const address of finding.resources) {
      if (!resources.has(address)) note(address, "finding", chosenFindings[index].anchors[0]);
    }
  }
  for (const { resource, request } of exchanges) if (resource) note(resource.address, "call", startOf(request.place));
  return {
    findings: chosenFindings,
    resources: Array.from(resources, ([label, anchors]) => ({ label, anchors: [...anchors.values()] })),
    providers: [...new Set(overview.providers.map(({ name }) => name))].map((label) => ({ label, anchors: [label] })),
  };
}
