import { overlaps } from "../../share/places";
import type { Place } from "../../source/source";
import { type CallRow, callRow } from "../report/call-row";
import type { Catalog, MessageRef } from "../report/catalog";
import { type FindingItem, findingItem } from "../report/finding-list";

const MOST_FINDINGS = 3;

/** What the analysis made of one line of the log. */
export interface LineOwners {
  message: (MessageRef & { call: CallRow }) | undefined;
  /** Those that cite it. */
  findings: FindingItem[];
}

export function lineOwners(catalog: Catalog, input: number, line: number): LineOwners {
  const { findings } = catalog.report;
  const place: Place = { input, lines: [line, line] };
  const over = catalog.messageOver(input, line);
  const message = over && { ...over, call: callRow(catalog, over.exchange) };
  const citing = [...findings.keys()].filter((index) => findings[index].evidence.some((it) => overlaps(it, place)));
  return { message, findings: citing.slice(0, MOST_FINDINGS).map((index) => findingItem(findings, index)) };
}
