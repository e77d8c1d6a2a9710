import { type MouseEvent, type ReactNode, useRef } from "react";
import { formatCount } from "../../../lib/text/format";
import type { DiffRow } from "../../../lib/views/triage/diff/diff-rows";
import type { Pin } from "../../../lib/views/triage/diff/pins";
import type { Focus } from "../../../lib/views/triage/triage-view";
import { select, useRoute } from "../../store/route";
import { Button } from "../../ui/controls/button";
import { cx } from "../../ui/cx";
import { ChoiceList } from "../../ui/lists/choice-list";
import { useShortcuts } from "../../ui/shortcuts";
import { openInLog } from "../../ui/text/line-link";
import { LogText } from "../../ui/text/log-text";
import { Prose } from "../../ui/text/prose";
import { SeverityIcon } from "../../ui/text/severity";

const MARKS = {
  before: "bg-danger-strong",
  after: "bg-success-strong",
  forces: "bg-transparent font-bold text-danger",
};
const SIGN_INKS: Record<string, string> = {
  "+": "text-success",
  "~": "text-warning",
  "<=": "text-accent",
  "!": "text-warning",
};
const TINTS: Record<string, string> = { "+": "bg-success-soft", "-": "bg-danger-soft" };
const DETAILS = {
  whole: undefined,
  partial: "Lines of this entry were left out or not understood.",
  none: "This format of the plan gives no attributes.",
};

const LOGGED_NOTE =
  "No plan printed this: it is rebuilt from the calls that are tied to the resource, and from Terraform's remarks. Old values are what was read, and new ones what was sent, mostly under the API's names. A + means that no earlier read shows the field.";
const DRIFT_NOTE = "No plan printed this: Terraform logged it when it refreshed the resource.";
const SECTIONS: Partial<Record<DiffRow["role"], string>> = {
  unplanned: "Not in the plan, but in the traffic:",
  rewritten: "Came back otherwise than planned or sent:",
};

export function DiffLines({ diff, focus }: { diff: NonNullable<Focus["diff"]>; focus: Focus }): ReactNode {
  const { rows, total, detail, logged } = diff;
  const chosenRow = useRoute(({ selection }) =>
    rows.some(({ row }) => row === selection.row) ? selection.row : diff.chosenRow,
  );
  const list = useRef<HTMLDivElement>(null);
  useShortcuts("The plan diff", [
    {
      keys: ["d"],
      description: "Go to the diff; there, j and k follow each attribute's trail",
      run: () => list.current?.focus(),
    },
    { keys: ["Enter"], description: "Open the diff's line in the log" },
  ]);
  const [first, last] = [rows[0]?.row ?? 0, rows.at(-1)?.row ?? 0];
  const digits = String(Math.max(...rows.map(({ line }) => line ?? 0))).length;
  const drift = focus.subject?.entries[focus.entry]?.drift;
  const note = logged ? (drift ? DRIFT_NOTE : LOGGED_NOTE) : DETAILS[detail];

  function open({ input, line }: DiffRow): void {
    if (line !== undefined) openInLog({ input, lines: [line, line] });
  }

  /** A line's number leads to the log, and a pin to its finding. The keyboard has Enter and the list of findings. */
  function onClick({ target }: MouseEvent, row: DiffRow): void {
    const pin = (target as Element).closest<HTMLElement>("[data-pin]")?.dataset.pin;
    if ((target as Element).closest("[data-line-number]")) open(row);
    else
      select(
        pin ? { row: row.row, finding: Number(pin), resource: focus.resource, entry: focus.entry } : { row: row.row },
      );
  }

  return (
    <>
      {first > 0 && (
        <Button variant="quiet" onClick={() => select({ row: first - 1 })}>
          Show earlier lines ({formatCount(first)})
        </Button>
      )}
      {rows.length > 0 && (
        <ChoiceList
          ref={list}
          label="Plan diff"
          items={rows}
          keyOf={({ row }) => row}
          chosen={chosenRow}
          onChoose={({ row }) => select({ row })}
          onOpen={open}
          className="py-1 font-mono text-xs"
          itemProps={(row) => ({
            onClick: (event) => onClick(event, row),
            onDoubleClick: undefined,
            className: cx(
              "cursor-default scroll-mt-6 scroll-mb-16 border-transparent border-l-3 aria-selected:border-accent aria-selected:bg-selected",
              (row.role === "entry" && TINTS[row.sign]) || "hover:bg-sunken",
            ),
          })}
        >
          {(row) => (
            <>
              <SectionStart row={row} above={rows[row.row - first - 1]} />
              <Line row={row} numbered={row.line !== rows[row.row - first - 1]?.line} digits={digits} />
              {row.pins.map((pin) => pin.note && <PinNote key={pin.index} pin={pin} note={pin.note} />)}
            </>
          )}
        </ChoiceList>
      )}
      {last + 1 < total && (
        <Button variant="quiet" onClick={() => select({ row: last + 1 })}>
          Show later lines ({formatCount(total - last - 1)})
        </Button>
      )}
      {note && <p className="px-3 pb-2 text-muted text-xs">{note}</p>}
    </>
  );
}

function SectionStart({ row, above }: { row: DiffRow; above: DiffRow | undefined }): ReactNode {
  const title = SECTIONS[row.role];
  if (title === (above && SECTIONS[above.role])) return null;
  return <p className={cx("pl-2 font-sans text-muted", above && "mt-1 border-t pt-1")}>{title}</p>;
}

function Line({ row, numbered, digits }: { row: DiffRow; numbered: boolean; digits: number }): ReactNode {
  const { text, sign, role, line, pins, falseBecause } = row;
  const start = text.search(/\S|$/) + (sign === "" ? 0 : sign.length + 1);
  const marks = row.marks.map(({ from, to, side }) => ({ from: from - start, to: to - start, className: MARKS[side] }));
  const comment = role === "remark" || (role === "header" && sign === "");
  const bare = pins.filter(({ note }) => !note);
  return (
    <div className="flex pr-2">
      <span
        data-line-number
        title={line === undefined ? undefined : "Open in the log"}
        className="box-content shrink-0 cursor-pointer select-none pr-1 pl-1.5 text-right text-muted hover:text-accent hover:underline"
        style={{ width: `${digits}ch` }}
      >
        {numbered && line}
      </span>
      {/* Half of Terraform's indentation, which a narrow pane has no room for. */}
      <span
        className={cx("shrink-0 whitespace-pre text-right font-bold", SIGN_INKS[sign] ?? "text-danger")}
        style={{ width: `min(${start / 2 + 2.5}ch, 40%)` }}
      >
        {sign && `${sign} `}
      </span>
      <span
        className={cx(
          "wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap pl-[2ch] -indent-[2ch]",
          comment && (role === "header" ? "font-bold" : "text-muted"),
        )}
      >
        <LogText text={text.slice(start)} marks={marks} />
        {falseBecause && (
          <span className="ml-2 inline-block rounded border border-warning/40 bg-warning-soft px-1 indent-0 font-medium font-sans text-warning leading-4">
            {falseBecause}
          </span>
        )}
      </span>
      {bare.slice(0, 3).map(({ index, severity, rule }) => (
        <span key={index} data-pin={index} className="cursor-pointer pt-0.75 pl-1 leading-none">
          <SeverityIcon severity={severity} label={rule} />
        </span>
      ))}
    </div>
  );
}

function PinNote({ pin: { index, severity, rule }, note }: { pin: Pin; note: string }): ReactNode {
  return (
    <div
      data-pin={index}
      className="mt-0.5 mr-2 mb-1 ml-10 flex w-fit cursor-pointer gap-1.5 rounded-md border bg-raised px-1.5 font-sans shadow-xs hover:border-line-strong"
    >
      <SeverityIcon severity={severity} className="mt-0.75" />
      <span className="wrap-anywhere">
        <span className="mr-1">
          <Prose text={note} />
        </span>{" "}
        <span className="inline-block font-mono text-muted">{rule}</span>
      </span>
    </div>
  );
}
