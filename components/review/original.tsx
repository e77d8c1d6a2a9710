import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { KIND_INFO } from "../../lib/redact/kinds";
import type { EntryRow } from "../../lib/redact/review/types";
import { Button } from "../ui/controls/button";
import { useQuery } from "../ui/loading/use-query";

const SHOWN_CHARS = 2000;

export function HiddenCredential(): ReactNode {
  return (
    <span role="img" aria-label="hidden" className="text-muted">
      ••••••••••••
    </span>
  );
}

export function RevealButton({
  revealed,
  onChange,
}: {
  revealed: boolean;
  onChange(revealed: boolean): void;
}): ReactNode {
  return (
    <Button size="sm" icon={revealed ? EyeOff : Eye} onClick={() => onChange(!revealed)}>
      {revealed ? "Hide" : "Reveal"}
    </Button>
  );
}

/** What a placeholder stands for. A credential does not reach the page until it is `revealed`. */
export function Original({ entry, revealed }: { entry: EntryRow; revealed: boolean }): ReactNode {
  const { data } = useQuery("reveal", revealed ? [entry.id] : undefined);
  const text = data && data.length > SHOWN_CHARS ? `${data.slice(0, SHOWN_CHARS)}…` : data;
  return <span className="wrap-anywhere font-mono text-xs">{text ?? entry.original ?? <HiddenCredential />}</span>;
}

export function EntryCard({ entry }: { entry: EntryRow }): ReactNode {
  const [revealed, setRevealed] = useState(false);
  return (
    <div className="flex items-start justify-between gap-3">
      <div className="min-w-0">
        <p>
          <span className="wrap-anywhere font-mono text-masked text-xs">{entry.placeholder}</span>{" "}
          <span className="text-muted">stands for</span> <Original entry={entry} revealed={revealed} />
        </p>
        <p className="text-muted text-xs">
          {KIND_INFO[entry.kind].label}: {entry.reason}
        </p>
      </div>
      {entry.original === undefined && <RevealButton revealed={revealed} onChange={setRevealed} />}
    </div>
  );
}
