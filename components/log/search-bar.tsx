import { CaseSensitive, ChevronDown, ChevronUp, Regex } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
import { counted } from "../../lib/text/format";
import type { Search } from "../../lib/views/text/pattern";
import { ask } from "../store/engine";
import { IconButton } from "../ui/controls/button";
import { MainSearch } from "../ui/controls/main-search";
import { JobStatus } from "../ui/loading/job-status";
import type { ListJob } from "../ui/loading/use-job";
import { useShortcuts } from "../ui/shortcuts";
import { goToLine, logSearch } from "./log-state";

interface SearchBarProps {
  input: number;
  line: number | undefined;
  hits: ListJob<[input: number, search: Search]>;
}

export function SearchBar({ input, line, hits }: SearchBarProps): ReactNode {
  const search = logSearch.use();

  // A step that is asked for straight after typing waits for the first match.
  const [wanted, setWanted] = useState<{ search: Search; direction: 1 | -1 }>();
  const step = (direction: 1 | -1): void => setWanted({ search, direction });
  const canStep = wanted?.search === search && hits.args?.[1].text === search.text && hits.count > 0;
  useEffect(() => {
    if (!canStep) return;
    setWanted(undefined);
    // If the worker cannot answer, the list of matches says so.
    ask("nextHit", input, search, line ?? 0, wanted.direction).then(
      (hit) => hit !== undefined && goToLine(hit),
      () => undefined,
    );
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
  }

  useShortcuts("Search", [
    { keys: ["n"], description: "Next match", run: () => step(1) },
    { keys: ["N"], description: "Previous match", run: () => step(-1) },
  ]);

  return (
    <search className="flex min-w-0 flex-wrap items-center gap-1">
      <MainSearch
        label="Search the log"
        value={search.text}
        onChange={(text) => logSearch.set({ text })}
        onKeyDown={onKeyDown}
        aria-invalid={hits.error !== undefined}
        className="w-56 lg:w-72"
      />
      <IconButton
        icon={CaseSensitive}
        label="Match case"
        aria-pressed={search.matchCase}
        onClick={() => logSearch.set({ matchCase: !search.matchCase })}
      />
      <IconButton
        icon={Regex}
        label="Regular expression"
        aria-pressed={search.regex}
        onClick={() => logSearch.set({ regex: !search.regex })}
      />
      <IconButton icon={ChevronUp} label="Previous match" disabled={hits.count === 0} onClick={() => step(-1)} />
      <IconButton icon={ChevronDown} label="Next match" disabled={hits.count === 0} onClick={() => step(1)} />
      {hits.error && (
        <span role="alert" className="text-danger text-xs">
          {hits.error.message}
        </span>
      )}
      {hits.args !== undefined && <JobStatus job={hits}>{counted(hits.count, "matching line")}</JobStatus>}
    </search>
  );
}
