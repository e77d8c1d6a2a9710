import type { ReactNode } from "react";
import { closeDialog } from "../store/dialogs";
import { useLog } from "../store/log";
import { Button } from "../ui/controls/button";
import { Dialog } from "../ui/layout/dialog";
import { ScrollArea } from "../ui/layout/panel";
import { LogText } from "../ui/text/log-text";

/** What the open bundles say of themselves. The note is a stranger's, so its Markdown is shown as text. */
export function BundleFacts(): ReactNode {
  const bundles = useLog((log) => log.opened?.bundles) ?? [];
  return bundles.map(({ tfsift, profile, slice, note, repro }, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes.
    <p key={index} className="wrap-anywhere whitespace-pre-wrap">
      A bundle from tfsift {tfsift}, holding {slice ? "a slice of a log" : "a whole log"} under the {profile} profile.
      {repro && " It holds a reproduction, which the command tfsift replay runs without an account."}
      {note && (
        <>
          {" "}
          <b className="font-semibold">The reporter’s note:</b> <LogText text={note} />
        </>
      )}
    </p>
  ));
}

export function BundleDialog(): ReactNode {
  const close = (
    <Button data-autofocus onClick={closeDialog}>
      Done
    </Button>
  );
  return (
    <Dialog title="About this bundle" onClose={closeDialog} actions={close}>
      <ScrollArea label="The bundle and its note" className="max-h-96">
        <BundleFacts />
      </ScrollArea>
    </Dialog>
  );
}
