import type { Action } from "../../parse/plan/plan";
import type { Severity } from "../../rules/rule";
import type { Catalog } from "../catalog";
import { gravest } from "../finding-list";
import { clip } from "../text";
import type { DiffVerdict } from "./diff-verdict";
import type { Resource } from "./resources";

const ADDRESS_CHARS = 500;

export interface ResourceRow {
  index: number;
  address: string;
  /** That of the first plan which changes it. */
  action: Action | "drift" | undefined;
  verdict: DiffVerdict | undefined;
  severity: Severity | undefined;
  calls: number;
}

export interface ResourceFilter {
  text: string;
  show: "all" | "findings" | "false" | "real" | "unchanged";
}

export interface ResourceList {
  /** How many pass the filter, of how many. */
  count: number;
  total: number;
  /** The row of the resource that was asked about, if it passes. */
  row: number | undefined;
}

export function resourceRow(catalog: Catalog, resource: Resource, index: number, verdict?: DiffVerdict): ResourceRow {
  const [entry] = resource.entries;
  return {
    index,
    address: clip(resource.address, ADDRESS_CHARS),
    action: entry?.drift ? "drift" : entry?.action,
    verdict,
    severity: gravest([...resource.findings.map((it) => catalog.report.findings[it]), ...resource.diagnostics]),
    calls: catalog.callsFor(resource.address).length,
  };
}

export function passes(resource: Resource, verdict: DiffVerdict | undefined, { text, show }: ResourceFilter): boolean {
  if (!resource.address.toLowerCase().includes(text.toLowerCase())) return false;
  const planned = resource.entries.some((entry) => !entry.drift);
  switch (show) {
    case "all":
      return true;
    case "findings":
      return resource.findings.length > 0;
    case "false":
      return verdict === "false" || verdict === "mixed";
    case "real":
      return planned && verdict !== "false";
    case "unchanged":
      return !planned;
  }
}
