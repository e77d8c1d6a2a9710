import { FilterX, X } from "lucide-react";
import type { ReactNode } from "react";
import type { RequestFacets } from "../../lib/views/requests/requests-view";
import { Button } from "../ui/controls/button";
import { Facet } from "../ui/controls/facet";
import { Checkbox } from "../ui/controls/fields";
import { MainSearch } from "../ui/controls/main-search";
import { clearFilter, isFiltered, requestFilter } from "./request-state";

export function RequestFilters({ facets }: { facets: RequestFacets }): ReactNode {
  const filter = requestFilter.use();
  return (
    <>
      <MainSearch
        label="Filter requests"
        value={filter.text}
        onChange={(text) => requestFilter.set({ text })}
        className="w-48"
      />
      <Checkbox
        checked={filter.inBodies}
        onChange={(inBodies) => requestFilter.set({ inBodies })}
        className="mr-1 gap-1.5! text-xs"
      >
        In bodies too
      </Checkbox>
      {(["Method", "Status", "Host", "Provider", "Resource"] as const).map((label) => {
        const name = label.toLowerCase() as Lowercase<typeof label>;
        return (
          <Facet
            key={name}
            label={label}
            facet={facets[name]}
            value={filter[name]}
            onChange={(value) => requestFilter.set({ [name]: value })}
            typable={name === "resource"}
          />
        );
      })}
      {facets.hasRepeats && (
        <Checkbox
          checked={filter.hideRepeats}
          onChange={(hideRepeats) => requestFilter.set({ hideRepeats })}
          className="ml-1 gap-1.5! text-xs"
        >
          <span title="Keeps the first of each call's attempts or polls">Hide repeats</span>
        </Checkbox>
      )}
      {filter.endpoint !== "" && (
        <Button size="sm" icon={X} title="Show every endpoint" onClick={() => requestFilter.set({ endpoint: "" })}>
          <span className="max-w-64 truncate">{filter.endpoint}</span>
        </Button>
      )}
      {isFiltered(filter) && (
        <Button variant="quiet" size="sm" icon={FilterX} onClick={clearFilter}>
          Clear filters
        </Button>
      )}
    </>
  );
}
