import { EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { LeftWord, SparedValue } from "../../lib/redact/review/types";
import { NOT_LISTED, PLACE_NAMES } from "../../lib/redact/review/wording";
import { counted, formatCount } from "../../lib/text/format";
import { addRemoval } from "../store/decide";
import { select, useRoute } from "../store/route";
import { useWantedSettings } from "../store/settings";
import { Button } from "../ui/controls/button";
import { MainSearch } from "../ui/controls/main-search";
import { cx } from "../ui/cx";
import { Toolbar } from "../ui/layout/panel";
import { Split } from "../ui/layout/split";
import { VirtualList } from "../ui/lists/virtual-list";
import { Empty, Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { Kbd } from "../ui/text/badge";
import { FIRST_PLACES, Places } from "./places";
import { LIST_ROW, ROW_HEIGHT } from "./rows";

type Word = LeftWord | SparedValue;

export function Left(): ReactNode {
  return (
    <Loaded query={useQuery("reviewLeft", [])} loading="Reading what is left…">
      {(words) => <Words all={words} label="Words that are left" none="No word is left in a name" note={NOT_LISTED} />}
    </Loaded>
  );
}

export function Spared({ values }: { values: readonly SparedValue[] }): ReactNode {
  return <Words all={values} label="Values that a pack spared" none="Nothing stays because of a pack" />;
}

function Words({
  all,
  label,
  none,
  note,
}: {
  all: readonly Word[];
  label: string;
  none: string;
  note?: string;
}): ReactNode {
  const [search, setSearch] = useState("");
  // On a large log the list takes a while to catch up, and a word must leave it at once.
  const { decisions } = useWantedSettings();
  const removed = new Set<string>();
  for (const { action, text } of decisions) {
    if (action === "remove") removed.add(text);
    else if (action === "keep") removed.delete(text);
  }
  const words = all.filter(
    ({ text }) => !removed.has(text) && text.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const active = Math.min(
    useRoute((route) => route.selection.row ?? 0),
    words.length - 1,
  );

  function changeSearch(text: string): void {
    setSearch(text);
    select({ row: undefined });
  }

  return (
    <Split label="the list of what is left" initial={32}>
      <div className="flex min-h-0 flex-1 flex-col">
        <Toolbar className="bg-surface">
          <MainSearch label="Search words" value={search} onChange={changeSearch} className="min-w-0 flex-1" />
          <p role="status" className="text-muted text-xs tabular-nums">
            {counted(words.length, "word")}
          </p>
        </Toolbar>
        {words.length === 0 ? (
          <Empty title={search ? "No word in this list matches" : none}>The Log view searches every line.</Empty>
        ) : (
          <VirtualList
            label={label}
            isMain
            className="min-h-0 flex-1"
            count={words.length}
            rowHeight={ROW_HEIGHT}
            active={active}
            onActiveChange={(row) => select({ row })}
            rowProps={() => ({ className: cx("flex items-center gap-3 px-3", LIST_ROW) })}
            renderRow={(index) => <Cells word={words[index]} />}
          />
        )}
        {note && <p className="border-t px-3 py-1.5 text-muted text-xs">{note}</p>}
      </div>
      {words.length > 0 && <WordDetail key={words[active].text} word={words[active]} />}
    </Split>
  );
}

function Cells({ word }: { word: Word }): ReactNode {
  const { text, count } = word;
  return (
    <>
      <span className="min-w-0 flex-1 truncate font-mono text-xs">{text}</span>
      <span className="shrink-0 text-muted text-xs">{"pack" in word ? word.pack : PLACE_NAMES[word.place]}</span>
      <span className="min-w-12 shrink-0 text-right text-muted text-xs tabular-nums">{formatCount(count)}×</span>
    </>
  );
}

function WordDetail({ word }: { word: Word }): ReactNode {
  const { text } = word;
  const why =
    "pack" in word
      ? `the pack ${word.pack} calls it the vendor's`
      : "it is an ordinary word or the provider's, or your settings keep it";
  const [limit, setLimit] = useState(FIRST_PLACES);
  const places = useQuery("reviewWordPlaces", [text, limit]);
  const remove = (): void => void addRemoval({ action: "remove", text });
  useShortcuts("Review", [{ keys: ["r"], description: "Redact the chosen word everywhere", run: remove }]);
  return (
    <>
      <Toolbar>
        <h3 className="wrap-anywhere min-w-0 flex-1 font-mono font-semibold text-xs">{text}</h3>
        <Button size="sm" icon={EyeOff} onClick={remove}>
          Redact this word <Kbd>r</Kbd>
        </Button>
        <p className="w-full text-muted text-xs">It stays because {why}. If it tells whose log this is, redact it.</p>
      </Toolbar>
      <Loaded query={places} loading="Finding its places…">
        {(found) => <Places places={found} limit={limit} onMore={setLimit} />}
      </Loaded>
    </>
  );
}
