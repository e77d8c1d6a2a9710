import { type FileEntry, Reader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { Problem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { pipedFrom } from "../base/streams";
import type { ByteStore } from "./store";

export interface ZipEntry {
  name: string;
  size: number;
  /** Throws if the content does not match its size and checksum. */
  read(): AsyncIterable<Uint8Array>;
}

const STORED = 0;
const DEFLATED = 8;

/** The archive's files, without its folders. Nothing is unpacked yet. Throws if it is damaged. */
export async function listZip(name: string, store: ByteStore): Promise<ZipEntry[]> {
  // The bundles of tfsift 0.1 have flags that differ between their two headers. No name is ever used as a path.
  const options = {
    useWebWorkers: false,
    checkCrc32: true,
    strictness: "tolerant",
    filenameValidation: "tolerant",
  } as const;
  const entries: ZipEntry[] = [];
  let count = 0;
  for await (const entry of new ZipReader(new StoreReader(store), options).getEntriesGenerator()) {
    if (++count > LIMITS.archiveEntries) {
      const advice = "Unpack it, and give the logs.";
      throw new Problem("too-large", `${name} holds more than ${LIMITS.archiveEntries} files. ${advice}`);
    }
    if (!entry.directory) entries.push(readable(name, entry));
  }
  return entries;
}

/** For a small file. */
export async function entryText(entry: ZipEntry): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of entry.read()) text += decoder.decode(chunk, { stream: true });
  return text;
}

function readable(archive: string, entry: FileEntry): ZipEntry {
  if (entry.encrypted || ![STORED, DEFLATED].includes(entry.compressionMethod)) {
    throw new Problem("not-text", `${archive} is encrypted, or packed by an unusual method. Unpack it first.`);
  }
  return {
    name: entry.filename,
    size: entry.uncompressedSize,
    read: () => pipedFrom((sink) => entry.getData(sink)),
  };
}

class StoreReader extends Reader<ByteStore> {
  constructor(private readonly store: ByteStore) {
    super(store);
    this.size = store.size;
  }

  override async readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    const from = Math.min(offset, this.size);
    return this.store.read(from, Math.min(length, this.size - from));
  }
}
