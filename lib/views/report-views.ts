import { Recent } from "../base/recent";
import type { Report } from "../engine/report";
import type { Session } from "../engine/session";
import { Catalog } from "./report/catalog";
import { Messages } from "./requests/messages";
import { RequestsView } from "./requests/requests-view";
import { TimelineView } from "./timeline/timeline-view";
import { TriageView } from "./triage/triage-view";

/** What the screens make of one report. Each is built when it is first asked for. */
export class ReportViews {
  readonly catalog: Catalog;
  readonly messages: Messages;
  private requestsView: RequestsView | undefined;
  private readonly triageViews = new Recent<TriageView>(4);
  private readonly timelineViews = new Recent<TimelineView>(2);

  constructor(
    private readonly session: Session,
    readonly report: Report,
  ) {
    this.catalog = new Catalog(report);
    this.messages = new Messages(session.sources, report.exchanges);
  }

  get requests(): RequestsView {
    this.requestsView ??= new RequestsView(this.catalog, this.messages);
    return this.requestsView;
  }

  /** Of that run, or else of the slowest. */
  timelineOf(wanted: number | null): TimelineView {
    const run = this.report.runs[wanted ?? -1]?.index;
    return this.timelineViews.get(run ?? "slowest", () => new TimelineView(this.catalog, run));
  }

  get triage(): TriageView {
    return this.triageOf(undefined);
  }

  /** Of that run. Of all, without one or with a number that is left over from another log. */
  triageOf(wanted: number | null | undefined): TriageView {
    const { session, catalog, report } = this;
    const run = report.runs[wanted ?? -1]?.index;
    const create = (): TriageView =>
      new TriageView(catalog, session.sources, (place) => session.analysisAt(place), run);
    return this.triageViews.get(run ?? "all", create);
  }
}
