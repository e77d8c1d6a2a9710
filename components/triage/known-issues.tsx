import { BookMarked } from "lucide-react";
import type { ReactNode } from "react";
import type { KnownIssueMatch } from "../../lib/engine/known-issues";
import { firstOf } from "../../lib/share/describe";
import { describeFix } from "../../lib/share/known-issues";
import { printable } from "../../lib/share/printable";
import { LineLink } from "../ui/text/line-link";

const RESOURCES_LISTED = 2;

/** A pack's words are shown as they are. The link's text is its address, so it cannot pass for another. */
export function KnownIssues({ issues }: { issues: readonly KnownIssueMatch[] }): ReactNode {
  return issues.map((issue, index) => (
    <section
      key={issue.link + issue.title}
      aria-label={issues.length > 1 ? `Known issue ${index + 1}` : "Known issue"}
      className="wrap-anywhere mx-3 my-2 shrink-0 rounded-md border border-l-3 border-l-accent px-2.5 py-1.5 text-xs"
    >
      <p className="flex items-center gap-1.5 text-muted">
        <BookMarked aria-hidden className="size-3.5 shrink-0 text-accent" />
        <span className="mr-auto">
          {issue.version ? "Known issue" : "Perhaps a known issue"}
          {issue.resources.length > 0 && ` of ${firstOf(issue.resources, RESOURCES_LISTED).join(", ")}`}, says the pack{" "}
          {issue.pack}
        </span>
        <LineLink place={issue.evidence[0]} className="shrink-0" />
      </p>
      <h3 className="font-semibold text-sm">{printable(issue.title)}</h3>
      <p className="mt-0.5">
        {describeFix(issue)} {issue.workaround && printable(issue.workaround)}
      </p>
      <a href={issue.link} target="_blank" rel="noreferrer" className="inline-block py-1 text-accent underline">
        {issue.link}
      </a>
    </section>
  ));
}
