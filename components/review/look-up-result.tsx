import type { ReactNode } from "react";
import { Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { EntryCard } from "./original";

const MAX_SHOWN = 100;

export function LookUpResult({ text }: { text: string }): ReactNode {
  return (
    <Loaded query={useQuery("reviewLookUp", [text])}>
      {(entries) =>
        entries.length === 0 ? (
          <p className="text-muted">
            No original is known here. A placeholder that was already in the file can be looked up only by whoever
            redacted it.
          </p>
        ) : (
          <ul className="divide-y">
            {entries.slice(0, MAX_SHOWN).map((entry) => (
              <li key={entry.id} className="py-2 first:pt-0 last:pb-0">
                <EntryCard entry={entry} />
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}
