import { useEffect, useState } from "react";
import { receive } from "../store/arrival";
import { refuse } from "../store/log";
import { pickFiles } from "../ui/controls/files";
import { isTyping } from "../ui/shortcuts";
import { chosenFolder, droppedFolder } from "./folders";

export async function chooseLog(): Promise<void> {
  const files = await pickFiles({ multiple: true });
  if (files.length > 0) receive(files);
}

export async function chooseFolder(): Promise<void> {
  const files = await pickFiles({ folder: true });
  if (files.length > 0) receive([], Promise.resolve([chosenFolder(files)]));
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

// The items can be read only during the event.
function receiveFiles({ items }: DataTransfer): void {
  const files: File[] = [];
  const folders: FileSystemDirectoryEntry[] = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) folders.push(entry as FileSystemDirectoryEntry);
    else if (file) files.push(file);
  }
  receive(files, Promise.all(folders.map(droppedFolder)));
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
