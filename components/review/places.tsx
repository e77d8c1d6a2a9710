import type { ReactNode } from "react";
import type { Excerpt, PlaceInContext } from "../../lib/redact/review/types";
import { Button } from "../ui/controls/button";
import { cx } from "../ui/cx";
import { ScrollArea } from "../ui/layout/panel";
import { Badge } from "../ui/text/badge";
import { LogText } from "../ui/text/log-text";
import { LineLink } from "./line-link";

export const FIRST_PLACES = 30;
const MOST_PLACES = 300;
const COLUMNS = "grid grid-cols-[4.5rem_minmax(0,1fr)] md:grid-cols-[4.5rem_minmax(0,1fr)_minmax(0,1fr)]";

interface PlacesProps {
  places: readonly PlaceInContext[];
  /** How many were asked for. */
  limit: number;
  onMore(limit: number): void;
}

/** The lines on which a value stands, before and after redaction. */
export function Places({ places, limit, onMore }: PlacesProps): ReactNode {
  return (
    <ScrollArea label="Places of this value">
      <div
        className={cx(
          COLUMNS,
          "sticky top-0 border-b bg-surface py-0.5 font-medium text-muted text-xs *:px-3 max-md:hidden",
        )}
      >
        <span className="text-right">Line</span>
        <span>Original</span>
        <span>Redacted</span>
      </div>
      <ol>
        {places.map((place, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: one line may hold the value several times.
          <PlaceRow key={index} place={place} />
        ))}
      </ol>
      {places.length >= limit && (
        <p className="p-2 text-center text-muted">
          {limit < MOST_PLACES ? (
            <Button size="sm" onClick={() => onMore(limit + 3 * FIRST_PLACES)}>
              Show more places
            </Button>
          ) : (
            "For the rest, search the Log view."
          )}
        </p>
      )}
    </ScrollArea>
  );
}

function PlaceRow({ place: { input, line, original, redacted, replaced } }: { place: PlaceInContext }): ReactNode {
  const cell = "whitespace-pre-wrap break-all px-3 py-1 font-mono text-xs leading-4.5 md:border-l";
  return (
    <li className={cx(COLUMNS, "border-b")}>
      <span className="flex flex-col items-end px-3 py-0.5 max-md:row-span-2">
        <LineLink input={input} line={line} />
        {!replaced && <Badge tone="warning">Stays</Badge>}
      </span>
      <span className={cell}>
        {original.before}
        <mark className={replaced ? "bg-danger-strong" : undefined}>{original.text}</mark>
        {original.after}
      </span>
      <span className={cx(cell, "max-md:border-t max-md:border-dashed")}>
        <MarkedExcerpt excerpt={redacted} className={replaced ? "bg-success-strong" : undefined} />
      </span>
    </li>
  );
}

function MarkedExcerpt({
  excerpt: { before, text, after },
  className,
}: {
  excerpt: Excerpt;
  className?: string;
}): ReactNode {
  return (
    <LogText
      text={before + text + after}
      marks={[{ from: before.length, to: before.length + text.length, className }]}
    />
  );
}
