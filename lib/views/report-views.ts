import type { Report } from "../engine/report";
import type { Session } from "../engine/session";
import { Catalog } from "./catalog";
import { Messages } from "./requests/messages";
import { RequestsView } from "./requests/requests-view";
import { TriageView } from "./triage/triage-view";

/** What the screens make of one report. Each is built when it is first asked for. */
export class ReportViews {
  readonly catalog: Catalog;
  readonly messages: Messages;
  private requestsView: RequestsView | undefined;
  private triageView: TriageView | undefined;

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

  get triage(): TriageView {
    const { session } = this;
    this.triageView ??= new TriageView(this.catalog, session.sources, (place) => session.analysisAt(place));
    return this.triageView;
  }
}
