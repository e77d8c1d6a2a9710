import { BookMarked } from "lucide-react";
import type { ReactNode } from "react";
import type { KnownIssueMatch } from "../../../lib/engine/report";
import { firstOf } from "../../../lib/share/describe";
import { describeFix } from "../../../lib/share/known-issues";
import { printable } from "../../../lib/share/printable";
import { ScrollArea } from "../../ui/layout/panel";
import { LineLink } from "../../ui/text/line-link";

const RESOURCES_LISTED = 2;

/** A band above the diff and the calls, which stays in sight when those scroll to a finding's lines. */
export function KnownIssues({ issues }: { issues: readonly KnownIssueMatch[] }): ReactNode {
  if (issues.length === 0) return null;
  return (
    <ScrollArea label="Known issues" hintsMore className="max-h-32 flex-none! divide-y border-b bg-sunken">
      {issues.map((issue) => (
        <KnownIssue key={issue.link + issue.title} issue={issue} />
      ))}
    </ScrollArea>
  );
}

/** A pack's words are shown as they are. The link's text is its address, so it cannot pass for another. */
function KnownIssue({ issue }: { issue: KnownIssueMatch }): ReactNode {
  const { title, version, workaround, link, pack, findings, resources, evidence } = issue;
  return (
    <div className="wrap-anywhere flex gap-2 px-4 pt-1.5 pb-0.5">
      <BookMarked aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
      <div className="min-w-0">
        <h2 className="font-semibold">
          {version ? "Known issue" : "Perhaps a known issue"}: {printable(title)}
        </h2>
        <p className="text-xs">
          {describeFix(issue)} {workaround && printable(workaround)}
        </p>
        <p className="flex flex-wrap items-center gap-x-3 text-muted text-xs">
          <a href={link} target="_blank" rel="noreferrer" className="py-1 text-accent underline">
            {link}
          </a>
          <span>from the pack {pack}</span>
          {findings.length === 0 && <span>{firstOf(resources, RESOURCES_LISTED).join(", ")}</span>}
          <LineLink place={evidence[0]} />
        </p>
      </div>
    </div>
  );
}
