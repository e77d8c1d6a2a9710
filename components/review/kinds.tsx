import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { KIND_INFO, type KindInfo } from "../../lib/redact/kinds";
import type { KindSummary, RedactionSummary } from "../../lib/redact/review/types";
import { removesKind, withKind } from "../../lib/redact/settings";
import { formatCount } from "../../lib/text/format";
import { decide } from "../store/decide";
import { showDialog } from "../store/dialogs";
import { select } from "../store/route";
import { useWantedSettings } from "../store/settings";
import { Checkbox } from "../ui/controls/fields";
import { cx } from "../ui/cx";
import { Heading, ScrollArea } from "../ui/layout/panel";

const GROUPS: { title: string; groups: KindInfo["group"][] }[] = [
  { title: "Credentials", groups: ["credential"] },
  { title: "Words", groups: ["name", "custom"] },
  { title: "Identifiers", groups: ["identifier"] },
];

const ROW =
  "flex h-7 min-w-0 flex-1 items-center justify-between gap-2 rounded-md px-2 text-left hover:bg-hover aria-pressed:bg-selected aria-pressed:font-medium";
const COUNT = "font-normal text-muted text-xs tabular-nums";

/** The kinds that were found. Each narrows the list, and has a switch. */
export function Kinds({
  summary: { kinds },
  chosen,
}: {
  summary: RedactionSummary;
  chosen: KindSummary | undefined;
}): ReactNode {
  const listed = kinds.filter(({ kind, found }) => found > 0 || kind === "name");
  return (
    <ScrollArea label="Kinds" className="flex flex-col gap-3 p-2 *:shrink-0">
      <div className="flex">
        <button
          type="button"
          aria-pressed={!chosen}
          className={ROW}
          onClick={() => select({ kind: undefined, row: undefined })}
        >
          Everything found{" "}
          <span className={COUNT}>{formatCount(kinds.reduce((sum, { found }) => sum + found, 0))}</span>
        </button>
      </div>
      {GROUPS.map(({ title, groups }) => {
        const members = listed.filter(({ kind }) => groups.includes(KIND_INFO[kind].group));
        return (
          members.length > 0 && (
            <div key={title}>
              <Heading level={3} className="px-2">
                {title}
              </Heading>
              {members.map((kind) => (
                <KindRow key={kind.kind} summary={kind} index={kinds.indexOf(kind)} isChosen={kind === chosen} />
              ))}
              {members[0].credential && <RotateAdvice />}
            </div>
          )
        );
      })}
    </ScrollArea>
  );
}

function KindRow({ summary, index, isChosen }: { summary: KindSummary; index: number; isChosen: boolean }): ReactNode {
  const { kind, label, credential, found } = summary;
  const removes = removesKind(useWantedSettings(), kind);

  function toggle(on: boolean): void {
    const apply = (): void =>
      void decide(
        (settings) => withKind(settings, kind, on),
        `${label} now ${on ? "are removed" : "stay in the log"}.`,
      );
    if (credential && !on) showDialog({ name: "keep-credential", keep: apply });
    else apply();
  }

  return (
    <div className="flex items-center">
      <Checkbox
        aria-label={`Remove: ${label}`}
        title={
          kind === "custom"
            ? "Always removed. Take one back under Your decisions."
            : removes
              ? "Removed"
              : "Left in the log"
        }
        checked={removes}
        onChange={toggle}
        disabled={kind === "custom"}
        className="pl-2"
      />
      <button
        type="button"
        aria-pressed={isChosen}
        className={ROW}
        onClick={() => select({ kind: index, row: undefined })}
      >
        <span className={cx("truncate", !removes && "text-muted")}>{label}</span>
        <span className={COUNT}>{found > 0 && formatCount(found)}</span>
      </button>
    </div>
  );
}

function RotateAdvice(): ReactNode {
  return (
    <p className="mt-1 flex gap-2 rounded-md bg-warning-soft px-2 py-1.5 text-xs leading-4.5">
      <KeyRound aria-hidden className="mt-0.5 size-3.5 shrink-0 text-warning" />
      If the raw log was ever in a ticket, a chat or CI, rotate these.
    </p>
  );
}
