import type { ReactNode } from "react";
import { create } from "zustand";
import type { NamedCost } from "../../lib/engine/review-listing";
import { costLead } from "../../lib/redact/review/wording";
import { counted, formatCount } from "../../lib/text/format";
import { keepEntries } from "../store/decide";
import { useLog } from "../store/log";
import { Button, LinkButton } from "../ui/controls/button";
import { Callout, ScrollArea } from "../ui/layout/panel";
import { type Query, useQuery } from "../ui/loading/use-query";
import { LineLink } from "./line-link";

/** The answer takes a second analysis, so a larger log is checked only when the user asks. */
const UNASKED_BYTES = 16 * 2 ** 20;
const VALUES_SHOWN = 8;

/** The serial of the log for which the user asked. */
const useAsked = create<{ serial?: number }>(() => ({}));

function useCostQuery(): Query<NamedCost[]> | undefined {
  const { serial, opened } = useLog();
  const bytes = opened?.inputs.reduce((sum, input) => sum + input.bytes, 0) ?? 0;
  const isWanted = useAsked((asked) => asked.serial === serial) || bytes <= UNASKED_BYTES;
  const query = useQuery("reviewCosts", isWanted ? [] : undefined);
  return isWanted ? query : undefined;
}

/** For an entry, the rules whose findings it hides. */
export function useRulesHiddenBy(): (id: number) => string[] {
  const costs = useCostQuery()?.data?.filter(({ isTried }) => isTried) ?? [];
  return (id) => [...new Set(costs.filter(({ needs }) => needs.some((it) => it.id === id)).map(({ rule }) => rule))];
}

export function Costs(): ReactNode {
  const query = useCostQuery();
  const serial = useLog((log) => log.serial);
  const isAsked = useAsked((asked) => asked.serial === serial);
  const costs = query?.data ?? [];
  if (costs.length > 0) {
    return (
      <Callout
        role="status"
        tone="warning"
        className="mt-3"
        title={`The redaction hides ${counted(costs.length, "finding")}`}
      >
        <ScrollArea label="Hidden findings" className="max-h-24">
          {costs.map((cost) => (
            <CostRow key={`${cost.rule} ${cost.place.input} ${cost.place.lines}`} cost={cost} />
          ))}
        </ScrollArea>
      </Callout>
    );
  }
  if (query && !isAsked && !query.error) return null;
  return (
    <p role="status" className="mt-2 text-muted text-xs">
      {query ? (
        (query.error?.message ??
        (query.loading ? "Analysing the log with your own values…" : "The redaction hides no finding."))
      ) : (
        <LinkButton onClick={() => useAsked.setState({ serial })}>
          Check whether the redaction hides a finding
        </LinkButton>
      )}
    </p>
  );
}

function CostRow({ cost }: { cost: NamedCost }): ReactNode {
  const { rule, place, needs, isTried } = cost;
  const shown = needs.slice(0, VALUES_SHOWN);
  return (
    <p className="flex flex-wrap items-center gap-x-2 py-0.5">
      <span>
        <code className="font-mono text-xs">{rule}</code> at line <LineLink input={place.input} line={place.lines[0]} />
      </span>
      <span>
        {costLead(cost)}{" "}
        <code className="font-mono font-semibold text-xs">{shown.map(({ text }) => text).join(", ")}</code>
        {needs.length > shown.length && ` and ${formatCount(needs.length - shown.length)} more`}
      </span>
      {isTried && needs.length > 0 && needs.length === shown.length && (
        <Button size="sm" onClick={() => keepEntries(needs.map(({ id }) => id))}>
          {needs.length === 1 ? "Keep it" : "Keep them"}
        </Button>
      )}
    </p>
  );
}
