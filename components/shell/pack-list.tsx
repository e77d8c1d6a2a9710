import type { ReactNode } from "react";
import { type Pack, packTitle } from "../../lib/packs/pack";
import { counted, joined } from "../../lib/text/format";
import { removePack } from "../store/pack-file";
import { usePacks } from "../store/packs";
import { Button } from "../ui/controls/button";

export function PackList({ className }: { className?: string }): ReactNode {
  const packs = usePacks((state) => state.packs);
  if (packs.length === 0) return null;
  return (
    <div className={className}>
      <ul aria-label="Packs" className="divide-y rounded-lg border bg-surface">
        {packs.map((pack) => (
          <li key={pack.name} className="flex items-center justify-between gap-4 px-3 py-1.5">
            <span className="wrap-anywhere">
              Pack <b className="font-semibold">{packTitle(pack)}</b>
              <span className="text-muted">: {contentsOf(pack)}</span>
            </span>
            <Button size="sm" aria-label={`Remove the pack ${pack.name}`} onClick={() => removePack(pack)}>
              Remove
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function contentsOf({
  knownIssues = [],
  secretKeys = [],
  containers = [],
  tokens = [],
  hosts = {},
  words = [],
  debug,
}: Pack): string {
  const counts: [number, string][] = [
    [knownIssues.length, "known issue"],
    [secretKeys.length + containers.length, "secret key"],
    [tokens.length, "token shape"],
    [Object.values(hosts).flat().length, "host"],
    [words.length, "word"],
  ];
  const parts = counts.flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : []));
  return joined(debug ? [...parts, "a debug switch"] : parts) || "empty";
}
