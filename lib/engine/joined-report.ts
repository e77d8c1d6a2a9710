import { remembered } from "../base/once";
import { mergeOverviews } from "../model/run/overview";
import { mergeFindings } from "../rules/diagnose";
import { rowsOf } from "./exchange-rows";
import type { PartReport, Report } from "./report";

/** Joins the reports of parts as they come, and numbers their rows on. */
export class JoinedReport {
  private readonly parts: Report[] = [];
  /** A report from a worker has its own copy of every string. */
  private readonly shared = remembered((text) => text);
  private runs = 0;
  private exchanges = 0;

  add(part: PartReport): void {
    for (const run of part.runs) {
      run.index += this.runs;
      run.resources = run.resources.map((address) => this.shared(address));
    }
    for (const row of [...part.plans, ...part.loggedChanges]) row.run += this.runs;
    for (const diagnostic of part.diagnostics) diagnostic.run += this.runs;
    const values = part.exchanges.values.map((value) => (typeof value === "string" ? this.shared(value) : value));
    const exchanges = rowsOf({ ...part.exchanges, values }, { exchanges: this.exchanges, runs: this.runs });
    this.parts.push({ ...part, exchanges });
    this.runs += part.runs.length;
    this.exchanges += exchanges.length;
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
}
