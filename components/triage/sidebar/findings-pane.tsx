import { CornerDownRight, ListFilter } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { counted, formatCount } from "../../../lib/text/format";
import type { FindingFilter, FindingList } from "../../../lib/views/report/finding-list";
import type { Summary } from "../../../lib/views/triage/summary";
import { screenState } from "../../store/screen-state";
import { Button, IconButton, LinkButton } from "../../ui/controls/button";
import { SearchInput, Select } from "../../ui/controls/fields";
import { cx } from "../../ui/cx";
import { Heading, Toolbar } from "../../ui/layout/panel";
import { ChoiceList } from "../../ui/lists/choice-list";
import { Loaded } from "../../ui/loading/states";
import { useQuery } from "../../ui/loading/use-query";
import { useShortcuts } from "../../ui/shortcuts";
import { LogText } from "../../ui/text/log-text";
import { SeverityIcon } from "../../ui/text/severity";
import { chooseFinding, showChecklist, showDiagnosis, useRun } from "../choice";
import { FAULTS } from "../words";

const PAGE = 100;
const NO_FILTER: FindingFilter = { text: "", severity: "", fault: "" };
const findingFilter = screenState({ ...NO_FILTER, open: false });

const SEVERITY_OPTIONS = [
  { value: "", label: "Any severity" },
  { value: "error", label: "Errors" },
  { value: "warning", label: "Warnings" },
  { value: "info", label: "Notes" },
] as const;

const FAULT_OPTIONS = [
  { value: "", label: "Any fault" },
  ...Object.entries(FAULTS).map(([value, name]) => ({ value, label: `In ${name}` })),
] as { value: FindingFilter["fault"]; label: string }[];

export function FindingsPane({ summary, chosen }: { summary: Summary; chosen: number | undefined }): ReactNode {
  const { open, ...filter } = findingFilter.use();
  const [limit, setLimit] = useState(PAGE);
  const query = useQuery("findingList", [
    useRun(),
    filter,
    Math.max(limit, Math.ceil(((chosen ?? 0) + 2) / PAGE) * PAGE),
  ]);
  const field = useRef<HTMLInputElement>(null);
  const items = query.data?.items ?? [];
  const total = query.data?.total ?? summary.findings;
  const unchecked = summary.unchecked.reduce((sum, group) => sum + group.rules.length, 0);

  function step(by: number): void {
    const next = items[items.findIndex(({ index }) => index === chosen) + by];
    if (next) chooseFinding(next.index);
  }

  function showFilter(shown: boolean): void {
    findingFilter.set(shown ? { open: true } : { ...NO_FILTER, open: false });
    if (shown) requestAnimationFrame(() => field.current?.select());
  }

  useShortcuts("Findings", [
    { keys: ["j"], description: "Next finding", run: () => step(1) },
    { keys: ["k"], description: "Previous finding", run: () => step(-1) },
    { keys: ["/"], description: "Filter the findings", run: () => showFilter(true) },
  ]);

  return (
    <div className="flex max-h-96 min-h-0 shrink-0 flex-col border-b md:max-h-3/5">
      <Toolbar className="pr-1.5">
        <Heading>Findings</Heading>
        <span className="mr-auto text-muted text-xs tabular-nums">
          {query.data && query.data.count < total && `${formatCount(query.data.count)} of `}
          {formatCount(total)}
        </span>
        {summary.findings > 0 && (
          <IconButton
            icon={ListFilter}
            label="Filter the findings"
            aria-pressed={open}
            onClick={() => showFilter(!open)}
          />
        )}
      </Toolbar>
      {open && (
        <div className="grid shrink-0 grid-cols-2 gap-1.5 border-b p-2">
          <SearchInput
            ref={field}
            label="Search findings"
            value={filter.text}
            onChange={(text) => findingFilter.set({ text })}
            className="col-span-2"
          />
          <Select
            label="Severity"
            value={filter.severity}
            options={SEVERITY_OPTIONS}
            onChange={(severity) => findingFilter.set({ severity })}
          />
          <Select
            label="Fault"
            value={filter.fault}
            options={FAULT_OPTIONS}
            onChange={(fault) => findingFilter.set({ fault })}
          />
        </div>
      )}
      <Loaded query={query}>
        {(list) =>
          list.count > 0 ? (
            <Findings list={list} chosen={chosen} />
          ) : (
            <p className="px-3 py-2 text-muted">
              {total > 0 ? "None passes this filter." : `No rule fired${summary.findings > 0 ? " on this run" : ""}.`}
            </p>
          )
        }
      </Loaded>
      {query.data && query.data.count > items.length && (
        <Button variant="quiet" onClick={() => setLimit(items.length + PAGE)}>
          Show more
        </Button>
      )}
      {unchecked > 0 && (
        <LinkButton className="mx-3 my-1 min-h-6 shrink-0 self-start text-xs" onClick={() => showChecklist(true)}>
          {counted(unchecked, "rule")} could not be checked
        </LinkButton>
      )}
    </div>
  );
}

function Findings({ list, chosen }: { list: FindingList; chosen: number | undefined }): ReactNode {
  return (
    <ChoiceList
      label="Findings"
      items={list.items}
      keyOf={({ index }) => index}
      chosen={chosen}
      onChoose={({ index }) => chooseFinding(index)}
      className="relative min-h-0 overflow-auto"
      itemProps={({ follows, rule }) => ({
        "data-rule": rule,
        onClickCapture: showDiagnosis,
        className: cx(
          "flex cursor-pointer gap-1.5 border-l-3 border-l-transparent py-1.5 pr-2 pl-2.25 hover:bg-hover aria-selected:border-l-accent aria-selected:bg-selected",
          !follows && "not-first:border-t",
        ),
      })}
    >
      {({ follows, sameSubject, severity, title, resource, resources, attribute }) => (
        <>
          {follows && (
            <CornerDownRight role="img" aria-label="Same cause:" className="mt-0.5 ml-1 size-3.5 shrink-0 text-muted" />
          )}
          <SeverityIcon severity={severity} className="mt-0.75" />
          <span className="min-w-0">
            <span className={cx("wrap-anywhere block leading-4.5", !follows && "font-medium")}>{title}</span>
            {resource && !sameSubject && (
              <span className="block truncate text-muted text-xs">
                {attribute && <LogText text={`${attribute} of `} />}
                {resources > 1 ? counted(resources, "resource") : <LogText text={resource} />}
              </span>
            )}
          </span>
        </>
      )}
    </ChoiceList>
  );
}
