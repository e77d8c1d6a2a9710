import { ArrowLeftRight, Download, FilePlus, GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { type Both, both, type SideName } from "../../lib/compare/comparison";
import type { ComparisonFormat } from "../../lib/share/comparison/export";
import { SIDE_NAMES } from "../../lib/share/comparison/words";
import { toFailure } from "../../workers/failure";
import { chooseMoreFiles } from "../store/arrival";
import { ask } from "../store/engine";
import { notify } from "../store/notices";
import { navigate, useRoute } from "../store/route";
import { Button, IconButton } from "../ui/controls/button";
import { CopyButton } from "../ui/controls/copy-button";
import { Select } from "../ui/controls/fields";
import { saveFile } from "../ui/controls/files";
import { Heading, Toolbar } from "../ui/layout/panel";
import { Analysing } from "../ui/loading/analysing";
import { Empty, Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { Differences } from "./differences";

const FILES = {
  markdown: { label: "Markdown", name: "comparison.md", type: "text/markdown" },
  json: { label: "JSON", name: "comparison.json", type: "application/json" },
} as const;

export function CompareScreen(): ReactNode {
  const candidates = useQuery("compareCandidates", []);
  return (
    <div className="flex flex-1 flex-col md:min-h-0">
      <Loaded query={candidates} loading={<Analysing>Finding the runs…</Analysing>}>
        {({ names, suggested }) => (suggested ? <Compare names={names} suggested={suggested} /> : <NothingToCompare />)}
      </Loaded>
    </div>
  );
}

function Compare({ names, suggested }: { names: string[]; suggested: Both<number> }): ReactNode {
  const selection = useRoute((route) => route.selection);
  const pair = both((side) => (names[selection[side] ?? -1] ? (selection[side] ?? 0) : suggested[side]));
  const swap = (): void => navigate("compare", { good: pair.bad, bad: pair.good });
  useShortcuts("Compare", [{ keys: ["x"], description: "Swap good and bad", run: swap }]);

  const picker = (side: SideName): ReactNode => (
    <span className="flex min-w-0 items-center gap-1.5">
      <span className="text-muted text-xs">{SIDE_NAMES[side]}</span>
      <Select
        label={`The ${side} log or run`}
        value={String(pair[side])}
        options={names.map((label, index) => ({ value: String(index), label }))}
        onChange={(index) => navigate("compare", { ...pair, [side]: Number(index) })}
        className="max-w-72"
      />
    </span>
  );
  return (
    <>
      <Toolbar>
        <Heading className="mr-2">Compare</Heading>
        {picker("good")}
        <IconButton icon={ArrowLeftRight} label="Swap good and bad" onClick={swap} />
        {picker("bad")}
        <span className="flex gap-1.5 md:ml-auto">
          <CopyButton text={() => ask("compareExport", pair, "markdown")}>Copy as Markdown</CopyButton>
          {(["markdown", "json"] as const).map((format) => (
            <Button
              key={format}
              icon={Download}
              aria-label={`Save as ${FILES[format].label}`}
              onClick={() => save(pair, format)}
            >
              {FILES[format].label}
            </Button>
          ))}
        </span>
      </Toolbar>
      <Differences key={`${pair.good} ${pair.bad}`} pair={pair} />
    </>
  );
}

async function save(pair: Both<number>, format: ComparisonFormat): Promise<void> {
  const { name, type } = FILES[format];
  try {
    saveFile(new Blob([await ask("compareExport", pair, format)], { type }), name);
  } catch (error) {
    notify(toFailure(error).message, { tone: "danger" });
  }
}

function NothingToCompare(): ReactNode {
  return (
    <Empty title="Did it work in an earlier version?" icon={GitCompareArrows}>
      <p>Add the log of the other run, to see what changed in the calls, the plan and the findings.</p>
      <Button variant="primary" icon={FilePlus} className="mt-3" onClick={chooseMoreFiles}>
        Add a second log
      </Button>
    </Empty>
  );
}
