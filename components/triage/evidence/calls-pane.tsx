import { Unplug } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { Overview } from "../../../lib/model/run/overview";
import { formatCount } from "../../../lib/text/format";
import type { Focus } from "../../../lib/views/triage/triage-view";
import { openRequests } from "../../requests/request-state";
import { LinkButton } from "../../ui/controls/button";
import { Heading, ScrollArea, Toolbar } from "../../ui/layout/panel";
import { Empty } from "../../ui/loading/states";
import { useShortcuts } from "../../ui/shortcuts";
import { Command } from "../overview/checklist-parts";
import { CallCard } from "./call-card";
import { TrailPane } from "./trail-pane";
import { useMarkInView } from "./use-mark-in-view";

/** The right half: the resource's calls, open where a finding or the trail points into them. */
export function CallsPane({ focus, overview }: { focus: Focus; overview: Overview }): ReactNode {
  const { calls, own, more } = focus.calls;
  const area = useRef<HTMLElement>(null);
  useMarkInView(area, focus);
  useShortcuts("The calls", [
    { keys: ["a"], description: "Go to the API calls", run: () => area.current?.querySelector("button")?.focus() },
  ]);
  return (
    <>
      {calls.length === 0 && focus.trail && <TrailPane trail={focus.trail} className="md:max-h-2/3" />}
      <Toolbar oneLine>
        <Heading>API calls</Heading>
        <span className="mr-auto text-muted text-xs tabular-nums">
          {formatCount(calls.length)}
          {more > 0 && ` of ${formatCount(calls.length + more)}`}
        </span>
        {own > 0 && (
          <LinkButton className="min-h-6 text-xs" onClick={() => openRequests({ resource: focus.subject?.address })}>
            Open in Requests
          </LinkButton>
        )}
      </Toolbar>
      {calls.length === 0 ? (
        <NoCalls overview={overview} />
      ) : (
        <ScrollArea ref={area} label="API calls">
          <div key={`${focus.resource} ${focus.finding}`}>
            {calls.map((call) => (
              <CallCard key={call.index} call={call} />
            ))}
          </div>
        </ScrollArea>
      )}
    </>
  );
}

function NoCalls({ overview: { has, checklist } }: { overview: Overview }): ReactNode {
  const item = checklist.find(({ id, state }) => id === "traffic" && state !== "present");
  return (
    <Empty title={has.traffic ? "No logged call is tied to this" : "The input holds no API calls"} icon={Unplug}>
      {has.traffic && (
        <p className="mb-2">
          A call is left untied unless the log shows what it was for.{" "}
          <LinkButton onClick={() => openRequests({})}>See every request</LinkButton>.
        </p>
      )}
      {item && <p className="mb-2">{item.detail}</p>}
      {item?.command && <Command text={item.command} />}
    </Empty>
  );
}
