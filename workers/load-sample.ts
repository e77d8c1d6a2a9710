import { Problem } from "../lib/base/errors";
import { scope } from "./scope";

export function loadSample(id: string): { name: string; bytes: Uint8Array<ArrayBuffer> }[] {
  try {
    scope.importScripts(new URL(`samples/${id}.js`, scope.scriptUrl).href);
  } catch {
    throw new Problem("bad-request", "The sample could not be loaded. Reload the page while you are online.");
  }
  return scope.packedSample.map(({ name, base64 }) => ({
    name,
    bytes: Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
  }));
}
