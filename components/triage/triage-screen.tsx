import type { ReactNode } from "react";
import type { Overview } from "../../lib/model/run/overview";
import type { Summary } from "../../lib/views/triage/summary";
import type { Diagnosis, Focus } from "../../lib/views/triage/triage-view";
import { useRoute } from "../store/route";
import { Split } from "../ui/layout/split";
import { Analysing } from "../ui/loading/analysing";
import { Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { DIAGNOSIS_ID } from "./choice";
import { CausePane } from "./diagnosis/cause-pane";
import { NoFindings } from "./diagnosis/no-findings";
import { StoryPane } from "./diagnosis/story-pane";
import { CallsPane } from "./evidence/calls-pane";
import { DiffPane } from "./evidence/diff-pane";
import { KnownIssues } from "./evidence/known-issues";
import { ChecklistDialog } from "./overview/checklist-dialog";
import { OverviewBar } from "./overview/overview-bar";
import { RunsPane } from "./overview/runs-pane";
import { FindingsPane } from "./sidebar/findings-pane";
import { ResourcesPane } from "./sidebar/resources-pane";

export function TriageScreen(): ReactNode {
  return (
    <div data-brief className="flex flex-1 flex-col md:min-h-0">
      <Loaded query={useQuery("triageSummary", [])} loading={<Analysing>Looking for known bugs…</Analysing>}>
        {(summary) => <Triage summary={summary} />}
      </Loaded>
    </div>
  );
}

function Triage({ summary }: { summary: Summary }): ReactNode {
  const { run, finding, resource, entry, row, checklist } = useRoute((route) => route.selection);
  const diagnosis = useQuery("triageDiagnosis", [{ run, finding, resource, entry }]);
  const focus = useQuery("triageFocus", [{ run, finding, resource, entry, row }]);
  // What the user chose shows at once. What the worker filled in follows.
  const pending = diagnosis.loading ? { finding, resource } : {};
  return (
    <>
      <OverviewBar summary={summary} />
      {(summary.overview.runs > 1 || summary.tests > 0) && <RunsPane runs={summary.overview.runs} />}
      <Split label="the findings and resources" initial={innerWidth > 1800 ? 18 : 24} fit>
        <div className="flex min-h-0 flex-1 flex-col">
          <FindingsPane summary={summary} chosen={pending.finding ?? diagnosis.data?.finding} />
          <ResourcesPane chosen={pending.resource ?? diagnosis.data?.resource} mayJudge={focus.data !== undefined} />
        </div>
        <Loaded query={diagnosis}>
          {(data) => (
            <>
              <div id={DIAGNOSIS_ID} />
              <Lead diagnosis={data} summary={summary} />
              <div
                data-split
                aria-busy={focus.loading}
                className="flex flex-1 flex-col transition-opacity duration-0 aria-busy:opacity-60 aria-busy:delay-300 md:min-h-56"
              >
                <Loaded query={focus} loading="Reading the plan and the calls…">
                  {(found) => (
                    <>
                      <KnownIssues issues={found.knownIssues} />
                      <Evidence focus={found} overview={summary.overview} />
                    </>
                  )}
                </Loaded>
              </div>
            </>
          )}
        </Loaded>
      </Split>
      {checklist && <ChecklistDialog summary={summary} />}
    </>
  );
}

function Lead({ diagnosis, summary }: { diagnosis: Diagnosis; summary: Summary }): ReactNode {
  const { story, finding, cause } = diagnosis;
  if (cause) return <CausePane cause={cause} />;
  if (!story || finding === undefined)
    return <NoFindings summary={summary} hasResource={diagnosis.subject !== undefined} />;
  return <StoryPane key={story.findings[0].index} story={story} chosen={finding} diagnosis={diagnosis} />;
}

function Evidence({ focus, overview }: { focus: Focus; overview: Overview }): ReactNode {
  const { subject, quotes, calls } = focus;
  const callsPane = <CallsPane focus={focus} overview={overview} />;
  if (subject === undefined && quotes.length === 0) return calls.calls.length > 0 && callsPane;
  return (
    <Split label="the plan diff" initial={overview.has.traffic ? 50 : 62} fit>
      <DiffPane focus={focus} overview={overview} />
      {callsPane}
    </Split>
  );
}
