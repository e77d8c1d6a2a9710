import { CircleAlert, X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { dismissNotice, useNotice } from "../store/notices";
import { Button, IconButton } from "../ui/button";

const NOTICE_MS = 6000;

/** An error stays until it is dismissed or replaced. */
export function NoticeBar(): ReactNode {
  const notice = useNotice((state) => state.notice);
  useEffect(() => {
    if (!notice || notice.tone) return;
    const timer = setTimeout(dismissNotice, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <section
      aria-label="Notices"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-4 z-40 flex justify-center"
    >
      {notice && (
        <div className="pointer-events-auto flex max-w-2xl items-center gap-2 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-pop">
          {notice.tone && <CircleAlert aria-hidden className="size-4 shrink-0 text-danger" />}
          <p className="wrap-anywhere">{notice.text}</p>
          {notice.action && (
            <Button size="sm" onClick={notice.action.run}>
              {notice.action.label}
            </Button>
          )}
          <IconButton icon={X} size="sm" label="Dismiss" onClick={dismissNotice} />
        </div>
      )}
    </section>
  );
}
