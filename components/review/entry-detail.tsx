import { type ReactNode, useState } from "react";
import type { EntryRow } from "../../lib/redact/review/types";
import { keepEntry, removeEntryAgain } from "../store/decide";
import { Button } from "../ui/controls/button";
import { Toolbar } from "../ui/layout/panel";
import { Empty, Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { Original, RevealButton } from "./original";
import { FIRST_PLACES, Places } from "./places";

export function EntryDetail({ entry }: { entry: EntryRow }): ReactNode {
  const [revealed, setRevealed] = useState(false);
  const [limit, setLimit] = useState(FIRST_PLACES);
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
            <Places places={found} limit={limit} onMore={setLimit} />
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
