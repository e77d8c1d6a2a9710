import { toFailure } from "../../../workers/failure";
import { notify } from "../../store/notices";

export type TextToCopy = string | (() => string | Promise<string>);

/** Tells the user how it went, and gives whether it worked. */
export async function copyText(source: TextToCopy): Promise<boolean> {
  const text = Promise.resolve(typeof source === "string" ? source : source());
  try {
    await write(text);
    notify("Copied to the clipboard.");
    return true;
  } catch {
    const reason = await text.then(
      () => "The browser does not let this page use the clipboard. Select the text and copy it.",
      (error: unknown) => toFailure(error).message,
    );
    notify(reason, { tone: "danger" });
    return false;
  }
}

// Safari lets a page write only during the click itself, so text that is still being made goes in as a promise.
async function write(text: Promise<string>): Promise<void> {
  if (typeof ClipboardItem === "undefined") return navigator.clipboard.writeText(await text);
  const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}
