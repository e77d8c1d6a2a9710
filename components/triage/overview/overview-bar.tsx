import type { ReactNode } from "react";
import type { Notice } from "../../../lib/model/checklist/notices";
import type { Overview } from "../../../lib/model/run/overview";
import { outcomesOf } from "../../../lib/share/describe";
import { counted, formatDuration } from "../../../lib/text/format";
import type { Summary } from "../../../lib/views/triage/summary";
import { ask } from "../../store/engine";
import { copyText } from "../../ui/controls/clipboard";
import { CopyButton } from "../../ui/controls/copy-button";
import { cx } from "../../ui/cx";
import { useShortcuts } from "../../ui/shortcuts";
import { Badge } from "../../ui/text/badge";
import { showChecklist } from "../choice";
import { OUTCOMES } from "../words";
import { CHECK_STATES, Command } from "./checklist-parts";

const MOST_PROVIDERS = 6;

const SHORT_LABELS: Record<string, string> = {
  versions: "Versions",
  config: "Config",
  log: "Log",
  traffic: "Traffic",
  plan: "Plan or error",
};

export function OverviewBar({ summary: { overview } }: { summary: Summary }): ReactNode {
  const reply = (): Promise<string> => ask("copyReply");
  useShortcuts("Triage", [
    { keys: ["i"], description: "What is there and what to ask for", run: () => showChecklist(true) },
    { keys: ["C"], description: "Copy a reply to the reporter", run: () => copyText(reply) },
  ]);
  return (
    <section aria-label="Overview" className="shrink-0">
      <div className="flex flex-wrap items-center gap-x-6 gap-y-1.5 border-b px-3 py-1.5 lg:flex-nowrap">
        <Facts overview={overview} />
        <div className="flex flex-wrap items-center gap-2 md:ml-auto lg:shrink-0">
          <Completeness overview={overview} />
          <CopyButton text={reply} title="The findings, and what to ask the reporter for, as Markdown">
            Copy reply
          </CopyButton>
        </div>
      </div>
      {overview.notices.map((notice) => (
        <NoticeLine key={notice.id} notice={notice} />
      ))}
    </section>
  );
}

function Facts({ overview }: { overview: Overview }): ReactNode {
  const { tool, providers, platform, commands, runs, duration, slice, linesNotUnderstood } = overview;
  const course = [runs > 1 && counted(runs, "run"), duration !== undefined && formatDuration(duration)].filter(Boolean);
  return (
    <ul className="wrap-anywhere flex min-w-0 flex-wrap items-center gap-x-4 gap-y-0.5">
      <Versioned
        name={tool ? (tool.name === "opentofu" ? "OpenTofu" : "Terraform") : "Terraform or OpenTofu"}
        version={tool?.version}
      />
      {providers.slice(0, MOST_PROVIDERS).map((provider) => (
        <Versioned key={`${provider.name} ${provider.version}`} {...provider} />
      ))}
      {providers.length > MOST_PROVIDERS && (
        <li className="text-muted">and {counted(providers.length - MOST_PROVIDERS, "other")}</li>
      )}
      {platform && <li className="text-muted">{platform}</li>}
      <li className="flex flex-wrap items-center gap-x-1.5">
        <span className="font-mono text-xs empty:hidden">{commands.join(", ")}</span>
        {outcomesOf(overview).map(({ outcome, text }) => (
          <Badge key={outcome} tone={OUTCOMES[outcome].tone} icon={OUTCOMES[outcome].icon}>
            {text}
          </Badge>
        ))}
        <span className="text-muted">{course.join(", ")}</span>
        {slice && <Badge tone="accent">slice</Badge>}
      </li>
      {linesNotUnderstood > 0 && (
        <li title="They are still redacted, and shown in the log" className="text-muted">
          {counted(linesNotUnderstood, "line")} not understood
        </li>
      )}
    </ul>
  );
}

function Versioned(props: { name: string; version: string | null | undefined; development?: boolean }): ReactNode {
  return (
    <li>
      <span className="font-semibold">{props.name}</span>{" "}
      {props.version ?? <span className="text-muted italic">version unknown</span>}{" "}
      {props.development && <Badge tone="warning">development build</Badge>}
    </li>
  );
}

function Completeness({ overview }: { overview: Overview }): ReactNode {
  const checked = overview.checklist.filter(({ state }) => state !== "ask");
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      title="What is there, and what to ask for"
      onClick={() => showChecklist(true)}
      className="flex min-h-7 flex-wrap items-center gap-x-2.5 rounded-md border bg-raised px-2.5 text-xs shadow-xs hover:bg-hover"
    >
      <span className="sr-only">Completeness:</span>
      <span className="text-muted xl:hidden">
        {checked.filter(({ state }) => state === "present").length} of {checked.length} complete
      </span>
      {checked.map(({ id, label, state }) => {
        const { Icon, ink, name } = CHECK_STATES[state];
        return (
          <span
            key={id}
            className={cx("flex items-center gap-1", state === "present" ? "text-muted max-xl:hidden" : "font-medium")}
          >
            <Icon aria-hidden className={cx("size-3.5", ink)} />
            {SHORT_LABELS[id] ?? label}
            <span className="sr-only">{name},</span>
          </span>
        );
      })}
    </button>
  );
}

function NoticeLine({ notice: { id, message, command } }: { notice: Notice }): ReactNode {
  return (
    <div
      className={cx(
        "flex flex-wrap items-center gap-x-3 border-b px-3 py-1 text-xs",
        id === "slice" ? "bg-accent-soft" : "bg-warning-soft",
      )}
    >
      <p className="wrap-anywhere">{message}</p>
      {command && <Command text={command} />}
    </div>
  );
}
