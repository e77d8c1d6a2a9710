import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Leftover } from "../../lib/redact/review/types";
import { counted } from "../../lib/text/format";
import type { LeftoverRow } from "../../workers/leftover-rows";
import { addRemoval, removeShown } from "../store/decide";
import { Button } from "../ui/controls/button";
import { cx } from "../ui/cx";
import { Heading, ScrollArea } from "../ui/layout/panel";
import { Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { Kbd } from "../ui/text/badge";
import { LogText } from "../ui/text/log-text";
import { LineLink } from "./line-link";

function removeKey({ key }: LeftoverRow): void {
  if (key) addRemoval({ action: "remove-key", text: key });
}

function remove(row: LeftoverRow): void {
  if (row.type === "key") removeKey(row);
  if (row.type === "value") removeShown(row.leftover.whole ?? row.leftover.value);
}

interface LeftoverDetailProps {
  row: LeftoverRow;
  onUnfold(key: string): void;
}

export function LeftoverDetail({ row, onUnfold }: LeftoverDetailProps): ReactNode {
  useShortcuts("Review", [
    {
      keys: ["r"],
      description: "Redact the chosen value everywhere",
      run: () => remove(row),
    },
    { keys: ["R"], description: "Redact every value under its key", run: () => removeKey(row) },
  ]);
  return (
    <ScrollArea label="The chosen value" className="flex flex-col gap-4 p-4 *:shrink-0">
      <div>
        <Heading level={3}>{row.key ? "Under the key" : "In running text"}</Heading>
        <p className="wrap-anywhere font-mono font-semibold text-xs">{row.key}</p>
        {row.type === "value" && (
          <>
            <p className="wrap-anywhere mt-2 rounded-lg border bg-sunken px-3 py-2 font-mono text-xs">
              <LogText text={row.leftover.value} />
            </p>
            <p className="mt-1 text-muted text-xs">
              Occurs {counted(row.leftover.count, "time")}.{" "}
              {row.leftover.reason && `Worth a look: ${row.leftover.reason}.`}
            </p>
          </>
        )}
      </div>
      <div className="flex flex-wrap gap-2">
        {row.type === "value" && (
          <Button icon={EyeOff} onClick={() => remove(row)}>
            Redact this value <Kbd>r</Kbd>
          </Button>
        )}
        {row.key && (
          <Button icon={EyeOff} onClick={() => removeKey(row)}>
            Redact the whole key <Kbd>⇧ R</Kbd>
          </Button>
        )}
        {row.type === "more" && <Button onClick={() => onUnfold(row.key)}>Show its other values</Button>}
      </div>
      {row.type === "value" && <Context leftover={row.leftover} />}
    </ScrollArea>
  );
}

function Context({ leftover: { input, line: first, value } }: { leftover: Leftover }): ReactNode {
  const query = useQuery("reviewContext", [input, first, value]);
  return (
    <div>
      <Heading level={3} className="mb-1">
        Where it first stands
      </Heading>
      <Loaded query={query}>
        {(lines) => (
          <ol className="overflow-hidden rounded-lg border">
            {lines.map(({ line, text }) => {
              const from = text.indexOf(value);
              return (
                <li key={line} className={cx("flex items-start gap-3 px-3", line === first && "bg-selected")}>
                  <LineLink input={input} line={line} />
                  <LogText
                    text={text}
                    marks={from < 0 ? [] : [{ from, to: from + value.length }]}
                    className={cx(
                      "min-w-0 py-0.5 font-mono text-xs",
                      line === first
                        ? "wrap-anywhere whitespace-pre-wrap"
                        : "overflow-hidden text-ellipsis whitespace-pre text-muted",
                    )}
                  />
                </li>
              );
            })}
          </ol>
        )}
      </Loaded>
    </div>
  );
}
