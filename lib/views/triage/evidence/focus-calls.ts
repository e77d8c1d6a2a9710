import { groupBy } from "../../../base/group";
import type { Phase } from "../../../model/run/picture";
import { STOP_LABELS, type Trail } from "../../../model/trails/trails";
import type { Side } from "../../../parse/http/dialect";
import type { Place } from "../../../source/source";
import { type CallRow, callRow } from "../../report/call-row";
import type { Catalog, Citation } from "../../report/catalog";
import type { FieldMark } from "../../requests/bodies/body-view";

const MOST_CALLS = 40;
const MOST_CITED = 12;
const MOST_OPEN = 5;

export interface FocusCall extends CallRow {
  phase: Phase["name"] | undefined;
  marks: Record<Side, FieldMark[]>;
  /** What findings say of a whole message, rather than of one field. */
  notes: Record<Side, string[]>;
  /** The one to look at first. */
  leads: boolean;
  startsOpen: boolean;
}

export interface FocusCalls {
  calls: FocusCall[];
  /** How many are tied to the resource, shown or not. */
  own: number;
  more: number;
}

export interface CallFocus {
  address: string | undefined;
  run: number | undefined;
  /** The findings of the chosen story, the chosen one first. */
  findings: readonly number[];
  trail: Trail | undefined;
  /** The user chose the attribute, so its calls matter more than the story's. */
  trailFirst: boolean;
  /** Of more calls than can be shown, those nearest to this are kept. */
  near: Place | undefined;
}

/** A resource's calls in order, with any others that its story cites or its trail passes through. */
export function focusCalls(catalog: Catalog, focus: CallFocus): FocusCalls {
  const own = focus.address === undefined ? [] : catalog.callsFor(focus.address, focus.run);
  const citations = focus.findings
    .flatMap((finding) => citationsAbout(catalog, finding, focus.address))
    .filter(({ exchange }) => focus.run === undefined || catalog.report.exchanges[exchange].run === focus.run);
  const stops = (focus.trail?.stops ?? []).flatMap((stop) => {
    const [message] = stop.exchange === undefined ? [] : catalog.messagesAt(stop.place);
    return message ? [{ ...stop, exchange: message.exchange }] : [];
  });
  // A field that the provider sent is nearer to its bug than any answer to it.
  const sent = citations.filter((it) => it.finding === focus.findings[0] && it.side === "request" && it.evidence.field);
  const pointers = focus.trailFirst ? [...stops, ...citations] : [...sent, ...citations, ...stops];
  const pointedAt = [...new Set(pointers.map(({ exchange }) => exchange))].slice(0, MOST_CITED);
  const shown = [...new Set([...pointedAt, ...nearest(catalog, own, focus.near)])].slice(0, MOST_CALLS);
  const open =
    pointedAt.length > 0 ? withoutRepeats(catalog, pointedAt).slice(0, MOST_OPEN) : shown.length <= 2 ? shown : [];

  const calls = shown
    .toSorted((a, b) => a - b)
    .map((index): FocusCall => {
      const call: FocusCall = {
        ...callRow(catalog, index),
        phase: phaseOf(catalog, index),
        marks: { request: [], response: [] },
        notes: { request: [], response: [] },
        leads: index === pointedAt[0],
        startsOpen: open.includes(index),
      };
      for (const { side, finding, evidence } of citations.filter(({ exchange }) => exchange === index)) {
        const { field, label } = evidence;
        if (field && field.length > 0) call.marks[side].push({ field, label, kind: "evidence" });
        else if (finding === focus.findings[0] || call.notes[side].length === 0) call.notes[side].push(label);
      }
      for (const { kind, field } of stops.filter(({ exchange }) => exchange === index)) {
        const label = `${focus.trail?.attribute}: ${STOP_LABELS[kind]}`;
        if (field) call.marks[kind === "sent" ? "request" : "response"].push({ field, label, kind: "trail" });
      }
      return call;
    });
  return { calls, own: own.length, more: own.length - own.filter((index) => shown.includes(index)).length };
}

/** A finding about seventy resources cites the calls of each. Those of the other sixty-nine would only confuse. */
function citationsAbout(catalog: Catalog, finding: number, address: string | undefined): Citation[] {
  const { findings, exchanges } = catalog.report;
  const others = new Set(findings[finding].resources.filter((it) => it !== address));
  const citations = catalog.citationsBy(finding);
  if (address === undefined || findings[finding].count === 1) return citations;
  return citations.filter(({ exchange }) => !others.has(exchanges[exchange].resource?.address ?? ""));
}

/** Of a call's attempts that fared alike, the first speaks for all. */
function withoutRepeats({ report: { exchanges } }: Catalog, calls: readonly number[]): number[] {
  const alike = groupBy(calls, (index) => {
    const { series, status } = exchanges[index];
    return series?.kind === "retry" ? `${series.first} ${status}` : index;
  });
  return Array.from(alike.values(), ([first]) => first);
}

function nearest({ report }: Catalog, calls: readonly number[], near: Place | undefined): readonly number[] {
  if (!near || calls.length <= MOST_CALLS) return calls.slice(0, MOST_CALLS);
  const after = calls.findIndex((index) => {
    const { input, lines } = report.exchanges[index].request.place;
    return input === near.input && lines[0] >= near.lines[0];
  });
  const start = Math.min(Math.max(after - MOST_CALLS / 4, 0), calls.length - MOST_CALLS);
  return calls.slice(start, start + MOST_CALLS);
}

function phaseOf({ report }: Catalog, index: number): Phase["name"] | undefined {
  const { run, request } = report.exchanges[index];
  return report.runs[run]?.phases.findLast(({ line }) => line <= request.place.lines[0])?.name;
}
