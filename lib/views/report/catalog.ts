import { append } from "../../base/lists";
import type { Report } from "../../engine/report";
import type { Side } from "../../parse/http/dialect";
import type { Evidence } from "../../rules/rule";
import type { Place } from "../../source/source";

export const SIDES: readonly Side[] = ["request", "response"];

/** How far above a line its message's start is looked for. */
const LONGEST_MESSAGE_LINES = 20_000;

export interface MessageRef {
  /** An index into the report's exchanges. */
  exchange: number;
  side: Side;
}

/** A finding's evidence that is a request or a response. */
export interface Citation extends MessageRef {
  finding: number;
  evidence: Evidence;
}

/** The cross-references of a report that the screens follow. */
export class Catalog {
  private readonly byPlace = new Map<number, number>();
  private readonly byResource = new Map<string, number[]>();
  private readonly bySeries = new Map<number, number[]>();
  private readonly citations = new Map<number, Citation[]>();

  constructor(readonly report: Report) {
    for (const [index, { request, response, resource, series }] of report.exchanges.entries()) {
      if (response) this.byPlace.set(keyOf(response.place), index);
      this.byPlace.set(keyOf(request.place), index);
      if (resource) append(this.byResource, resource.address, index);
      if (series) append(this.bySeries, series.first, index);
    }
    for (const finding of report.findings.keys()) {
      for (const citation of this.citationsBy(finding)) append(this.citations, citation.exchange, citation);
    }
  }

  /** Both sides, if one record holds the request and its response. */
  messagesAt(place: Place): MessageRef[] {
    const exchange = this.byPlace.get(keyOf(place));
    if (exchange === undefined) return [];
    const row = this.report.exchanges[exchange];
    const sides = SIDES.filter((side) => row[side]?.place.lines.every((line, end) => line === place.lines[end]));
    return sides.map((side) => ({ exchange, side }));
  }

  /** The message that holds a line. Of two that overlap, as interleaved ones do, that which starts later. */
  messageOver(input: number, line: number): MessageRef | undefined {
    for (let first = line; first > Math.max(line - LONGEST_MESSAGE_LINES, 0); first--) {
      const exchange = this.byPlace.get(keyOf({ input, lines: [first, line] }));
      if (exchange === undefined) continue;
      const side = SIDES.find((it) => {
        const [from, to] = this.report.exchanges[exchange][it]?.place.lines ?? [0, 0];
        return from === first && to >= line;
      });
      if (side) return { exchange, side };
    }
    return undefined;
  }

  /** In that run, or in all. */
  callsFor(address: string, run?: number): readonly number[] {
    const calls = this.byResource.get(address) ?? [];
    return run === undefined ? calls : calls.filter((index) => this.report.exchanges[index].run === run);
  }

  /** A call's attempts, or the rounds of a poll. */
  seriesFrom(first: number): readonly number[] {
    return this.bySeries.get(first) ?? [];
  }

  citationsOf(exchange: number): readonly Citation[] {
    return this.citations.get(exchange) ?? [];
  }

  citationsBy(finding: number): Citation[] {
    return this.report.findings[finding].evidence.flatMap((evidence) =>
      this.messagesAt(evidence).map((message) => ({ ...message, finding, evidence })),
    );
  }
}

/** A number, since half a million string keys take several times as long. */
function keyOf({ input, lines }: Place): number {
  return input * 2 ** 36 + lines[0];
}
