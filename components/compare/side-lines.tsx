import { type ReactNode, useEffect, useRef } from "react";
import type { SideName } from "../../lib/compare/comparison";
import { SIDE_NAMES } from "../../lib/share/comparison/words";
import type { Place } from "../../lib/source/source";
import { formatCount } from "../../lib/text/format";
import { openExchange } from "../requests/request-state";
import { LinkButton } from "../ui/controls/button";
import { Heading, ScrollArea, Toolbar } from "../ui/layout/panel";
import { Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { LineLink } from "../ui/text/line-link";
import { LogText } from "../ui/text/log-text";

interface SideLinesProps {
  side: SideName;
  places: Place[];
  /** To mark, and to scroll to. */
  word: string;
  /** The difference is that this side lacks something, so its places only stand near to where that would be. */
  lacks: boolean;
}

/** What one of the logs says of a difference. */
export function SideLines({ side, places, word, lacks }: SideLinesProps): ReactNode {
  return (
    <div className="flex min-h-0 min-w-0 flex-col">
      <Toolbar>
        <Heading level={3}>{SIDE_NAMES[side]}</Heading>
        {lacks && places.length > 0 && <span className="text-muted text-xs">lacks it. This is the nearest:</span>}
      </Toolbar>
      <ScrollArea label={`Lines of the ${side} log`}>
        {places.length === 0 && <p className="p-3 text-muted">The {side} log has nothing like it.</p>}
        {places.map((place, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two places may be equal, and the list never changes.
          <Excerpt key={at} place={place} word={word} />
        ))}
      </ScrollArea>
    </div>
  );
}

function Excerpt({ place, word }: { place: Place; word: string }): ReactNode {
  const query = useQuery("compareExcerpt", [place, word]);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [area, mark] = [box.current?.parentElement, box.current?.querySelector("mark")];
    // Not `scrollIntoView`, which on a phone would move the whole page.
    if (!query.data || !area || !mark || mark.offsetTop + mark.offsetHeight < area.clientHeight) return;
    area.scrollTop = mark.offsetTop - area.clientHeight / 2;
  }, [query.data]);
  const call = query.data?.call;
  return (
    <div ref={box} className="border-b pb-1 font-mono text-xs leading-5">
      <p className="flex flex-wrap gap-x-3 px-3 pt-1">
        <LineLink place={place} named />
        {call && (
          <LinkButton className="min-h-6 font-sans" onClick={() => openExchange(call.index)}>
            request {formatCount(call.index + 1)}
          </LinkButton>
        )}
      </p>
      {call && <LogText text={call.text} className="wrap-anywhere block px-3 pb-1 font-semibold" />}
      <Loaded query={query}>
        {({ lines }) =>
          lines.map(({ line, text, marks }) => (
            <div key={line} className="flex gap-3 px-3">
              <span className="min-w-[4ch] shrink-0 select-none text-right text-muted">{line}</span>
              <LogText text={text} marks={marks} className="wrap-anywhere min-w-0 whitespace-pre-wrap" />
            </div>
          ))
        }
      </Loaded>
    </div>
  );
}
