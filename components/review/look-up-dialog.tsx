import { type ReactNode, useState } from "react";
import { closeDialog } from "../store/dialogs";
import { TextArea } from "../ui/controls/fields";
import { Dialog } from "../ui/layout/dialog";
import { LookUpResult } from "./look-up-result";

export function LookUpDialog({ initial = "" }: { initial?: string }): ReactNode {
  const [text, setText] = useState(initial);
  return (
    <Dialog title="Look up a placeholder" onClose={closeDialog}>
      <TextArea
        data-autofocus
        label="A placeholder, or text that holds some"
        placeholder="Paste a placeholder, or the maintainer’s whole comment"
        rows={3}
        value={text}
        onChange={setText}
        onFocus={(event) => event.target.select()}
        className="mb-3 block w-full font-mono text-xs"
      />
      <div role="status">
        {text.trim() ? (
          <LookUpResult text={text} />
        ) : (
          <p className="text-muted">The originals are shown here only, and never exported.</p>
        )}
      </div>
    </Dialog>
  );
}
