import type { ReactNode } from "react";
import { type Both, SIDES } from "../../lib/compare/comparison";
import { ABSENT, SIDE_NAMES } from "../../lib/share/comparison/words";
import { counted } from "../../lib/text/format";
import type { ComparisonSummary, DetailRow, DifferenceView } from "../../lib/views/compare/compare-view";
import { changedCharacters } from "../../lib/views/text/changed-characters";
import { select, useRoute } from "../store/route";
import { cx } from "../ui/cx";
import { Callout, Heading, ScrollArea } from "../ui/layout/panel";
import { Empty, Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { LogText } from "../ui/text/log-text";
import { Prose } from "../ui/text/prose";
import { DifferenceBadge } from "./difference-badge";
import { SideLines } from "./side-lines";

interface DifferencePaneProps {
  pair: Both<number>;
  index: number;
  lead: ComparisonSummary["lead"];
}

export function DifferencePane({ pair, index, lead }: DifferencePaneProps): ReactNode {
  const query = useQuery("compareDifference", [pair, index]);
  return (
    <Loaded query={query}>
      {(view) => (view ? <Difference view={view} lead={lead} /> : <Empty title="Choose a difference" />)}
    </Loaded>
  );
}

function Difference({ view, lead }: { view: DifferenceView } & Pick<DifferencePaneProps, "lead">): ReactNode {
  const field = useRoute(({ selection }) => selection.field ?? 0);
  const detail = view.details.at(field);
  return (
    <>
      <ScrollArea label="The difference" hintsMore className="flex-none space-y-2 p-3 md:max-h-[55%]">
        {lead && (
          <Callout title={lead.heading}>
            <Prose text={lead.reason} />
          </Callout>
        )}
        <Heading className="flex items-start gap-2">
          <DifferenceBadge item={view} />
          <LogText text={view.subject} className="wrap-anywhere min-w-0 font-mono" />
        </Heading>
        {view.note && (
          <p className="wrap-anywhere">
            <Prose text={view.note} />
          </p>
        )}
        {view.resources.length > 0 && (
          <p className="wrap-anywhere text-muted text-xs">
            For <LogText text={view.resources.join(", ")} className="font-mono" />
          </p>
        )}
        {view.details.length > 0 && <Details details={view.details} chosen={field} />}
        {view.moreDetails > 0 && (
          <p className="text-muted text-xs">And {counted(view.moreDetails, "more field")}, which the JSON lists.</p>
        )}
      </ScrollArea>
      <div className="grid min-h-0 flex-1 border-t max-md:min-h-[40rem] max-md:grid-rows-2 md:grid-cols-2 md:divide-x">
        {SIDES.map((side) => {
          const own = detail?.places[side];
          const lacks = view.change === (side === "good" ? "added" : "removed");
          const places = own ? [own] : view.places[side];
          return (
            <SideLines
              key={`${side} ${view.index} ${field}`}
              side={side}
              places={places}
              word={detail?.word ?? ""}
              lacks={lacks}
            />
          );
        })}
      </div>
    </>
  );
}

function Details({ details, chosen }: { details: DetailRow[]; chosen: number }): ReactNode {
  return (
    <table className="w-full table-fixed text-left text-xs">
      <thead className="text-muted">
        <tr className="border-b *:px-2 *:py-1 *:font-medium">
          <th className="w-[28%]">What differs</th>
          {SIDES.map((side) => (
            <th key={side}>{SIDE_NAMES[side]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {details.map((detail, at) => (
          <tr
            key={detail.name}
            className={cx("wrap-anywhere border-b align-top font-mono *:px-2", at === chosen && "bg-sunken")}
          >
            <th scope="row" className="font-normal">
              <button
                type="button"
                aria-pressed={at === chosen}
                title="Show its lines"
                onClick={() => select({ field: at })}
                className="min-h-6 w-full py-1 text-left text-accent hover:underline aria-pressed:font-semibold aria-pressed:text-ink"
              >
                {detail.name}
                {detail.count > 1 && <span className="font-normal font-sans text-muted"> ×{detail.count}</span>}
              </button>
            </th>
            <Values detail={detail} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Values({ detail }: { detail: DetailRow }): ReactNode {
  const changed = detail.good && detail.bad ? changedCharacters(detail.good, detail.bad) : undefined;
  return SIDES.map((side) => {
    const text = detail[side];
    const marks = changed?.[side === "good" ? "before" : "after"];
    return (
      <td key={side} className="py-1">
        {text === undefined ? (
          <span className="font-sans text-muted">{ABSENT}</span>
        ) : (
          <LogText text={text} marks={marks} />
        )}
      </td>
    );
  });
}
