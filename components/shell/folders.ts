// The files of a folder, as the browser gives them for a drop or from its chooser.
import { Problem } from "../../lib/base/errors";
import { type FoundFile, isSkippedFolder } from "../../lib/source/project";
import { type Folder, foundFile } from "../store/sorting";

export function chosenFolder(files: readonly File[]): Folder {
  const isRead = ({ webkitRelativePath }: File): boolean =>
    !webkitRelativePath.split("/").slice(1, -1).some(isSkippedFolder);
  return {
    name: files[0].webkitRelativePath.split("/")[0],
    files: files.filter(isRead).map((file) => foundFile(file.webkitRelativePath, file)),
  };
}

export async function droppedFolder(folder: FileSystemDirectoryEntry): Promise<Folder> {
  const unreadable = (): Promise<never> =>
    Promise.reject(new Problem("folder", `The browser cannot read ${folder.name}. Choose the folder instead.`));
  return { name: folder.name, files: await filesIn(folder).catch(unreadable) };
}

async function filesIn(folder: FileSystemDirectoryEntry): Promise<FoundFile[]> {
  const files: FoundFile[][] = [];
  for await (const entry of entriesOf(folder)) {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push([foundFile(entry.fullPath.slice(1), file)]);
    } else if (!isSkippedFolder(entry.name)) files.push(await filesIn(entry as FileSystemDirectoryEntry));
  }
  return files.flat();
}

/** A reader gives about a hundred at a time. */
async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    yield* entries;
  }
}
