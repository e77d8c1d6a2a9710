import type { ReactNode } from "react";
import { ACTIVITY_NAMES } from "../../lib/model/timeline/describe";
import { ACTIVITIES } from "../../lib/model/timeline/shares";
import { formatDuration } from "../../lib/text/format";
import type { ShownRun } from "../../lib/views/timeline/timeline-view";
import { cx } from "../ui/cx";
import { LogText } from "../ui/text/log-text";
import { ACTIVITY_FILLS, CHAIN_BAND } from "./looks";

/** Where the time went. Its list is also the key to the colours below. */
export function TimeSummary({ run: { sentence, spent } }: { run: ShownRun }): ReactNode {
  const activities = ACTIVITIES.filter((activity) => spent[activity] > 0);
  return (
    <section aria-label="Where the time went" className="flex shrink-0 flex-col gap-2 border-b px-4 py-3">
      <p className="wrap-anywhere max-w-[150ch] font-semibold text-base">
        <LogText text={sentence} />
      </p>
      <div aria-hidden className="flex h-2 gap-px overflow-hidden rounded-xs">
        {activities.map((activity) => (
          <span key={activity} className={ACTIVITY_FILLS[activity]} style={{ flexGrow: spent[activity] }} />
        ))}
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-0.5 text-muted text-xs">
        {activities.map((activity) => (
          <Key key={activity} fill={ACTIVITY_FILLS[activity]}>
            <b className="font-medium text-ink tabular-nums">{formatDuration(spent[activity])}</b>{" "}
            {ACTIVITY_NAMES[activity]}
          </Key>
        ))}
        {spent.calls > 0 && <Key fill="bg-danger">an error or no answer</Key>}
        <Key fill={CHAIN_BAND}>the longest chain</Key>
      </ul>
    </section>
  );
}

function Key({ fill, children }: { fill: string; children: ReactNode }): ReactNode {
  return (
    <li>
      <span aria-hidden className={cx("mr-1.5 inline-block size-2.5 rounded-xs", fill)} />
      {children}
    </li>
  );
}
