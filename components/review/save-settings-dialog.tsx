import { type ReactNode, useState } from "react";
import { closeDialog } from "../store/dialogs";
import { saveSettings } from "../store/settings-file";
import { Button } from "../ui/controls/button";
import { Checkbox } from "../ui/controls/fields";
import { Dialog } from "../ui/layout/dialog";
import { Callout } from "../ui/layout/panel";

export function SaveSettingsDialog(): ReactNode {
  const [withPlaceholders, setWithPlaceholders] = useState(false);

  function save(): void {
    closeDialog();
    saveSettings(withPlaceholders);
  }

  const actions = (
    <Button variant="primary" data-autofocus onClick={save}>
      Save
    </Button>
  );
  return (
    <Dialog title="Save settings" onClose={closeDialog} actions={actions}>
      <Callout tone="warning" title="This file is private. Never attach it to an issue.">
        It holds the values that you chose to remove or keep, but no credential that tfsift found.
      </Callout>
      <Checkbox className="mt-3" checked={withPlaceholders} onChange={setWithPlaceholders}>
        <span>
          Include the map of identifiers and names
          <span className="block text-muted">A follow-up log then gets the same placeholders as this one.</span>
        </span>
      </Checkbox>
    </Dialog>
  );
}
