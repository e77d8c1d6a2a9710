import { mergeOverviews } from "../model/run/overview";
import { mergeFindings } from "../rules/diagnose";
import type { ExchangeRow, MessageRow, Report } from "./report";

const MOST_SHARED = 50_000;

/** Joins the reports of parts as they come, and numbers their rows on. */
export class JoinedReport {
  private readonly parts: Report[] = [];
  private readonly texts = new Map<string, string>();
  private runs = 0;
  private exchanges = 0;

  add(part: Report): void {
    for (const run of part.runs) {
      run.index += this.runs;
      run.resources = run.resources.map((address) => this.shared(address));
    }
    for (const row of [...part.plans, ...part.loggedChanges]) row.run += this.runs;
    for (const diagnostic of part.diagnostics) diagnostic.run += this.runs;
    this.parts.push({ ...part, exchanges: part.exchanges.map((row) => this.adopt(row)) });
    this.runs += part.runs.length;
    this.exchanges += part.exchanges.length;
  }

  finish(): Report {
    const { parts } = this;
    return {
      overview: mergeOverviews(parts.map((part) => part.overview)),
      runs: parts.flatMap((part) => part.runs),
      exchanges: parts.flatMap((part) => part.exchanges),
      plans: parts.flatMap((part) => part.plans),
      loggedChanges: parts.flatMap((part) => part.loggedChanges),
      diagnostics: parts.flatMap((part) => part.diagnostics),
      findings: mergeFindings(parts.map((part) => part.findings)),
      knownIssues: [],
    };
  }

  /** A row from a worker has its own copy of every string. A long report needs less memory if they are shared. */
  private adopt(row: ExchangeRow): ExchangeRow {
    const { series, resource } = row;
    return {
      index: row.index + this.exchanges,
      run: row.run + this.runs,
      series: series && { kind: this.shared(series.kind), first: series.first + this.exchanges },
      dialect: this.shared(row.dialect),
      method: this.shared(row.method),
      url: this.shared(row.url),
      host: this.shared(row.host),
      path: this.shared(row.path),
      query: this.shared(row.query),
      operation: this.shared(row.operation),
      intent: this.shared(row.intent),
      status: row.status,
      request: compact(row.request),
      response: row.response && compact(row.response),
      pairing: this.shared(row.pairing),
      unit: this.shared(row.unit),
      provider: this.shared(row.provider),
      rpc: this.shared(row.rpc),
      resourceType: this.shared(row.resourceType),
      pasted: row.pasted,
      resource: resource && {
        ...resource,
        address: this.shared(resource.address),
        grounds: this.shared(resource.grounds),
      },
    };
  }

  private shared<Text extends string | undefined>(text: Text): Text {
    if (text === undefined) return text;
    const known = this.texts.get(text);
    if (known !== undefined) return known as Text;
    if (this.texts.size >= MOST_SHARED) this.texts.clear();
    this.texts.set(text, text);
    return text;
  }
}

/** Literals take less room than the objects that a structured clone makes. */
function compact({ place: { input, lines }, time }: MessageRow): MessageRow {
  return { place: { input, lines: [lines[0], lines[1]] }, time };
}
