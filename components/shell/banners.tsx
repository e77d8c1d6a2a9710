import { FileWarning, FileX, type LucideIcon, Package, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { replacedBytesNotice } from "../../lib/source/encoding";
import { counted } from "../../lib/text/format";
import { showDialog } from "../store/dialogs";
import { useLog } from "../store/log";
import { IconButton, LinkButton } from "../ui/controls/button";
import { ScrollArea } from "../ui/layout/panel";
import { BundleFacts } from "./bundle-facts";

/** What holds for every view of the open log. */
export function Banners(): ReactNode {
  return (
    <>
      <BundleBanner />
      <SkippedBanner />
      <ReplacedBytesBanner />
    </>
  );
}

function Banner({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <div className="flex shrink-0 items-start gap-2 border-b bg-accent-soft py-1 pr-2 pl-3">
      <Icon aria-hidden className="mt-1 size-4 shrink-0 text-accent" />
      {children}
      <IconButton icon={X} size="sm" label="Hide this" onClick={() => setDismissed(true)} />
    </div>
  );
}

function BundleBanner(): ReactNode {
  const bundles = useLog((log) => log.opened?.bundles) ?? [];
  if (bundles.length === 0) return null;
  return (
    <Banner icon={Package}>
      <ScrollArea label="About this bundle" className="max-h-28 py-0.5">
        <BundleFacts />
      </ScrollArea>
    </Banner>
  );
}

function SkippedBanner(): ReactNode {
  const count = useLog((log) => log.opened?.skipped.length ?? 0);
  if (count === 0) return null;
  return (
    <Banner icon={FileX}>
      <p className="flex-1 py-0.5">
        Left out of the archive: {counted(count, "file")}.{" "}
        <LinkButton onClick={() => showDialog({ name: "inputs" })}>See which, and why</LinkButton>
      </p>
    </Banner>
  );
}

function ReplacedBytesBanner(): ReactNode {
  const inputs = useLog((log) => log.opened?.inputs) ?? [];
  const notices = inputs.flatMap(({ name, firstInvalidLine }) =>
    firstInvalidLine ? [replacedBytesNotice(name, firstInvalidLine)] : [],
  );
  if (notices.length === 0) return null;
  return (
    <Banner icon={FileWarning}>
      <p className="wrap-anywhere flex-1 py-0.5">
        {notices[0]} {notices.length > 1 && `The same goes for ${counted(notices.length - 1, "more file")}.`}
      </p>
    </Banner>
  );
}
