import { runToEnd } from "../base/steps";
import { indexBlocks } from "./block-index";
import type { RawSource } from "./source";
import { memoryStore } from "./store";
import { StoredSource } from "./stored";

/** A source over text that is small enough to be one string. */
export function textSource(text: string, name = "text", blockBytes?: number): RawSource {
  const store = memoryStore(new TextEncoder().encode(text));
  return new StoredSource(name, store, runToEnd(indexBlocks(name, store, blockBytes)));
}
