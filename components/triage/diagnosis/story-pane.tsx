import { ChevronDown, ChevronUp, Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../../lib/text/format";
import type { FindingDetail, Story } from "../../../lib/views/triage/story";
import type { Diagnosis } from "../../../lib/views/triage/triage-view";
import { ask } from "../../store/engine";
import { navigate } from "../../store/route";
import { screenState } from "../../store/screen-state";
import { Button, IconButton, LinkButton } from "../../ui/controls/button";
import { copyText } from "../../ui/controls/clipboard";
import { CopyButton } from "../../ui/controls/copy-button";
import { cx } from "../../ui/cx";
import { ScrollArea } from "../../ui/layout/panel";
import { useShortcuts } from "../../ui/shortcuts";
import { Badge } from "../../ui/text/badge";
import { openInLog } from "../../ui/text/line-link";
import { Prose } from "../../ui/text/prose";
import { SEVERITIES, SeverityIcon } from "../../ui/text/severity";
import { chooseFinding } from "../choice";
import { FAULTS } from "../words";
import { EvidenceLinks } from "./evidence-links";

/** Folded to its one sentence, the diagnosis leaves a small screen to the diff and the calls. */
const details = screenState({ folded: false });

interface StoryPaneProps {
  story: Story;
  chosen: number;
  diagnosis: Diagnosis;
}

/** The chosen finding in full, and the others that have the same cause. */
export function StoryPane({ story: { findings, more }, chosen, diagnosis }: StoryPaneProps): ReactNode {
  const finding = findings.find(({ index }) => index === chosen) ?? findings[0];
  const others = findings.filter((it) => it !== finding);
  const isRoot = others.length > 0 && finding === findings[0];
  // A story opens on its root cause, but what must not be missed is the advice about the damage at its end.
  const advised = (isRoot && !finding.harms && others.findLast(({ harms }) => harms)) || finding;
  const markdown = (): Promise<string> => ask("copyFinding", finding.index);
  const { folded } = details.use();
  const toggle = (): void => details.set({ folded: !folded });
  useShortcuts("The chosen finding", [
    { keys: ["f"], description: "Fold or unfold its details", run: toggle },
    { keys: ["c"], description: "Copy it as Markdown", run: () => copyText(markdown) },
    {
      keys: ["l"],
      description: "Open its evidence in the log",
      run: () => finding.evidence[0] && openInLog(finding.evidence[0]),
    },
  ]);

  const { name, tone, Icon } = SEVERITIES[finding.severity];
  return (
    <ScrollArea label="Diagnosis" hintsMore className="@container flex-none! border-b px-4 pt-2 pb-2.5 md:max-h-[44%]">
      <div className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
        <Badge tone={tone} icon={Icon}>
          {name}
        </Badge>
        <code className="font-mono text-ink">{finding.rule}</code>
        <span className="mr-auto">
          {isRoot && "root cause · "}
          {finding.confidence} · {finding.fault === "unknown" ? "whose fault:" : "probably the fault of"}{" "}
          <b className="font-semibold text-ink">{FAULTS[finding.fault]}</b>
        </span>
        <span className="flex">
          <CopyButton size="sm" variant="quiet" text={markdown} title="Copy as Markdown">
            <span className="@max-4xl:sr-only">Copy as Markdown</span>
          </CopyButton>
          <Button
            size="sm"
            variant="quiet"
            icon={Share2}
            title="Share its lines"
            onClick={() => navigate("share", { finding: finding.index })}
          >
            <span className="@max-4xl:sr-only">Share its lines</span>
          </Button>
          <IconButton
            size="sm"
            icon={folded ? ChevronDown : ChevronUp}
            label="Details of the diagnosis"
            aria-expanded={!folded}
            onClick={toggle}
          />
        </span>
      </div>
      <h2 className="wrap-anywhere mt-1 max-w-[150ch] font-semibold @4xl:text-[0.9375rem] text-[0.875rem] @4xl:leading-5.5 leading-5">
        <Prose text={finding.message} />
      </h2>
      <dl
        hidden={folded}
        className="wrap-anywhere mt-1.5 grid max-w-[170ch] gap-x-4 gap-y-1 @lg:grid-cols-[auto_minmax(0,1fr)] [&>dt]:whitespace-nowrap [&>dt]:text-muted"
      >
        <dt>What to do</dt>
        <dd className={cx(advised.harms && "font-semibold")}>
          <Prose text={advised.workaround} />
        </dd>
        {others.length > 0 && <dt>{isRoot ? "Symptoms" : "Same cause"}</dt>}
        {others.length > 0 && (
          <dd>
            {others.map((other) => (
              <Related key={other.index} finding={other} diagnosis={diagnosis} />
            ))}
            {more > 0 && <p className="text-muted">And {counted(more, "other finding")}, in the list.</p>}
          </dd>
        )}
        <dt>Likely cause</dt>
        <dd>
          <Prose text={finding.cause} />
        </dd>
        {advised !== finding && <dt>Workaround</dt>}
        {advised !== finding && (
          <dd>
            <Prose text={finding.workaround} />
          </dd>
        )}
        {finding.doubts.length > 0 && <dt>Not certain</dt>}
        {finding.doubts.length > 0 && <dd className="first-letter:uppercase">{finding.doubts.join(", and ")}.</dd>}
        {finding.evidence.length > 0 && <dt className="pt-0.75">Evidence</dt>}
        {finding.evidence.length > 0 && <EvidenceLinks key={finding.index} finding={finding} />}
      </dl>
    </ScrollArea>
  );
}

function Related({ finding, diagnosis }: { finding: FindingDetail; diagnosis: Diagnosis }): ReactNode {
  const { index, severity, rule, message } = finding;
  const resource = diagnosis.subject?.findings.includes(index) ? diagnosis.resource : undefined;
  return (
    <p className="flex gap-1.5">
      <SeverityIcon severity={severity} className="mt-0.75" />
      <span>
        <Prose text={message} />{" "}
        <LinkButton className="font-mono text-xs" onClick={() => chooseFinding(index, resource)}>
          {rule}
        </LinkButton>
      </span>
    </p>
  );
}
