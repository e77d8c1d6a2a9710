import { type ReactNode, useState } from "react";
import type { EntryRow, Excerpt, PlaceInContext } from "../../lib/redact/review/types";
import { keepEntry, removeEntryAgain } from "../store/decide";
import { Button } from "../ui/controls/button";
import { cx } from "../ui/cx";
import { ScrollArea, Toolbar } from "../ui/layout/panel";
import { Empty, Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { Badge } from "../ui/text/badge";
import { LogText } from "../ui/text/log-text";
import { LineLink } from "./line-link";
import { Original, RevealButton } from "./original";

const PLACES_STEP = 30;
const MAX_PLACES = 300;
const COLUMNS = "grid grid-cols-[4.5rem_minmax(0,1fr)] md:grid-cols-[4.5rem_minmax(0,1fr)_minmax(0,1fr)]";

export function EntryDetail({ entry }: { entry: EntryRow }): ReactNode {
  const [revealed, setRevealed] = useState(false);
  const [limit, setLimit] = useState(PLACES_STEP);
  const places = useQuery("reviewPlaces", [entry.id, revealed, limit]);
  const toggleKept = (): void => (entry.kept ? removeEntryAgain(entry.id) : keepEntry(entry.id));
  const canToggle = entry.kept || entry.removed;
  useShortcuts("Review", [
    { keys: ["v"], description: "Reveal or hide the chosen credential", run: () => setRevealed(!revealed) },
    { keys: ["e"], description: "Keep the chosen value, or remove it again", run: () => canToggle && toggleKept() },
  ]);
  return (
    <>
      <Toolbar>
        <h3 className="min-w-0 flex-1 basis-48">
          <span className="wrap-anywhere font-mono font-semibold text-masked text-xs">{entry.placeholder}</span>{" "}
          <span className="text-muted">stands for</span> <Original entry={entry} revealed={revealed} />
        </h3>
        {entry.original === undefined && <RevealButton revealed={revealed} onChange={setRevealed} />}
        {canToggle && (
          <Button size="sm" onClick={toggleKept}>
            {entry.kept ? "Remove it again" : "Keep this value"}
          </Button>
        )}
        <p className="w-full text-muted text-xs">
          Why: {entry.reason}. {scopeOf(entry)}
        </p>
      </Toolbar>
      <Loaded query={places} loading="Finding its places…">
        {(found) =>
          found.length === 0 ? (
            <Empty title="No place to show">
              It stands only inside another removed value, or it is not in this log.
            </Empty>
          ) : (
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
                {found.map((place, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: one line may hold the value several times.
                  <PlaceRow key={index} place={place} />
                ))}
              </ol>
              {found.length >= limit && (
                <p className="p-2 text-center text-muted">
                  {limit < MAX_PLACES ? (
                    <Button size="sm" onClick={() => setLimit(limit + 3 * PLACES_STEP)}>
                      Show more places
                    </Button>
                  ) : (
                    "For the rest, search the Log view for the placeholder."
                  )}
                </p>
              )}
            </ScrollArea>
          )
        }
      </Loaded>
    </>
  );
}

function scopeOf({ removed, kept, global }: EntryRow): string {
  if (!removed) return kept ? "You chose to keep it." : "Its kind is switched off, so it stays.";
  return global
    ? "Replaced wherever it occurs."
    : "It is a short or common word, so it goes only where it is that value. Check its other places below.";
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
