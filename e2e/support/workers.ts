import { expect, type Page, type Worker as PageWorker } from "@playwright/test";
import type { WorkerApi } from "../../workers/api";

/** The page's only worker: the spare one that the next log will get, or that of the open log. */
export async function onlyWorker(page: Page): Promise<PageWorker> {
  await expect.poll(() => page.workers().length).toBe(1);
  return page.workers()[0];
}

/** Makes the next log's worker spin for ever on its first read, as it might on a huge file. */
export async function stallNextReading(page: Page): Promise<void> {
  const worker = await onlyWorker(page);
  await worker.evaluate(() => {
    Blob.prototype.slice = () => {
      for (;;);
    };
  });
}

/** Does to the worker's new Blobs what Chromium does when its storage is full: they exist, but cannot be read. */
export async function setStorageFull(worker: PageWorker, isFull: boolean): Promise<void> {
  await worker.evaluate((full) => {
    const { slice } = Blob.prototype;
    const original = Object.getOwnPropertyDescriptor(File.prototype, "slice")?.value ?? slice;
    File.prototype.slice = original;
    Blob.prototype.slice = full
      ? () => {
          throw new DOMException("", "NotReadableError");
        }
      : original;
  }, isFull);
}

/** Makes the worker share a large log out between two others, however many cores there are. */
export async function shareOut(worker: PageWorker): Promise<void> {
  await worker.evaluate(() => void Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
}

/** The page's next call of that name is never answered, as if it took for ever. */
export async function stallNextCall(page: Page, name: keyof WorkerApi): Promise<void> {
  await page.evaluate((stalled) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...args: [{ path?: string[] }]) {
      if (args[0].path?.[0] === stalled) Worker.prototype.postMessage = postMessage;
      else Reflect.apply(postMessage, this, args);
    };
  }, name);
}
