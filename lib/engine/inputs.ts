import { type Pause, runInSlices } from "../base/steps";
import { type BlockIndex, indexBlocks } from "../source/block-index";
import type { Encoding } from "../source/encoding";
import type { Storage } from "../source/store";
import { StoredSource } from "../source/stored";
import { type Unpacked, unpack } from "../source/unpack";
import type { InputFile, Progress } from "./host";

/** One text: a file, or one of the files in an archive. */
export interface InputInfo {
  name: string;
  /** As UTF-8, unpacked. */
  bytes: number;
  lines: number;
  /** Which of the files given it came from. */
  file: number;
  encoding: Encoding;
  /** The first line with bytes that are not UTF-8. */
  firstInvalidLine: number | undefined;
}

/** All that any worker needs to read an input. */
export interface IndexedInput<Handle> extends InputInfo {
  handle: Handle;
  index: BlockIndex;
}

export interface Inputs<Handle> {
  indexed: IndexedInput<Handle>[];
  skipped: Unpacked<Handle>["skipped"];
}

interface ReadOptions {
  pause: Pause;
  report(progress: Progress): void;
  onManifest(text: string): void;
  /** Called once all is unpacked, with its size. */
  onUnpacked?(bytes: number): void;
  blockBytes: number | undefined;
}

export async function readInputs<Handle>(
  storage: Storage<Handle>,
  files: readonly InputFile<Handle>[],
  { pause, report, onManifest, onUnpacked, blockBytes }: ReadOptions,
): Promise<Inputs<Handle>> {
  const unpacked: Unpacked<Handle>[] = [];
  for (const { name, handle } of files) {
    const total = storage.open(handle).size;
    const onRead = (done: number): void => report({ phase: "unpacking", done, total });
    unpacked.push(await unpack(storage, name, handle, { pause, onRead, onManifest }));
  }

  const texts = unpacked.flatMap(({ texts }, file) => texts.map((text) => ({ ...text, file })));
  const stores = texts.map(({ handle }) => storage.open(handle));
  const total = stores.reduce((sum, { size }) => sum + size, 0);
  onUnpacked?.(total);
  const indexed: IndexedInput<Handle>[] = [];
  let before = 0;
  for (const [input, text] of texts.entries()) {
    const onRead = (done: number): void => report({ phase: "indexing", done: before + done, total });
    const index = await runInSlices(indexBlocks(text.name, stores[input], blockBytes), pause, onRead);
    indexed.push({
      ...text,
      index,
      firstInvalidLine: index.firstInvalidLine,
      bytes: stores[input].size,
      lines: index.firstLines[index.firstLines.length - 1] - 1,
    });
    before += stores[input].size;
  }
  return { indexed, skipped: unpacked.flatMap(({ skipped }) => skipped) };
}

export function openSources<Handle>(storage: Storage<Handle>, inputs: readonly IndexedInput<Handle>[]): StoredSource[] {
  return inputs.map(({ name, handle, index }) => new StoredSource(name, storage.open(handle), index));
}
