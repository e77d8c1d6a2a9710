import { Package, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { stopApplying } from "../store/decide";
import { useLog } from "../store/log";
import { useProgress } from "../store/progress";
import { useSettings } from "../store/settings";
import { Button, IconButton } from "../ui/button";
import { LogText } from "../ui/log-text";
import { ScrollArea } from "../ui/panel";
import { percentOf } from "../ui/progress-bar";
import { Spinner } from "../ui/states";

/** A change that is quicker than this needs no word of its own. */
const SLOW_MS = 1000;

const BANNER = "flex shrink-0 items-start gap-2 border-b bg-accent-soft py-1.5 pr-2 pl-4";

/** What holds for every view of the open log. */
export function Banners(): ReactNode {
  const isApplying = useSettings((state) => state.applying !== undefined);
  return (
    <>
      <BundleBanner />
      {isApplying && <SlowChange />}
    </>
  );
}

function BundleBanner(): ReactNode {
  const bundles = useLog((log) => log.opened?.bundles) ?? [];
  const [dismissed, setDismissed] = useState(false);
  if (dismissed || bundles.length === 0) return null;
  return (
    <div className={BANNER}>
      <Package aria-hidden className="mt-1 size-4 shrink-0 text-accent" />
      <ScrollArea label="About this bundle" className="max-h-28 py-0.5">
        {bundles.map(({ tfsift, profile, slice, note }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes.
          <p key={index} className="wrap-anywhere whitespace-pre-wrap">
            A bundle from tfsift {tfsift}, holding {slice ? "a slice of a log" : "a whole log"} under the {profile}{" "}
            profile.
            {note && (
              <>
                {" "}
                <b className="font-semibold">The reporter’s note:</b> <LogText text={note} />
              </>
            )}
          </p>
        ))}
      </ScrollArea>
      <IconButton icon={X} size="sm" label="Hide this" onClick={() => setDismissed(true)} />
    </div>
  );
}

function SlowChange(): ReactNode {
  const [isSlow, setIsSlow] = useState(false);
  const progress = useProgress((state) => state.progress);
  useEffect(() => {
    const timer = setTimeout(setIsSlow, SLOW_MS, true);
    return () => clearTimeout(timer);
  }, []);
  if (!isSlow) return null;
  return (
    <div className={BANNER}>
      <Spinner className="mt-1" />
      <p className="flex-1 py-0.5">
        <span role="status">Applying your change to the whole log…</span>{" "}
        {progress && progress.phase !== "analysing" && `${percentOf(progress)}%`}
      </p>
      <Button size="sm" onClick={stopApplying}>
        Stop and drop it
      </Button>
    </div>
  );
}
