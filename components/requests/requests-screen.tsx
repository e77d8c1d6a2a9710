import { Columns3, Unplug } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { counted, formatCount } from "../../lib/text/format";
import type { RequestFacets } from "../../lib/views/requests/requests-view";
import { navigate, select, useRoute } from "../store/route";
import { IconButton, LinkButton } from "../ui/controls/button";
import { Segmented } from "../ui/controls/fields";
import { GoTo } from "../ui/controls/go-to";
import { cx } from "../ui/cx";
import { Toolbar } from "../ui/layout/panel";
import { Split } from "../ui/layout/split";
import { Analysing } from "../ui/loading/analysing";
import { JobStatus } from "../ui/loading/job-status";
import { Empty, Loaded } from "../ui/loading/states";
import { useDebounced } from "../ui/loading/use-debounced";
import { useListJob } from "../ui/loading/use-job";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { ExchangePane } from "./detail/exchange-pane";
import { RequestFilters } from "./request-filters";
import { clearFilter, isFiltered, requestFilter, requestSort } from "./request-state";
import { RequestTable } from "./table/request-table";
import { TimeSpent } from "./time-spent";

const MODES = [
  { value: "list", label: "List" },
  { value: "time", label: "Time spent" },
] as const;

export function RequestsScreen(): ReactNode {
  return (
    <div className="flex flex-1 flex-col md:min-h-0">
      <h2 className="sr-only">Requests</h2>
      <Loaded query={useQuery("requestFacets", [])} loading={<Analysing>Pairing requests with responses…</Analysing>}>
        {(facets) => (facets.total > 0 ? <Requests facets={facets} /> : <NoTraffic />)}
      </Loaded>
    </div>
  );
}

function Requests({ facets }: { facets: RequestFacets }): ReactNode {
  const { selection } = useRoute();
  const exchange =
    selection.exchange !== undefined && selection.exchange < facets.total ? selection.exchange : undefined;
  const filter = requestFilter.use();
  const requests = useListJob("filterRequests", [{ ...filter, text: useDebounced(filter.text) }]);
  const { args, done, count } = requests;
  const sort = requestSort.use();
  const row = useQuery(
    "requestRowOf",
    args && done && exchange !== undefined ? [...args, sort, exchange, count] : undefined,
  );
  const hidden = exchange !== undefined && !selection.time && count > 0 && !row.loading && row.data === null;
  const [choosing, setChoosing] = useState(false);
  const goTo = useRef<HTMLInputElement>(null);
  useShortcuts("Requests", [
    { keys: ["g"], description: "Go to a request by its number", run: () => goTo.current?.focus() },
    { keys: ["Shift+ArrowLeft", "Shift+ArrowRight"], description: "On a column's head, resize it" },
    { keys: ["Escape"], description: "Close the request", run: () => select({ exchange: undefined }) },
  ]);

  return (
    <>
      <Toolbar>
        <RequestFilters facets={facets} />
        <span className="ml-auto flex flex-wrap items-center gap-2">
          <JobStatus job={requests}>
            {(isFiltered(filter) ? `${formatCount(requests.count)} of ` : "") + counted(facets.total, "request")}
          </JobStatus>
          <GoTo
            ref={goTo}
            noun="request"
            last={facets.total}
            onGo={(number) => navigate("requests", { exchange: number - 1, tab: selection.tab })}
          />
          <IconButton
            icon={Columns3}
            label="Choose columns"
            disabled={Boolean(selection.time)}
            className={cx(exchange !== undefined && "max-md:hidden")}
            onClick={() => setChoosing(true)}
          />
          <Segmented
            label="Show"
            value={selection.time ? "time" : "list"}
            options={MODES}
            onChange={(mode) => select({ time: mode === "time" ? 1 : undefined })}
          />
        </span>
      </Toolbar>
      {hidden && (
        <p className="shrink-0 border-b bg-warning-soft px-3 py-1">
          The filters hide request {formatCount(exchange + 1)}.{" "}
          <LinkButton onClick={clearFilter}>Show every request</LinkButton>
        </p>
      )}
      {selection.time ? (
        <TimeSpent requests={requests} />
      ) : (
        <Split label="the table of requests" initial={55} fit={exchange !== undefined}>
          <div data-brief className={cx("flex min-h-0 flex-1 flex-col", exchange !== undefined && "max-md:hidden")}>
            <RequestTable
              requests={requests}
              facets={facets}
              exchange={exchange}
              choosing={choosing}
              onChosen={() => setChoosing(false)}
            />
          </div>
          {exchange !== undefined && <ExchangePane exchange={exchange} total={facets.total} />}
        </Split>
      )}
    </>
  );
}

function NoTraffic(): ReactNode {
  return (
    <Empty title="No requests are logged" icon={Unplug}>
      That does not mean that none were made: a provider logs its calls only at DEBUG or TRACE, and some need a switch
      of their own. <LinkButton onClick={() => navigate("triage", { checklist: 1 })}>See what to ask for</LinkButton>.
    </Empty>
  );
}
