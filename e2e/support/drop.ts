import type { Page } from "playwright-core";

/** A drop from outside the browser, as the system delivers it. Chromium only. */
export async function dropFiles(page: Page, paths: string[]): Promise<void> {
  const protocol = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await protocol.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: 200,
      data: { items: [], files: paths, dragOperationsMask: 1 },
    });
  }
  await protocol.detach();
}
