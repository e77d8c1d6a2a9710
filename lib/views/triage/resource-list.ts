import type { Action } from "../../parse/plan/plan";
import type { Severity } from "../../rules/rule";
import type { Catalog } from "../report/catalog";
import { gravest } from "../report/finding-list";
import { clip } from "../text/text";
import type { DiffKind } from "./diff/diff-kind";
import type { ChangeEntry, Resource } from "./resources";

const ADDRESS_CHARS = 500;

export interface ResourceRow {
  index: number;
  address: string;
  /** That of its first change. */
  action: Action | "drift" | undefined;
  /** Of a change that is seen in the log and in no plan. */
  outcome: ChangeEntry["outcome"];
  diffKind: DiffKind | undefined;
  /** How many of its attributes were saved otherwise than planned. */
  rewritten: number;
  severity: Severity | undefined;
  calls: number;
}

export interface ResourceFilter {
  text: string;
  show: "all" | "findings" | "false" | "real" | "rewritten" | "unchanged";
}

export interface ResourceList {
  /** How many pass the filter, of how many. */
  count: number;
  total: number;
  /** What the log shows being applied without a plan, such as "24 creates". */
  applied: string;
  /** The row of the resource that was asked about, if it passes. */
  row: number | undefined;
}

export function resourceRow(
  catalog: Catalog,
  resource: Resource,
  index: number,
  run: number | undefined,
  diffKind?: DiffKind,
): ResourceRow {
  const [entry] = resource.entries;
  return {
    index,
    address: clip(resource.address, ADDRESS_CHARS),
    action: entry?.drift ? "drift" : entry?.action,
    outcome: entry?.drift ? undefined : entry?.outcome,
    diffKind,
    rewritten: resource.rewritten.size,
    severity: gravest([...resource.findings.map((it) => catalog.report.findings[it]), ...resource.diagnostics]),
    calls: catalog.callsFor(resource.address, run).length,
  };
}

export function passes(resource: Resource, diffKind: DiffKind | undefined, { text, show }: ResourceFilter): boolean {
  if (!resource.address.toLowerCase().includes(text.toLowerCase())) return false;
  const changed = resource.entries.some((entry) => !entry.drift);
  switch (show) {
    case "all":
      return true;
    case "findings":
      return resource.findings.length > 0;
    case "false":
      return diffKind === "false" || diffKind === "mixed";
    case "real":
      return changed && diffKind !== "false";
    case "rewritten":
      return resource.rewritten.size > 0;
    case "unchanged":
      return !changed;
  }
}
