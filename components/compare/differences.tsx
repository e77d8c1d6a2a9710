import { Equal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Both, SIDES } from "../../lib/compare/comparison";
import { ALIKE, SIDE_NAMES } from "../../lib/share/comparison/words";
import { counted, formatCount } from "../../lib/text/format";
import type { ComparisonSummary, DifferenceItem } from "../../lib/views/compare/compare-view";
import { select, useRoute } from "../store/route";
import { Button } from "../ui/controls/button";
import { Heading, Toolbar } from "../ui/layout/panel";
import { Split } from "../ui/layout/split";
import { ChoiceList } from "../ui/lists/choice-list";
import { Empty, Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { Badge } from "../ui/text/badge";
import { LogText } from "../ui/text/log-text";
import { Prose } from "../ui/text/prose";
import { DifferenceBadge } from "./difference-badge";
import { DifferencePane } from "./difference-pane";

const PAGE = 200;

export function Differences({ pair }: { pair: Both<number> }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const query = useQuery("compareSummary", [pair, limit]);
  const chosen = useRoute(({ selection }) => selection.difference ?? 0);
  return (
    <Loaded query={query} loading="Comparing the two…">
      {(summary) => (
        <>
          <Overview summary={summary} />
          {summary.total === 0 ? (
            <Empty title="No difference" icon={Equal}>
              {ALIKE} Times, request ids, signatures, tokens and the number of polls are ignored.
            </Empty>
          ) : (
            <Split label="the list of differences" initial={32} fit>
              <DifferenceList summary={summary} chosen={chosen} onMore={() => setLimit(limit + PAGE)} />
              <DifferencePane pair={pair} index={chosen} lead={chosen === 0 ? summary.lead : undefined} />
            </Split>
          )}
        </>
      )}
    </Loaded>
  );
}

function Overview({ summary }: { summary: ComparisonSummary }): ReactNode {
  return (
    <section aria-label="The two runs" className="shrink-0 space-y-1 border-b px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-6 gap-y-1">
        {SIDES.map((side) => (
          <p key={side}>
            <b className="mr-1.5 font-semibold">{SIDE_NAMES[side]}</b> {summary[side]}
          </p>
        ))}
        <p className="flex flex-wrap gap-1.5 empty:hidden">
          {summary.versions.map(({ index, change, label, subject, note }) => (
            <Badge key={index} tone="accent">
              {change === "changed" ? "" : `${label}: `}
              {subject} {note}
            </Badge>
          ))}
        </p>
      </div>
      {summary.alike && summary.total > 0 && <p>{ALIKE}</p>}
      {summary.caveats.length > 0 && <p className="text-muted text-xs">{summary.caveats.join(" ")}</p>}
    </section>
  );
}

interface DifferenceListProps {
  summary: ComparisonSummary;
  chosen: number;
  onMore(): void;
}

function DifferenceList({ summary: { differences, total }, chosen, onMore }: DifferenceListProps): ReactNode {
  return (
    <>
      <Toolbar>
        <Heading>{counted(total, "difference")}</Heading>
        {total > 1 && <span className="text-muted text-xs">the likeliest cause first</span>}
        {differences.length < total && (
          <Button size="sm" className="ml-auto" onClick={onMore}>
            Show more than {formatCount(differences.length)}
          </Button>
        )}
      </Toolbar>
      <ChoiceList
        label="Differences"
        items={differences}
        keyOf={({ index }) => index}
        chosen={chosen}
        onChoose={({ index }) => select({ difference: index, field: undefined })}
        className="min-h-0 flex-1 overflow-auto max-md:max-h-80"
        itemProps={() => ({
          className:
            "cursor-default border-b border-l-3 border-l-transparent px-2.5 py-1.5 hover:bg-sunken aria-selected:border-l-accent aria-selected:bg-selected",
        })}
      >
        {(item) => <Item item={item} />}
      </ChoiceList>
    </>
  );
}

function Item({ item }: { item: DifferenceItem }): ReactNode {
  return (
    <>
      <span className="flex items-baseline gap-2">
        <DifferenceBadge item={item} />
        <LogText text={item.subject} className="wrap-anywhere line-clamp-2 min-w-0 font-mono text-xs" />
      </span>
      {item.note && (
        <span data-brief className="wrap-anywhere mt-0.5 line-clamp-2 text-muted text-xs">
          <Prose text={item.note} />
        </span>
      )}
    </>
  );
}
