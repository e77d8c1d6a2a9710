import { type ReactNode, useState } from "react";
import { groupBy } from "../../../lib/base/group";
import { formatCount } from "../../../lib/text/format";
import type { EvidenceLink, FindingDetail } from "../../../lib/views/triage/story";
import { openExchange } from "../../requests/request-state";
import { LinkButton } from "../../ui/controls/button";
import { LineLink } from "../../ui/text/line-link";
import { Prose } from "../../ui/text/prose";

const FIRST = 3;

export function EvidenceLinks({ finding: { evidence, moreEvidence } }: { finding: FindingDetail }): ReactNode {
  const [all, setAll] = useState(evidence.length <= FIRST + 2);
  const groups = groupBy(all ? evidence : evidence.slice(0, FIRST), ({ label }) => label);
  return (
    <dd className="flex flex-wrap items-baseline gap-x-4 gap-y-1 text-xs">
      {Array.from(groups, ([label, items]) => (
        <span key={label} className="flex flex-wrap items-baseline gap-x-1.5 gap-y-1">
          <span>
            <Prose text={label} />
          </span>
          {items.map((item) => (
            <Links key={`${item.input} ${item.lines} ${item.field}`} item={item} />
          ))}
        </span>
      ))}
      {!all && (
        <LinkButton className="min-h-6" onClick={() => setAll(true)}>
          {formatCount(evidence.length + moreEvidence - FIRST)} more
        </LinkButton>
      )}
      {all && moreEvidence > 0 && (
        <span className="text-muted">and {formatCount(moreEvidence)} more, under their resources</span>
      )}
    </dd>
  );
}

/** The lines, after the call that they are part of. */
function Links({ item }: { item: EvidenceLink }): ReactNode {
  const { message } = item;
  return (
    <span className="inline-flex divide-x overflow-hidden rounded-md border *:rounded-none *:px-1.5 *:no-underline *:-outline-offset-2! *:hover:bg-hover">
      {message && (
        <LinkButton
          title="Open in Requests"
          className="min-h-6"
          onClick={() => openExchange(message.exchange, message.side)}
        >
          {message.side} {message.exchange + 1}
        </LinkButton>
      )}
      <LineLink place={item} />
    </span>
  );
}
