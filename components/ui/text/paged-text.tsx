import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { counted, formatCount } from "../../../lib/text/format";
import type { Mark, TextPage } from "../../../lib/views/text/text";
import { IconButton } from "../controls/button";
import { GoTo } from "../controls/go-to";
import { ScrollArea } from "../layout/panel";
import { LogText } from "./log-text";

interface PagedTextProps {
  label: string;
  shown: TextPage & { marks?: Mark[] };
  onPage(page: number): void;
}

/** A text of any length, wrapped, a part at a time. */
export function PagedText({ label, shown, onPage }: PagedTextProps): ReactNode {
  const { text, page, pages, length, marks } = shown;
  const area = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!area.current) return;
    const mark = shown.marks?.length ? area.current.querySelector("mark") : null;
    area.current.scrollTop = mark ? mark.offsetTop - area.current.clientHeight / 3 : 0;
  }, [shown]);

  return (
    <>
      <ScrollArea ref={area} label={label}>
        <pre className="whitespace-pre-wrap break-all px-3 py-2 font-mono text-xs">
          <LogText text={text} marks={marks} />
        </pre>
      </ScrollArea>
      {pages > 1 && (
        <div className="flex shrink-0 flex-wrap items-center gap-1 border-t px-2 py-1 text-muted text-xs">
          <IconButton icon={ChevronFirst} label="First part" disabled={page === 0} onClick={() => onPage(0)} />
          <IconButton icon={ChevronLeft} label="Previous part" disabled={page === 0} onClick={() => onPage(page - 1)} />
          <IconButton
            icon={ChevronRight}
            label="Next part"
            disabled={page === pages - 1}
            onClick={() => onPage(page + 1)}
          />
          <IconButton
            icon={ChevronLast}
            label="Last part"
            disabled={page === pages - 1}
            onClick={() => onPage(pages - 1)}
          />
          <span className="mr-auto tabular-nums">
            Part {formatCount(page + 1)} of {formatCount(pages)} · {counted(length, "character")}
          </span>
          <GoTo noun="part" last={pages} onGo={(part) => onPage(part - 1)} />
        </div>
      )}
    </>
  );
}
