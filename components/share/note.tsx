import type { ReactNode } from "react";
import { NOTE_CHARS } from "../../lib/share/request";
import { formatCount } from "../../lib/text/format";
import { TextArea } from "../ui/controls/fields";
import { cx } from "../ui/cx";
import { Callout, Heading, ScrollArea } from "../ui/layout/panel";
import { useQuery } from "../ui/loading/use-query";
import { LogText } from "../ui/text/log-text";
import { useDraft } from "./draft";

const LEAVING = "Your note, as it will leave";

export function NoteField(): ReactNode {
  const note = useDraft((draft) => draft.note);
  const { length } = note.trim();
  return (
    <div className="flex flex-col gap-1">
      <Heading>Your note</Heading>
      <TextArea
        label="Your note"
        rows={5}
        aria-invalid={length > NOTE_CHARS}
        placeholder="What you expected, and what happened instead"
        value={note}
        onChange={(text) => useDraft.setState({ note: text })}
      />
      <p className="flex justify-between gap-2 text-muted text-xs">
        Markdown, redacted like the log.
        <span className={cx("shrink-0 tabular-nums", length > NOTE_CHARS && "font-semibold text-danger")}>
          {formatCount(length)} of {formatCount(NOTE_CHARS)}
        </span>
      </p>
    </div>
  );
}

export function NoteAsItLeaves({ note }: { note: string }): ReactNode {
  const { data } = useQuery("shareNote", [note]);
  if (!data) return null;
  const hasMarks = data.marks.length > 0;
  return (
    <Callout tone={hasMarks ? "warning" : "accent"} title={LEAVING}>
      <ScrollArea label={LEAVING} className="max-h-28 whitespace-pre-wrap">
        <LogText text={data.text} marks={data.marks} />
      </ScrollArea>
      {hasMarks && (
        <p className="mt-1 text-xs">
          The marked words are not in the log, so nothing has judged them. Reword any that is private.
        </p>
      )}
    </Callout>
  );
}
