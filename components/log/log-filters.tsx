import { FilterX } from "lucide-react";
import type { ReactNode } from "react";
import type { LineLevel } from "../../lib/views/log/log-lines";
import { Button } from "../ui/controls/button";
import { Facet } from "../ui/controls/facet";
import { Checkbox } from "../ui/controls/fields";
import { cx } from "../ui/cx";
import { Toolbar } from "../ui/layout/panel";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { LEVELS } from "./levels";
import { isFiltered, logFilter, logLook, NO_FILTER } from "./log-state";

const ALL_LEVELS = Object.keys(LEVELS) as LineLevel[];

export function LogFilters(): ReactNode {
  const filter = logFilter.use();
  const facets = useQuery("logFacets", []).data;
  const toggleCore = (): void => logFilter.set({ hideCore: !filter.hideCore });
  const { hideHeads } = logLook.use();
  const toggleHeads = (): void => logLook.set({ hideHeads: !hideHeads });
  useShortcuts("Log filters", [
    { keys: ["h"], description: "Hide or show core's chatter", run: toggleCore },
    { keys: ["t"], description: "Hide or show timestamps and loggers", run: toggleHeads },
  ]);

  function showLevel(level: LineLevel, shown: boolean): void {
    const hiddenLevels = ALL_LEVELS.filter((it) => (it === level ? !shown : filter.hiddenLevels.includes(it)));
    logFilter.set({ hiddenLevels });
  }

  return (
    <Toolbar>
      <fieldset aria-label="Levels" className="mr-1 flex flex-wrap gap-x-3">
        {ALL_LEVELS.map((level) => (
          <Checkbox
            key={level}
            checked={!filter.hiddenLevels.includes(level)}
            onChange={(shown) => showLevel(level, shown)}
            className={cx("gap-1.5! text-xs", LEVELS[level].ink)}
          >
            {LEVELS[level].name}
          </Checkbox>
        ))}
      </fieldset>
      {(["Provider", "Resource", "Phase"] as const).map((label) => {
        const name = label.toLowerCase() as Lowercase<typeof label>;
        return (
          facets && (
            <Facet
              key={name}
              label={label}
              facet={facets[name]}
              value={filter[name]}
              onChange={(value) => logFilter.set({ [name]: value })}
              typable={name === "resource"}
            />
          )
        );
      })}
      <Checkbox checked={filter.hideCore} onChange={toggleCore} className="ml-1 gap-1.5! text-xs">
        <span title="What Terraform itself logs below a warning">Hide core's chatter</span>
      </Checkbox>
      <Checkbox checked={hideHeads} onChange={toggleHeads} className="ml-1 gap-1.5! text-xs">
        <span title="The date, level and logger that start a line">Hide timestamps</span>
      </Checkbox>
      {isFiltered(filter) && (
        <Button variant="quiet" size="sm" icon={FilterX} onClick={() => logFilter.set(NO_FILTER)}>
          Clear filters
        </Button>
      )}
    </Toolbar>
  );
}
