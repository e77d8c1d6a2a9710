import type { Host, InputFile } from "../lib/engine/host";
import { Problem } from "../lib/errors";
import { scope } from "./scope";
import type { BlobHandle } from "./storage";

/** What the user opened: a file, pasted text, or one of `SAMPLES`. The page keeps it, to read it again if need be. */
export type Given = File | { name: string; text: string } | { name: string; sample: string };

export function inputFiles(host: Host<BlobHandle>, given: Given): InputFile<BlobHandle>[] {
  if ("sample" in given) return sampleFiles(given.sample);
  if (given instanceof Blob) return [{ name: given.name, handle: { blob: given } }];
  const spool = host.createSpool();
  spool.write(new TextEncoder().encode(given.text));
  return [{ name: given.name, handle: spool.finish() }];
}

function sampleFiles(id: string): InputFile<BlobHandle>[] {
  try {
    scope.importScripts(new URL(`samples/${id}.js`, scope.scriptUrl).href);
  } catch {
    throw new Problem("bad-request", "The sample could not be loaded. Reload the page while you are online.");
  }
  return scope.packedSample.map(({ name, base64 }) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return { name, handle: { blob: new Blob([bytes]) } };
  });
}
