import { FileQuestion } from "lucide-react";
import type { ReactNode } from "react";
import type { Overview } from "../../../lib/model/run/overview";
import type { Quote } from "../../../lib/views/triage/evidence/quotes";
import type { Focus } from "../../../lib/views/triage/triage-view";
import { select } from "../../store/route";
import { Select } from "../../ui/controls/fields";
import { cx } from "../../ui/cx";
import { Heading, ScrollArea, Toolbar } from "../../ui/layout/panel";
import { Empty } from "../../ui/loading/states";
import { Badge } from "../../ui/text/badge";
import { LineLink } from "../../ui/text/line-link";
import { LogText } from "../../ui/text/log-text";
import { Prose } from "../../ui/text/prose";
import { SeverityIcon } from "../../ui/text/severity";
import { Command } from "../overview/checklist-parts";
import { ACTIONS, DIFF_KINDS, diffKindMeaning } from "../words";
import { DiffLines } from "./diff-lines";
import { TrailPane } from "./trail-pane";

/** The left half: the resource's change with its trail, and any errors or other lines that bear on it. */
export function DiffPane({ focus, overview }: { focus: Focus; overview: Overview }): ReactNode {
  const { subject, diff, quotes } = focus;
  // With no calls to show, the other half has more room for it.
  const trail = focus.calls.calls.length > 0 ? focus.trail : undefined;
  // Errors come first, and so does all else unless a finding is about the lines of the diff.
  const pinned = diff?.rows.some(({ role, pins }) => role !== "header" && pins.length > 0);
  const first = quotes.filter(({ severity }) => severity === "error" || !pinned);
  return (
    <>
      <Toolbar oneLine>
        <Heading className="shrink-0">{headingOf(focus, overview)}</Heading>
        {subject && <Entry subject={subject} entry={focus.entry} />}
        {diff?.diffKind && diff.diffKind !== "real" && (
          <Badge
            tone={DIFF_KINDS[diff.diffKind].tone}
            title={diffKindMeaning(diff.diffKind, subject?.entries[focus.entry]?.action)}
          >
            {DIFF_KINDS[diff.diffKind].name}
          </Badge>
        )}
        {diff && <LineLink place={diff.place} className="ml-auto shrink-0" />}
      </Toolbar>
      <ScrollArea
        key={`${focus.resource} ${focus.entry}`}
        label="Plan and output"
        className={cx("flex flex-col *:shrink-0", trail && "flex-initial!")}
      >
        <Quotes quotes={first} />
        {diff && <DiffLines diff={diff} focus={focus} />}
        <Quotes quotes={quotes.filter((quote) => !first.includes(quote))} />
        {!diff && subject && <NoDiff overview={overview} brief={quotes.length > 0} />}
      </ScrollArea>
      {trail && <TrailPane trail={trail} className="border-t md:max-h-2/5" />}
    </>
  );
}

function headingOf({ diff, quotes }: Focus, { has }: Overview): string {
  if (diff?.logged) return "Seen in the log";
  if (quotes.length > 0) return diff ? "Plan and output" : "Output";
  return has.plan ? "Plan" : "Resource";
}

function Entry({ subject, entry }: { subject: NonNullable<Focus["subject"]>; entry: number }): ReactNode {
  const { address, entries } = subject;
  if (entries.length === 0) return <LogText text={address} className="truncate font-mono text-xs" />;
  const actionOf = ({ drift, action }: (typeof entries)[number]): (typeof ACTIONS)["drift"] =>
    ACTIONS[drift ? "drift" : action];
  const options = entries.map((it, index) => ({
    value: String(index),
    label: `${it.unit || (it.plan === undefined ? `Run ${it.run + 1}` : `Plan ${it.plan + 1}`)}: ${actionOf(it).name}`,
  }));
  if (entries.length === 1) return <Badge tone={actionOf(entries[0]).tone}>{actionOf(entries[0]).name}</Badge>;
  return (
    <Select
      label="Which change"
      value={String(entry)}
      options={options}
      onChange={(to) => select({ entry: Number(to), row: undefined })}
    />
  );
}

function Quotes({ quotes }: { quotes: Quote[] }): ReactNode {
  return quotes.map(({ title, severity, text, place }) => (
    <div key={`${place.input} ${place.lines}`} className="mx-3 my-2 overflow-hidden rounded-md border text-xs">
      <div className="flex items-center gap-1.5 border-b bg-sunken px-2">
        {severity && <SeverityIcon severity={severity} />}
        <h3 className="wrap-anywhere mr-auto font-semibold first-letter:uppercase">
          <Prose text={title} />
        </h3>
        <LineLink place={place} className="shrink-0" />
      </div>
      <pre className="wrap-anywhere whitespace-pre-wrap px-2 py-1.5 font-mono">
        <LogText text={text} />
      </pre>
    </div>
  ));
}

function NoDiff({ overview: { has, checklist }, brief }: { overview: Overview; brief: boolean }): ReactNode {
  const title = has.plan
    ? "No plan changes this resource"
    : "The input holds no plan, and the log shows no change to this resource";
  if (brief) return <p className="px-3 pb-2 text-muted text-xs">{title}.</p>;
  const item = checklist.find(({ id, state }) => id === "plan" && state !== "present");
  return (
    <Empty title={title} icon={FileQuestion}>
      {item && <p className="mb-2">{item.detail}</p>}
      {item?.command && <Command text={item.command} />}
    </Empty>
  );
}
