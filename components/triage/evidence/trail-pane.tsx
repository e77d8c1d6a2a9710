import type { ReactNode } from "react";
import type { StopView, TrailView } from "../../../lib/views/triage/evidence/trail-view";
import { openExchange } from "../../requests/request-state";
import { LinkButton } from "../../ui/controls/button";
import { cx } from "../../ui/cx";
import { ScrollArea } from "../../ui/layout/panel";
import { LineLink } from "../../ui/text/line-link";
import { LogText } from "../../ui/text/log-text";

/** A dot's colour shows which values are the same, and the words beside the value say it. */
const AGREEMENTS = {
  old: { text: "(the old value)", dot: "border-danger bg-danger" },
  planned: { text: "(as planned)", dot: "border-success bg-success" },
  both: { text: "", dot: "border-line-strong bg-line-strong" },
  neither: { text: "(another value)", dot: "border-warning bg-warning" },
};

/** One attribute's way from the configuration through the API and back. */
export function TrailPane({
  trail: { attribute, apiName, stops },
  className,
}: {
  trail: TrailView;
  className: string;
}): ReactNode {
  const numbered = stops.map((stop, position) => ({ stop, position }));
  return (
    <ScrollArea label="Trail" className={cx("flex-none! border-b bg-sunken px-3 py-1.5 text-xs", className)}>
      <h3 className="wrap-anywhere font-semibold">
        Trail of <LogText text={attribute} className="font-mono" />
        {apiName && (
          <span className="font-normal text-muted">
            , which the API calls <LogText text={apiName} className="font-mono" />
          </span>
        )}
      </h3>
      <ol className="grid grid-cols-[auto_auto_minmax(0,1fr)_auto] gap-x-3">
        {numbered.map(({ stop, position }) => (
          <Stop key={position} stop={stop} />
        ))}
      </ol>
    </ScrollArea>
  );
}

function Stop({ stop: { kind, label, value, agrees, apiName, message, place } }: { stop: StopView }): ReactNode {
  const ofPlan = kind === "old" || kind === "planned";
  const agreement = agrees && AGREEMENTS[agrees];
  return (
    <li className="group col-span-4 grid grid-cols-subgrid leading-6">
      <span className="relative w-2 before:absolute before:top-3 before:left-0.75 before:h-full before:w-0.5 before:bg-line group-last:before:hidden">
        <span
          className={cx("absolute top-2 size-2 rounded-full border", agreement?.dot ?? "border-line-strong bg-surface")}
        />
      </span>
      <span className="text-muted">{label}</span>
      <span className="wrap-anywhere py-0.5 leading-5">
        {value === undefined ? (
          <span className="font-medium italic">absent</span>
        ) : (
          <LogText text={value} className="font-mono" />
        )}
        {apiName && (
          <span className="text-muted">
            {" as "}
            <LogText text={apiName} className="font-mono" />
          </span>
        )}
        {agreement?.text && !ofPlan && <span className="ml-1.5 inline-block text-muted">{agreement.text}</span>}
      </span>
      <span className="max-w-40 text-right">
        {message ? (
          <LinkButton title="Open in Requests" onClick={() => openExchange(message.exchange, message.side)}>
            {message.side} {message.exchange + 1}
          </LinkButton>
        ) : (
          <LineLink place={{ ...place, lines: [place.lines[0], place.lines[0]] }} />
        )}
      </span>
    </li>
  );
}
