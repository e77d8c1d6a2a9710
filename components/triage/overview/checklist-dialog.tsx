import type { ReactNode } from "react";
import { counted, formatCount } from "../../../lib/text/format";
import type { Summary } from "../../../lib/views/triage/summary";
import { ask } from "../../store/engine";
import { CopyButton } from "../../ui/controls/copy-button";
import { cx } from "../../ui/cx";
import { Dialog } from "../../ui/layout/dialog";
import { showChecklist } from "../choice";
import { CHECK_STATES, Command } from "./checklist-parts";

export function ChecklistDialog({ summary }: { summary: Summary }): ReactNode {
  const { checklist, lines, linesNotUnderstood, providers } = summary.overview;
  return (
    <Dialog
      title="What is there, and what to ask for"
      wide
      onClose={() => showChecklist(false)}
      actions={
        <CopyButton variant="primary" text={() => ask("copyReply")}>
          Copy a reply that asks for it
        </CopyButton>
      }
    >
      <div className="grid gap-x-8 gap-y-4 lg:grid-cols-[3fr_2fr]">
        <ul className="flex min-w-0 flex-col gap-2.5">
          {checklist.map(({ id, label, state, detail, command }) => {
            const { Icon, ink, name } = CHECK_STATES[state];
            return (
              <li key={id} className="flex gap-2">
                <Icon aria-hidden className={cx("mt-0.5 size-4 shrink-0", ink)} />
                <div className="wrap-anywhere min-w-0">
                  <p>
                    <span className="font-semibold">{label}</span> <span className={cx("text-xs", ink)}>{name}</span>
                  </p>
                  <p className="text-muted">{detail}</p>
                  {command && <Command text={command} />}
                </div>
              </li>
            );
          })}
        </ul>
        <div className="wrap-anywhere flex min-w-0 flex-col gap-1.5">
          <h3 className="font-semibold">What was checked</h3>
          <Unchecked summary={summary} />
          <h3 className="mt-2 font-semibold">What was read</h3>
          <p className="text-muted">
            {linesNotUnderstood === 0
              ? `All ${counted(lines, "line")} were understood.`
              : `${formatCount(linesNotUnderstood)} of ${counted(lines, "line")} were not understood. They are still redacted, and shown in the log.`}
          </p>
          {providers.length > 0 && (
            <p className="text-muted">
              Providers: {providers.map((it) => `${it.name} ${it.version ?? "(version unknown)"}`).join(", ")}.
            </p>
          )}
        </div>
      </div>
    </Dialog>
  );
}

/** How many rules ran, and which could not. */
export function Unchecked({ summary: { rules, unchecked } }: { summary: Summary }): ReactNode {
  const count = unchecked.reduce((sum, group) => sum + group.rules.length, 0);
  return (
    <>
      <p className="text-muted">
        {count === 0 ? `All ${rules}` : `${rules - count} of ${rules}`} rules were checked. They know common kinds of
        bug, not every kind.
      </p>
      {unchecked.map(({ reason, rules: group }) => (
        <details key={reason}>
          <summary className="py-0.5 font-medium">
            {counted(group.length, "rule")} could not be checked: {reason}
          </summary>
          <ul className="mb-1 ml-4 text-muted text-xs">
            {group.map(({ rule, summary }) => (
              <li key={rule}>
                <code className="font-mono text-ink">{rule}</code> {summary}
              </li>
            ))}
          </ul>
        </details>
      ))}
    </>
  );
}
