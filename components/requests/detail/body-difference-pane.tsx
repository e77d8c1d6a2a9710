import { ArrowLeftRight, CircleHelp, Equal } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Side } from "../../../lib/parse/http/dialect";
import { counted, formatCount } from "../../../lib/text/format";
import type { MessageRef } from "../../../lib/views/report/catalog";
import type { DifferenceRow, DifferenceSummary } from "../../../lib/views/requests/bodies/body-difference";
import { IconButton } from "../../ui/controls/button";
import { Input, Select } from "../../ui/controls/fields";
import { cx } from "../../ui/cx";
import { useWorkerRows } from "../../ui/lists/use-worker-rows";
import { VirtualList } from "../../ui/lists/virtual-list";
import { Empty, ErrorState, Loaded } from "../../ui/loading/states";
import { useQuery } from "../../ui/loading/use-query";
import { LogText } from "../../ui/text/log-text";

/** A body as the user names it: by the number in the table, as typed. */
interface Choice {
  number: string;
  side: Side;
}

type Pair = [MessageRef, MessageRef];

const SIDE_OPTIONS = [
  { value: "request", label: "Request" },
  { value: "response", label: "Response" },
] as const;

const LOOKS = {
  same: { sign: " ", row: "", mark: "" },
  removed: { sign: "−", row: "bg-danger-soft", mark: "bg-danger-strong" },
  added: { sign: "+", row: "bg-success-soft", mark: "bg-success-strong" },
};

export function BodyDifferencePane({ suggested, total }: { suggested: Pair; total: number }): ReactNode {
  const [[first, second], setChoices] = useState(
    suggested.map(({ exchange, side }): Choice => ({ number: String(exchange + 1), side })),
  );
  const [before, after] = [first, second].map((choice) => refOf(choice, total));
  const pair: Pair | undefined = before && after && [before, after];
  const query = useQuery("bodyDifference", pair);
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-3 py-1 text-xs">
        <Picker name="first" sign="−" choice={first} valid={!!before} onChange={(it) => setChoices([it, second])} />
        <IconButton icon={ArrowLeftRight} label="Swap the two" onClick={() => setChoices([second, first])} />
        <Picker name="second" sign="+" choice={second} valid={!!after} onChange={(it) => setChoices([first, it])} />
      </div>
      {pair ? (
        <Loaded query={query}>{(summary) => <Difference pair={pair} summary={summary} />}</Loaded>
      ) : (
        <Empty title="Which two bodies?">Give request numbers from 1 to {formatCount(total)}.</Empty>
      )}
    </>
  );
}

function refOf({ number, side }: Choice, total: number): MessageRef | undefined {
  const exchange = Number(number) - 1;
  return Number.isInteger(exchange) && exchange >= 0 && exchange < total ? { exchange, side } : undefined;
}

interface PickerProps {
  name: string;
  sign: string;
  choice: Choice;
  valid: boolean;
  onChange(choice: Choice): void;
}

function Picker({ name, sign, choice, valid, onChange }: PickerProps): ReactNode {
  return (
    <span className="flex items-center gap-1.5">
      <span className={cx("font-bold font-mono", sign === "+" ? "text-success" : "text-danger")}>{sign}</span>
      <Select
        label={`Side of the ${name} body`}
        value={choice.side}
        options={SIDE_OPTIONS}
        onChange={(side) => onChange({ ...choice, side })}
      />
      no.
      <Input
        label={`Number of the ${name} request`}
        inputMode="numeric"
        aria-invalid={!valid}
        value={choice.number}
        onChange={(number) => onChange({ ...choice, number })}
        className="w-16"
      />
    </span>
  );
}

function Difference({ pair, summary }: { pair: Pair; summary: DifferenceSummary }): ReactNode {
  const { rows, added, removed, structural, rough, states } = summary;
  const window = useWorkerRows("differenceRows", pair, rows);
  const method = structural ? "Layout and the order of keys are ignored." : "Compared as text.";
  const caveat = caveatOf(states);
  if (window.error) return <ErrorState error={window.error} />;
  if (added + removed === 0 && caveat) {
    return (
      <Empty title="The log does not show whether the two differ" icon={CircleHelp}>
        {caveat} {rows > 0 && "No difference lies in the parts that it has."}
      </Empty>
    );
  }
  if (added + removed === 0) {
    return (
      <Empty title={rows === 0 ? "Neither has a body in the log" : "The two bodies are the same"} icon={Equal}>
        {rows > 0 && method}
      </Empty>
    );
  }
  return (
    <>
      <p className="shrink-0 border-b px-3 py-1 text-muted text-xs">
        {counted(removed, "line")} only in the first, {formatCount(added)} only in the second. {method} {caveat}
        {rough && " They differ too much to line up, so all between the first and the last difference is shown."}
      </p>
      <VirtualList
        label="Differences"
        role="list"
        count={rows}
        rowHeight={20}
        wide
        onRangeChange={window.onRangeChange}
        className="min-h-0 flex-1 whitespace-pre font-mono text-xs"
        renderRow={(index) => <DifferenceLine row={window.rowAt(index)} />}
      />
    </>
  );
}

function caveatOf(states: DifferenceSummary["states"]): string | undefined {
  const [first, second] = states.map((state) => state !== "whole");
  if (!first && !second) return undefined;
  return first && second
    ? "The log has neither body in full."
    : `The log does not have the ${first ? "first" : "second"} body in full.`;
}

function DifferenceLine({ row }: { row: DifferenceRow | undefined }): ReactNode {
  if (!row) return null;
  if (row.kind === "gap") {
    return <div className="bg-sunken px-3 font-sans text-muted">⋯ {counted(row.lines, "equal line")}</div>;
  }
  const look = LOOKS[row.kind];
  return (
    <div className={cx("px-3", look.row)}>
      <span className="select-none font-bold">{look.sign} </span>
      <LogText text={row.text} marks={row.marks.map((mark) => ({ ...mark, className: look.mark }))} />
    </div>
  );
}
