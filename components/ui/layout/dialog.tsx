import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { IconButton } from "../controls/button";
import { cx } from "../cx";

interface DialogProps {
  title: string;
  onClose(): void;
  /** Buttons for the foot, the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. An element with `data-autofocus` gets the focus. */
export function Dialog({ title, onClose, actions, wide, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      className={cx(
        "mx-auto mt-[8dvh] max-h-[84dvh] w-[calc(100vw-1.5rem)] flex-col rounded-xl border bg-surface text-ink shadow-pop backdrop:bg-scrim open:flex",
        wide ? "max-w-5xl" : "max-w-lg",
      )}
    >
      <div className="flex shrink-0 items-center justify-between gap-2 border-b py-2 pr-2 pl-4">
        <h2 id={titleId} className="font-semibold text-base">
          {title}
        </h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div className="min-h-0 overflow-auto p-4">{children}</div>
      {actions && (
        <div className="flex shrink-0 flex-wrap justify-end gap-2 border-t bg-sunken px-4 py-2.5">{actions}</div>
      )}
    </dialog>
  );
}
