import { FileQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../../lib/text/format";
import type { Summary } from "../../../lib/views/triage/summary";
import { LinkButton } from "../../ui/controls/button";
import { ScrollArea } from "../../ui/layout/panel";
import { Empty } from "../../ui/loading/states";
import { showChecklist } from "../choice";
import { Unchecked } from "../overview/checklist-dialog";

/** Never green, and never "fine": silence only means that no rule fired on what is there. */
export function NoFindings({ summary, hasResource }: { summary: Summary; hasResource: boolean }): ReactNode {
  const { findings, unchecked, errors } = summary;
  if (findings > 0) {
    return (
      <p className="shrink-0 border-b px-4 py-2 text-muted">
        No finding is about this {hasResource ? "resource" : "run"}.
      </p>
    );
  }
  if (summary.overview.notices.some(({ id }) => id === "nothing-found")) {
    return (
      <Empty icon={FileQuestion} title="Nothing could be checked">
        The text is still redacted, and you can share it.
      </Empty>
    );
  }
  return (
    <ScrollArea label="Diagnosis" hintsMore className="flex-none! border-b px-4 py-3 md:max-h-[45%]">
      <h2 className="font-semibold text-base">
        {unchecked.length > 0 ? "No findings, but not everything could be checked" : "No known bug was found"}
      </h2>
      {errors > 0 && (
        <p className="font-medium text-danger">The input holds {counted(errors, "error")} that no rule explains.</p>
      )}
      {summary.rewritten > 0 && (
        <p className="font-medium text-warning">
          Terraform says that {counted(summary.rewritten, "value was", "values were")} saved otherwise than planned. The
          next plan may show a diff there.
        </p>
      )}
      <Unchecked summary={summary} />
      {unchecked.length > 0 && (
        <LinkButton className="min-h-6" onClick={() => showChecklist(true)}>
          See what to ask for
        </LinkButton>
      )}
    </ScrollArea>
  );
}
