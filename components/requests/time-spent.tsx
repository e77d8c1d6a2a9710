import type { ReactNode } from "react";
import { counted, formatCount, formatDuration } from "../../lib/text/format";
import type { RequestFilter } from "../../lib/views/requests/request-query";
import type { TimeTable } from "../../lib/views/requests/time-spent";
import { navigate } from "../store/route";
import { LinkButton } from "../ui/controls/button";
import { Heading, ScrollArea } from "../ui/layout/panel";
import { Loaded } from "../ui/loading/states";
import type { ListJob } from "../ui/loading/use-job";
import { useQuery } from "../ui/loading/use-query";
import { requestFilter } from "./request-state";
import { NoMatch } from "./table/request-table";

const FIGURE = "whitespace-nowrap py-1 pl-3 text-right tabular-nums sm:min-w-20";

export function TimeSpent({ requests }: { requests: ListJob<[filter: RequestFilter]> }): ReactNode {
  const query = useQuery("timeSpent", requests.running ? undefined : requests.args);
  if (requests.done && requests.count === 0) return <NoMatch />;
  return (
    <Loaded query={query} loading="Adding up…">
      {({ byResource, byEndpoint }) => (
        <ScrollArea label="Time spent">
          <div className="flex max-w-7xl flex-col gap-6 p-4">
            <Groups by="resource" table={byResource} />
            <Groups by="endpoint" table={byEndpoint} />
          </div>
          <p className="px-4 pb-4 text-muted text-xs">
            Waiting adds up the time from each request to its answer. Elapsed runs from the first request to the last
            answer, with the pauses between polls and retries. Both come from the log's timestamps.
          </p>
        </ScrollArea>
      )}
    </Loaded>
  );
}

function Groups({ by, table }: { by: "resource" | "endpoint"; table: TimeTable }): ReactNode {
  const most = Math.max(table.groups[0]?.waiting ?? 0, 1);
  const time = (milliseconds: number | undefined): string =>
    milliseconds === undefined ? "not logged" : formatDuration(milliseconds);

  function show(name: string): void {
    requestFilter.set({ [by]: name });
    navigate("requests", {});
  }

  return (
    <div className="min-w-0">
      <table className="w-full text-xs">
        <caption className="pb-1 text-left text-sm">
          <Heading>By {by}</Heading>
        </caption>
        <thead className="text-muted">
          <tr className="border-b *:font-medium">
            <th className="w-full text-left capitalize">{by}</th>
            <th className={FIGURE}>Calls</th>
            <th className={`${FIGURE} max-sm:hidden`}>Failed</th>
            <th className={FIGURE}>Waiting</th>
            <td className="max-lg:hidden" />
            <th className={`${FIGURE} max-sm:hidden`}>Slowest</th>
            <th className={FIGURE}>Elapsed</th>
          </tr>
        </thead>
        <tbody>
          {table.groups.map(({ name, calls, failed, waiting, slowest, elapsed }) => (
            <tr key={name} className="border-b hover:bg-sunken">
              <th scope="row" className="wrap-anywhere py-1 text-left font-normal">
                {name === "" ? (
                  <span className="text-muted">Tied to no resource</span>
                ) : (
                  <LinkButton
                    title="Show these requests"
                    className="break-all font-mono text-ink! not-hover:no-underline!"
                    onClick={() => show(name)}
                  >
                    {name}
                  </LinkButton>
                )}
              </th>
              <td className={FIGURE}>{formatCount(calls)}</td>
              <td className={`${FIGURE} max-sm:hidden ${failed > 0 ? "text-danger" : "text-muted"}`}>
                {formatCount(failed)}
              </td>
              <td className={`${FIGURE} font-medium`}>{time(waiting)}</td>
              <td className="min-w-48 pl-2 max-lg:hidden">
                <div className="h-2 rounded-xs bg-accent" style={{ width: `${(100 * (waiting ?? 0)) / most}%` }} />
              </td>
              <td className={`${FIGURE} max-sm:hidden`}>{time(slowest)}</td>
              <td className={FIGURE}>{time(elapsed)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {table.more > 0 && <p className="pt-1 text-muted text-xs">And {counted(table.more, `quicker ${by}`)}.</p>}
    </div>
  );
}
