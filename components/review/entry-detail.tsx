import { type ReactNode, useState } from "react";
import type { EntryRow } from "../../lib/redact/review/types";
import { joined } from "../../lib/text/format";
import { keepEntry, removeEntry } from "../store/decide";
import { Button } from "../ui/controls/button";
import { Toolbar } from "../ui/layout/panel";
import { Empty, Loaded } from "../ui/loading/states";
import { useShortcuts } from "../ui/shortcuts";
import { Kbd } from "../ui/text/badge";
import { Original, RevealButton } from "./original";
import { FIRST_PLACES, Places } from "./places";
import { useCountedQuery } from "./use-counted-query";

export function EntryDetail({ entry, costs }: { entry: EntryRow; costs: readonly string[] }): ReactNode {
  const [revealed, setRevealed] = useState(false);
  const [limit, setLimit] = useState(FIRST_PLACES);
  const places = useCountedQuery("reviewPlaces", [entry.id, revealed, limit]);
  const toggleKept = (): void => (entry.removed ? keepEntry(entry.id) : removeEntry(entry.id));
  useShortcuts("Review", [
    { keys: ["v"], description: "Reveal or hide the chosen credential", run: () => setRevealed(!revealed) },
    { keys: ["e"], description: "Keep the chosen value, or remove it again", run: toggleKept },
  ]);
  return (
    <>
      <Toolbar>
        <h3 className="min-w-0 flex-1 basis-48">
          <span className="wrap-anywhere font-mono font-semibold text-masked text-xs">{entry.placeholder}</span>{" "}
          <span className="text-muted">stands for</span> <Original entry={entry} revealed={revealed} />
        </h3>
        {entry.original === undefined && <RevealButton revealed={revealed} onChange={setRevealed} />}
        <Button size="sm" aria-keyshortcuts="e" onClick={toggleKept}>
          {entry.removed ? "Keep this value" : entry.kept ? "Remove it again" : "Remove this value"}
          <span aria-hidden>
            <Kbd>e</Kbd>
          </span>
        </Button>
        <p className="w-full text-muted text-xs">
          Why: {entry.reason}. {scopeOf(entry)}
          {costs.length > 0 && (
            <b className="font-medium text-warning"> Without it, a maintainer does not see {joined(costs)}.</b>
          )}
        </p>
      </Toolbar>
      <Loaded query={places} loading="Finding its places…">
        {(found) =>
          found.length === 0 ? (
            <Empty title="No place to show">It stands only inside other values that are removed.</Empty>
          ) : (
            <Places places={found} limit={limit} onMore={setLimit} />
          )
        }
      </Loaded>
    </>
  );
}

function scopeOf({ removed, kept, global, stays }: EntryRow): string {
  if (removed && !global)
    return "It is a short or common word, so it goes only where it is that value, or part of that name.";
  if (removed) return stays ? "Replaced, except inside values that stay." : "Replaced wherever it occurs.";
  const why = kept ? "You chose to keep it" : "Its kind is switched off";
  return stays === 0
    ? `${why}, but another value that is removed overlaps it wherever it stands.`
    : `${why}, so it stays.`;
}
