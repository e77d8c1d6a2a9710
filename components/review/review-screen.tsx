import type { ReactNode } from "react";
import type { RedactionSummary } from "../../lib/redact/review/types";
import { select, useRoute } from "../store/route";
import { useWantedSettings } from "../store/settings";
import { Tabs } from "../ui/controls/tabs";
import { Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { Decisions } from "./decisions";
import { Left, Spared } from "./left";
import { Removed } from "./removed";
import { ReviewHeader } from "./review-header";
import { useCountedQuery } from "./use-counted-query";

const TABS = ["removed", "left", "decisions", "spared"] as const;

export function ReviewScreen(): ReactNode {
  return <Loaded query={useCountedQuery("reviewSummary", [])}>{(summary) => <Review summary={summary} />}</Loaded>;
}

function Review({ summary }: { summary: RedactionSummary }): ReactNode {
  const tab = useRoute((route) => TABS[route.selection.tab ?? 0]) ?? "removed";
  const { data: spared = [] } = useQuery("reviewSpared", []);
  const showsSpared = spared.length > 0 || tab === "spared";
  const { decisions } = useWantedSettings();
  return (
    <div className="flex flex-1 flex-col md:min-h-0">
      <ReviewHeader summary={summary} />
      <Tabs
        label="Review"
        value={tab}
        onChange={(next) => select({ tab: TABS.indexOf(next), row: undefined })}
        tabs={[
          { value: "removed", label: "Removed", count: summary.removed },
          { value: "left", label: "What is left" },
          { value: "decisions", label: "Your decisions", count: decisions.length },
          ...(showsSpared ? [{ value: "spared" as const, label: "Spared by a pack", count: spared.length }] : []),
        ]}
      >
        {tab === "removed" && <Removed summary={summary} />}
        {tab === "left" && <Left />}
        {tab === "decisions" && <Decisions />}
        {tab === "spared" && <Spared values={spared} />}
      </Tabs>
    </div>
  );
}
