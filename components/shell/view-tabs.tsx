import type { MouseEvent, ReactNode } from "react";
import { formatCount } from "../../lib/text/format";
import { VIEWS, type View } from "../store/fragment";
import { useProgress } from "../store/progress";
import { navigate, useRoute } from "../store/route";
import { percentOf } from "../ui/loading/progress-bar";
import { Spinner } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { VIEW_LOOKS } from "./views";

export function ViewTabs(): ReactNode {
  const current = useRoute((route) => route.view);
  // Asking for these is also what starts the analysis, whichever view is shown.
  const totals = useQuery("totals", []);
  const counts: Partial<Record<View, number>> = { triage: totals.data?.findings, requests: totals.data?.exchanges };
  return (
    <nav
      aria-label="Views"
      className="flex items-center max-md:order-last max-md:-mx-3 max-md:w-screen max-md:overflow-x-auto md:ml-2"
    >
      {VIEWS.map((view) => {
        const { title, icon: Icon } = VIEW_LOOKS[view];
        return (
          <a
            key={view}
            href={`#${view}`}
            aria-current={view === current ? "page" : undefined}
            onClick={(event) => follow(event, view)}
            className="flex h-10 items-center justify-center gap-1.5 px-2 font-medium text-muted hover:text-ink aria-[current]:text-ink aria-[current]:shadow-[inset_0_-2px_var(--color-accent)] max-md:grow md:h-11 md:px-3"
          >
            <Icon aria-hidden className="size-4 max-xl:hidden" />
            {title}
            {counts[view] !== undefined && (
              <span className="rounded-full bg-hover px-1.5 text-muted text-xs tabular-nums">
                {formatCount(counts[view])}
              </span>
            )}
          </a>
        );
      })}
      <span role="status" className="sr-only">
        {totals.loading ? "Analysing the log" : totals.error ? "The analysis failed" : "The analysis is ready"}
      </span>
      {totals.loading && <AnalysedShare />}
    </nav>
  );
}

// A followed link would be a new page to Next's router, and a new tab would have no log.
function follow(event: MouseEvent, view: View): void {
  event.preventDefault();
  navigate(view);
}

function AnalysedShare(): ReactNode {
  const progress = useProgress((state) => state.progress);
  return (
    <span
      aria-hidden
      className="ml-2 flex items-center gap-1.5 whitespace-nowrap text-muted text-xs tabular-nums max-md:hidden"
    >
      <Spinner className="size-3.5" />
      Analysing {progress?.phase === "analysing" && `${percentOf(progress)}%`}
    </span>
  );
}
