import type { ReactNode } from "react";
import { KeepCredentialDialog } from "../review/keep-credential-dialog";
import { LookUpDialog } from "../review/look-up-dialog";
import { SaveSettingsDialog } from "../review/save-settings-dialog";
import { useDialog } from "../store/dialogs";
import { BundleDialog } from "./bundle-facts";
import { ArrivalDialog, CloseDialog, InputsDialog } from "./log-dialogs";
import { ShortcutsDialog } from "./shortcuts-dialog";

export function Dialogs(): ReactNode {
  const dialog = useDialog((state) => state.dialog);
  switch (dialog?.name) {
    case "shortcuts":
      return <ShortcutsDialog />;
    case "inputs":
      return <InputsDialog />;
    case "bundle":
      return <BundleDialog />;
    case "close":
      return <CloseDialog />;
    case "arrival":
      return <ArrivalDialog arrival={dialog.arrival} />;
    case "look-up":
      return <LookUpDialog initial={dialog.text} />;
    case "save-settings":
      return <SaveSettingsDialog />;
    case "keep-credential":
      return <KeepCredentialDialog keep={dialog.keep} />;
    case undefined:
      return null;
  }
}
