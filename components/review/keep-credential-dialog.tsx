import type { ReactNode } from "react";
import { closeDialog } from "../store/dialogs";
import { Button } from "../ui/controls/button";
import { Dialog } from "../ui/layout/dialog";

export function KeepCredentialDialog({ keep }: { keep(): void }): ReactNode {
  function confirm(): void {
    closeDialog();
    keep();
  }

  const actions = (
    <>
      <Button data-autofocus onClick={closeDialog}>
        Cancel
      </Button>
      <Button variant="danger" onClick={confirm}>
        Leave it in the log
      </Button>
    </>
  );
  return (
    <Dialog title="Leave a credential in the log?" onClose={closeDialog} actions={actions}>
      It will be in everything that you export, and whoever reads that could use it. Go on only if you are sure that it
      is no secret.
    </Dialog>
  );
}
