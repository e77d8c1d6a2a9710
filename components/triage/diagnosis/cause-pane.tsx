import { CircleX } from "lucide-react";
import type { ReactNode } from "react";
import type { RunCause } from "../../../lib/share/runs";
import { ScrollArea } from "../../ui/layout/panel";
import { useShortcuts } from "../../ui/shortcuts";
import { Badge } from "../../ui/text/badge";
import { LineLink, openInLog } from "../../ui/text/line-link";
import { LogText } from "../../ui/text/log-text";

/** The error that a run failed with stands in the place of a diagnosis where no finding explains it. */
export function CausePane({
  cause: { heading, summary, detail, address, places, meaning },
}: {
  cause: RunCause;
}): ReactNode {
  const place = places[places.length - 1];
  useShortcuts("The run's error", [{ keys: ["l"], description: "Open it in the log", run: () => openInLog(place) }]);
  return (
    <ScrollArea
      label="Diagnosis"
      hintsMore
      className="wrap-anywhere flex-none! border-b px-4 pt-2 pb-2.5 md:max-h-[44%]"
    >
      <div className="flex flex-wrap items-center gap-x-2 text-xs">
        <Badge tone="danger" icon={CircleX}>
          {heading}
        </Badge>
        {address && <LogText text={address} className="font-mono" />}
        <LineLink place={place} className="ml-auto" />
      </div>
      <h2 className="mt-1 max-w-[150ch] font-semibold text-base">
        <LogText text={summary} />
      </h2>
      {detail && (
        <pre className="my-1 whitespace-pre-wrap font-mono text-xs">
          <LogText text={detail} />
        </pre>
      )}
      <p className="text-muted">{meaning}</p>
    </ScrollArea>
  );
}
