import { CircleAlert, X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { stopApplying } from "../store/decide";
import { dismissNotice, type Notice, useNotice } from "../store/notices";
import { useProgress } from "../store/progress";
import { useSettings } from "../store/settings";
import { Button, IconButton } from "../ui/controls/button";
import { percentOf } from "../ui/loading/progress-bar";
import { Spinner } from "../ui/loading/states";
import { useDebounced } from "../ui/loading/use-debounced";

const NOTICE_MS = 6000;
/** A change that is quicker than this needs no word until it is done. */
const SLOW_MS = 100;

const BOX =
  "pointer-events-auto flex max-w-2xl items-center gap-2 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-pop";

export function NoticeBar(): ReactNode {
  const notice = useNotice((state) => state.notice);
  const applying = useSettings((state) => state.applying);
  const isSlow = useDebounced(applying, SLOW_MS) === applying && applying !== undefined;
  return (
    <section
      aria-label="Notices"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-10 z-40 flex justify-center"
    >
      {isSlow ? <SlowChange /> : notice && <Message notice={notice} />}
    </section>
  );
}

/** An error stays until it is dismissed, replaced or left behind. */
function Message({ notice }: { notice: Notice }): ReactNode {
  useEffect(() => {
    if (notice.tone) return;
    const timer = setTimeout(dismissNotice, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div className={BOX}>
      {notice.tone && <CircleAlert aria-hidden className="size-4 shrink-0 text-danger" />}
      <p className="wrap-anywhere">{notice.text}</p>
      {notice.action && (
        <Button size="sm" onClick={notice.action.run}>
          {notice.action.label}
        </Button>
      )}
      <IconButton icon={X} size="sm" label="Dismiss" onClick={dismissNotice} />
    </div>
  );
}

function SlowChange(): ReactNode {
  const progress = useProgress((state) => (state.progress?.phase === "analysing" ? undefined : state.progress));
  return (
    <div className={BOX}>
      <Spinner />
      <p>Applying your change to the whole log…</p>
      <span aria-hidden className="w-8 text-muted tabular-nums">
        {progress && `${percentOf(progress)}%`}
      </span>
      <Button size="sm" onClick={stopApplying}>
        Stop and drop it
      </Button>
    </div>
  );
}
