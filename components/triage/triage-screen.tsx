import type { ReactNode } from "react";
import type { Summary } from "../../lib/views/summary";
import type { Focus } from "../../lib/views/triage-view";
import { useRoute } from "../store/route";
import { Split } from "../ui/split";
import { Loaded } from "../ui/states";
import { useQuery } from "../ui/use-query";
import { CallsPane } from "./calls-pane";
import { ChecklistDialog } from "./checklist-dialog";
import { DiffPane } from "./diff-pane";
import { FindingsPane } from "./findings-pane";
import { NoStory } from "./no-story";
import { OverviewBar } from "./overview-bar";
import { ResourcesPane } from "./resources-pane";
import { StoryPane } from "./story-pane";

export function TriageScreen(): ReactNode {
  return (
    <div className="flex flex-1 flex-col md:min-h-0">
      <Loaded query={useQuery("triageSummary", [])} loading="Looking for known bugs…">
        {(summary) => <Triage summary={summary} />}
      </Loaded>
    </div>
  );
}

function Triage({ summary }: { summary: Summary }): ReactNode {
  const { finding, resource, entry, row, checklist } = useRoute((route) => route.selection);
  const focus = useQuery("triageFocus", [{ finding, resource, entry, row }]);
  // What the user chose shows at once. What the worker filled in follows.
  const pending = focus.loading ? { finding, resource } : {};
  return (
    <>
      <OverviewBar summary={summary} />
      <Split label="the findings and resources" initial={24} fit>
        <div className="flex min-h-0 flex-1 flex-col">
          <FindingsPane summary={summary} chosen={pending.finding ?? focus.data?.finding} />
          <ResourcesPane chosen={pending.resource ?? focus.data?.resource} />
        </div>
        <Loaded query={focus}>{(data) => <Subject focus={data} summary={summary} />}</Loaded>
      </Split>
      {checklist && <ChecklistDialog summary={summary} />}
    </>
  );
}

function Subject({ focus, summary }: { focus: Focus; summary: Summary }): ReactNode {
  const { story, finding, subject, quotes, calls } = focus;
  const hasDiffPane = subject !== undefined || quotes.length > 0;
  const callsPane = <CallsPane focus={focus} overview={summary.overview} />;
  return (
    <>
      {story && finding !== undefined ? (
        <StoryPane key={story.findings[0].index} story={story} chosen={finding} focus={focus} />
      ) : (
        <NoStory summary={summary} />
      )}
      <div data-split className="flex flex-1 flex-col md:min-h-56">
        {hasDiffPane ? (
          <Split label="the plan diff" fit>
            <DiffPane focus={focus} overview={summary.overview} />
            {callsPane}
          </Split>
        ) : (
          calls.calls.length > 0 && callsPane
        )}
      </div>
    </>
  );
}
