import type { Host, InputFile } from "../lib/engine/host";
import { loadSample } from "./load-sample";
import type { BlobHandle } from "./storage";

/** What the user opened: a file, pasted text, or one of `SAMPLES`. The page keeps it, to read it again if need be. */
export type Given = File | { name: string; text: string } | { name: string; sample: string };

export function inputFiles(host: Host<BlobHandle>, given: Given): InputFile<BlobHandle>[] {
  if ("sample" in given) {
    return loadSample(given.sample).map(({ name, bytes }) => ({ name, handle: { blob: new Blob([bytes]) } }));
  }
  if (given instanceof Blob) return [{ name: given.name, handle: { blob: given } }];
  const spool = host.createSpool();
  spool.write(new TextEncoder().encode(given.text));
  return [{ name: given.name, handle: spool.finish() }];
}
