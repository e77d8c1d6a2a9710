import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Side } from "../../../lib/parse/http/dialect";
import { counted } from "../../../lib/text/format";
import type { Excerpt } from "../../../lib/views/requests/bodies/body-view";
import type { FocusCall } from "../../../lib/views/triage/evidence/focus-calls";
import { bodyCaveat, Method, Repeat, Status, Target } from "../../requests/call-parts";
import { BodyRowText, indentOf, markClasses } from "../../requests/detail/body-row";
import { openExchange } from "../../requests/request-state";
import { LinkButton } from "../../ui/controls/button";
import { cx } from "../../ui/cx";
import { Loaded } from "../../ui/loading/states";
import { useQuery } from "../../ui/loading/use-query";
import { Badge } from "../../ui/text/badge";
import { LineLink } from "../../ui/text/line-link";
import { LogText } from "../../ui/text/log-text";
import { Prose } from "../../ui/text/prose";
import { SeverityIcon } from "../../ui/text/severity";

export function CallCard({ call }: { call: FocusCall }): ReactNode {
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? call.startsOpen;
  const { index, phase, pasted, severity } = call;
  const Chevron = open ? ChevronDown : ChevronRight;
  return (
    <article data-lead={call.leads || undefined} aria-label={`Request ${index + 1}`} className="border-b text-xs">
      <h3 className="sticky top-0 z-1">
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setToggled(!open)}
          className="flex w-full items-start gap-1.5 bg-surface py-1 pr-3 pl-1.5 text-left hover:bg-hover"
        >
          <Chevron aria-hidden className="mt-0.75 size-3.5 shrink-0 text-muted" />
          <span className="text-muted tabular-nums">{index + 1}</span>
          <Method call={call} />
          <Target call={call} className="flex-1" />
          {severity && <SeverityIcon severity={severity} label="Cited by a finding" className="mt-0.75" />}
          {pasted && <Badge>pasted curl</Badge>}
          <Repeat call={call} />
          {phase && !pasted && <span className="text-muted">{phase}</span>}
          <Status call={call} />
        </button>
      </h3>
      {open && (
        <div className="mx-3 mb-2 flex flex-col gap-1.5">
          <Message call={call} side="request" />
          <Message call={call} side="response" />
        </div>
      )}
    </article>
  );
}

function Message({ call, side }: { call: FocusCall; side: Side }): ReactNode {
  const query = useQuery("messageExcerpt", [{ exchange: call.index, side }, call.marks[side]]);
  return (
    <Loaded query={query}>
      {(message) => {
        if (!message) return <p className="text-muted">The log holds no response.</p>;
        const { body, excerpt, place, unplaced } = message;
        const notes = [...new Set([...call.notes[side], ...unplaced])];
        return (
          <div data-side={side} data-loading={query.loading || undefined} className="overflow-hidden rounded-md border">
            <div className="flex flex-wrap items-center gap-x-2 bg-sunken px-2">
              <LinkButton
                title="Open in Requests"
                className="min-h-6 font-semibold capitalize"
                onClick={() => openExchange(call.index, body.length > 0 ? side : "headers")}
              >
                {side}
              </LinkButton>
              {notes.length > 0 && (
                <span className="wrap-anywhere font-medium text-warning">
                  ← <Prose text={notes.join(" · ")} />
                </span>
              )}
              <span className="mr-auto text-muted">{bodyCaveat(body)}</span>
              <LineLink place={place} />
            </div>
            {body.length > 0 && body.format !== "binary" && (
              <Body excerpt={excerpt} onMore={() => openExchange(call.index, side)} />
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

function Body({ excerpt, onMore }: { excerpt: Excerpt; onMore(): void }): ReactNode {
  if ("text" in excerpt) {
    return (
      <pre className="wrap-anywhere whitespace-pre-wrap border-t px-2 py-1 font-mono">
        <LogText text={excerpt.text} />
      </pre>
    );
  }
  return (
    <div className="border-t py-0.5 font-mono">
      {excerpt.rows.map((row) =>
        "skipped" in row ? (
          <button
            key={row.node}
            type="button"
            title="Open the whole body in Requests"
            onClick={onMore}
            className="block min-h-6 w-full px-2.75 text-left font-sans text-muted hover:bg-hover"
          >
            ⋯ {counted(row.skipped, "more row")}
          </button>
        ) : (
          <div key={row.node} data-marked={row.marked} className={cx("px-2", markClasses(row))}>
            <div
              className="wrap-anywhere whitespace-pre-wrap pl-[2ch] -indent-[2ch]"
              style={{ marginLeft: `min(${indentOf(row)}, 50%)` }}
            >
              <BodyRowText row={row} />
            </div>
          </div>
        ),
      )}
    </div>
  );
}
