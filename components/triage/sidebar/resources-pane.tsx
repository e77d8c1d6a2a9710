import { ListFilter } from "lucide-react";
import { type ReactNode, useId } from "react";
import { counted, formatCount } from "../../../lib/text/format";
import type { ResourceFilter, ResourceRow } from "../../../lib/views/triage/resource-list";
import { screenState } from "../../store/screen-state";
import { IconButton } from "../../ui/controls/button";
import { SearchInput, Select } from "../../ui/controls/fields";
import { cx } from "../../ui/cx";
import { Heading, Toolbar } from "../../ui/layout/panel";
import { useActiveRow } from "../../ui/lists/use-active-row";
import { useWorkerRows } from "../../ui/lists/use-worker-rows";
import { VirtualList } from "../../ui/lists/virtual-list";
import { ErrorState, Loaded } from "../../ui/loading/states";
import { useQuery } from "../../ui/loading/use-query";
import { useShortcuts } from "../../ui/shortcuts";
import { Badge } from "../../ui/text/badge";
import { SeverityIcon } from "../../ui/text/severity";
import { AddressText } from "../../ui/text/tail-text";
import { chooseResource, showDiagnosis, useRun } from "../choice";
import { ACTIONS, DIFF_KINDS, diffKindMeaning, NO_ADDRESS } from "../words";

const NO_FILTER: ResourceFilter = { text: "", show: "all" };
const resourceFilter = screenState({ ...NO_FILTER, open: false });

const SHOW_OPTIONS = [
  { value: "all", label: "All resources" },
  { value: "findings", label: "With findings" },
  { value: "false", label: "False diffs" },
  { value: "real", label: "Real changes" },
  { value: "rewritten", label: "With rewritten values" },
  { value: "unchanged", label: "No change shown" },
] as const;

interface ResourcesPaneProps {
  chosen: number | undefined;
  /** Telling the false diffs reads every plan again, so it waits until the chosen one is on screen. */
  mayJudge: boolean;
}

export function ResourcesPane({ chosen, mayJudge }: ResourcesPaneProps): ReactNode {
  const { open, ...filter } = resourceFilter.use();
  const run = useRun();
  const diffKinds = useQuery("judgeResources", mayJudge ? [run] : undefined);
  const judged = mayJudge && !diffKinds.loading;
  const query = useQuery("resourceList", [run, filter, chosen ?? null, judged]);
  const { count = 0, total = 0, row } = query.data ?? {};
  const window = useWorkerRows("resourceRows", [run, filter], count, Number(judged));
  const [active, moveTo] = useActiveRow({
    listKey: JSON.stringify([run, filter, judged]),
    chosen,
    chosenRow: row,
    itemAt: async (index) => (await window.fetchRow(index))?.index,
    choose: chooseResource,
  });
  const id = useId();
  useShortcuts("Resources", [
    { keys: ["r"], description: "Go to the resources", run: () => document.getElementById(id)?.focus() },
  ]);

  const falseDiffs = diffKinds.data?.false ?? 0;
  const tally = falseDiffs > 0 ? counted(falseDiffs, "false diff") : query.data?.applied;
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <Toolbar oneLine className="pr-1.5">
        <Heading>Resources</Heading>
        <span className="mr-auto truncate text-muted text-xs tabular-nums">
          {count < total && `${formatCount(count)} of `}
          {formatCount(total)}
          {count === total && tally && ` (${tally})`}
        </span>
        {total > 0 && (
          <IconButton
            icon={ListFilter}
            label="Filter the resources"
            aria-pressed={open}
            onClick={() => resourceFilter.set({ ...NO_FILTER, open: !open })}
          />
        )}
      </Toolbar>
      {open && (
        <div className="grid shrink-0 gap-1.5 border-b p-2">
          <SearchInput label="Search addresses" value={filter.text} onChange={(text) => resourceFilter.set({ text })} />
          <Select
            label="Which resources"
            value={filter.show}
            options={SHOW_OPTIONS}
            onChange={(show) => resourceFilter.set({ show })}
          />
        </div>
      )}
      <Loaded query={query}>
        {() => {
          if (window.error) return <ErrorState error={window.error} />;
          if (count === 0) {
            return (
              <p className="px-3 py-2 text-muted">
                {total > 0 ? "None passes this filter." : `The ${run === null ? "input" : "run"} names none.`}
              </p>
            );
          }
          return (
            <VirtualList
              id={id}
              label="Resources"
              count={count}
              rowHeight={44}
              active={active}
              onActiveChange={moveTo}
              onRangeChange={window.onRangeChange}
              className="min-h-0 flex-1 max-md:max-h-56 max-md:flex-auto"
              rowProps={() => ({
                onClickCapture: showDiagnosis,
                className:
                  "flex cursor-pointer flex-col justify-center border-l-3 border-l-transparent pr-2 pl-2.25 text-xs hover:bg-hover aria-selected:border-l-accent aria-selected:bg-selected",
              })}
              renderRow={(index) => <Resource row={window.rowAt(index)} />}
            />
          );
        }}
      </Loaded>
    </div>
  );
}

function Resource({ row }: { row: ResourceRow | undefined }): ReactNode {
  if (!row) return <span className="sr-only">Loading</span>;
  const { address, action, outcome, rewritten, diffKind, severity, calls } = row;
  return (
    <>
      <span className="flex items-center font-medium leading-4.5">
        <AddressText address={address || NO_ADDRESS} />
        {severity && <SeverityIcon severity={severity} className="ml-auto pl-1.5" />}
      </span>
      <span className="flex items-center gap-2 overflow-hidden whitespace-nowrap text-muted leading-4.5">
        {action && (
          <span className={cx("font-medium", ACTIONS[action].ink)}>
            <span aria-hidden className="font-mono">
              {ACTIONS[action].sign}
            </span>{" "}
            {ACTIONS[action].name}
          </span>
        )}
        {diffKind && diffKind !== "real" && (
          <Badge tone={DIFF_KINDS[diffKind].tone} title={diffKindMeaning(diffKind, action)} className="h-4!">
            {DIFF_KINDS[diffKind].name}
          </Badge>
        )}
        {outcome === "failed" && <span className="font-medium text-danger">failed</span>}
        {rewritten > 0 && (
          <Badge
            tone="warning"
            title="Terraform says that so many values were saved otherwise than planned"
            className="h-4!"
          >
            {formatCount(rewritten)} rewritten
          </Badge>
        )}
        {calls > 0 && counted(calls, "call")}
      </span>
    </>
  );
}
