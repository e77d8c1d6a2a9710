/** Long enough for the browser to have started the download. */
const DOWNLOAD_URL_MS = 60_000;

/** Shows the browser's file chooser. Gives none if the user cancels. */
export function pickFiles({ multiple = false, accept = "", folder = false }): Promise<File[]> {
  // Safari drops the events of an input that is not in the document.
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, multiple, accept });
  input.webkitdirectory = folder;
  (document.querySelector("dialog[open]") ?? document.body).append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    input.click();
  });
}

export function saveFile(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_MS);
}
