import { useEffect, useState } from "react";
import type { Given } from "../../workers/given";
import { showDialog } from "../store/dialogs";
import { openLog, refuse, useLog } from "../store/log";
import { withoutSettings } from "../store/settings-file";
import { pickFiles } from "../ui/controls/files";
import { isTyping } from "../ui/shortcuts";

/** With a log open, only the user knows whether new inputs belong to it. */
async function receive(arrived: readonly Given[]): Promise<void> {
  const given = await withoutSettings(arrived);
  if (given.length === 0) return;
  if (useLog.getState().opened) showDialog({ name: "arrival", given });
  else openLog(given);
}

export async function chooseLog(): Promise<void> {
  receive(await pickFiles({ multiple: true }));
}

/** Takes drops and pastes anywhere on the page. Gives whether files are being dragged over it. */
export function useIntake(): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    // Entering a child comes before leaving its parent, so the drag is over when the last one entered is left.
    let entered: EventTarget | null = null;

    function hover(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      entered = event.target;
      setDragging(true);
    }

    function drop(event: DragEvent): void {
      setDragging(false);
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      receiveFiles(event.dataTransfer);
    }

    addEventListener("dragenter", hover, options);
    addEventListener("dragover", hover, options);
    addEventListener("dragleave", (event) => event.target === entered && setDragging(false), options);
    addEventListener("drop", drop, options);
    addEventListener("paste", paste, options);
    return () => listening.abort();
  }, []);
  return dragging;
}

function receiveFiles({ items, files }: DataTransfer): void {
  const hasFolder = [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
  if (hasFolder)
    refuse({ code: "folder", message: "That is a folder. Drop the files that are in it, or a zip of it." });
  else receive([...files]);
}

// The text is never put into a field: laying out a few megabytes would freeze the page for seconds.
function paste(event: ClipboardEvent): void {
  const { clipboardData, target } = event;
  const isForLog = !isTyping(target) || (target instanceof Element && target.matches("[data-paste-target]"));
  if (!clipboardData || !isForLog) return;
  event.preventDefault();
  const text = clipboardData.getData("text/plain");
  if (clipboardData.files.length > 0) receiveFiles(clipboardData);
  else if (text) receive([{ name: "pasted.log", text }]);
  else refuse({ code: "empty", message: "The clipboard holds no text and no file." });
}
