import { Problem, type ProblemCode } from "../base/errors";
import { LIMITS } from "../base/limits";
import type { Pause } from "../base/steps";
import { type Encoding, utf16ToUtf8 } from "./encoding";
import { gunzip } from "./gunzip";
import { withLineFeeds } from "./line-ends";
import { savedPlan, sniff } from "./sniff";
import { type ByteStore, readChunks, type Storage } from "./store";
import { entryText, listZip, type ZipEntry } from "./zip";

/** Plain UTF-8 text, whatever it came as. */
export interface UnpackedText<Handle> {
  name: string;
  handle: Handle;
  encoding: Encoding;
}

export interface Unpacked<Handle> {
  texts: UnpackedText<Handle>[];
  /** Files of an archive that are not read, each with the reason. */
  skipped: { name: string; reason: string; code?: ProblemCode }[];
}

export interface UnpackOptions {
  pause: Pause;
  /** Called with the bytes of the file itself that have been read. */
  onRead(bytes: number): void;
  /** Called with a bundle's manifest before anything else of it is read. */
  onManifest(text: string): void;
}

const GIB = 2 ** 30;
const MANIFEST_BYTES = 2 ** 20;
/** What a bundle holds beside its inputs. */
const BUNDLE_PAPERS = /(?:^|\/)(?:manifest\.json$|summary\.md$|repro\/)/;
/** Such a file in an archive is skipped. */
const OTHER_FILES: readonly ProblemCode[] = ["empty", "not-text", "saved-plan", "state-file", "settings-file"];

/** Turns one file into the texts that it holds. What is already plain UTF-8 is read in place. */
export async function unpack<Handle>(
  storage: Storage<Handle>,
  name: string,
  handle: Handle,
  options: UnpackOptions,
): Promise<Unpacked<Handle>> {
  const unpacker = new Unpacker(storage, options);
  await unpacker.add(name, handle, 0);
  return unpacker.result;
}

class Unpacker<Handle> {
  readonly result: Unpacked<Handle> = { texts: [], skipped: [] };
  private unpackedBytes = 0;

  constructor(
    private readonly storage: Storage<Handle>,
    private readonly options: UnpackOptions,
  ) {}

  async add(name: string, handle: Handle, depth: number): Promise<void> {
    const plain = this.storage.open(handle);
    if (plain.size > LIMITS.inputBytes) throw tooLarge(name, LIMITS.inputBytes);
    const content = sniff(name, plain);
    const store = depth === 0 ? watched(plain, this.options.onRead) : plain;
    if (content.kind === "text") {
      const { encoding, bareCarriageReturns } = content;
      const utf8 = encoding === "utf-8" ? readChunks(store) : utf16ToUtf8(name, readChunks(store), encoding);
      const inPlace = encoding === "utf-8" && !bareCarriageReturns;
      const text = inPlace ? handle : await this.spool(name, bareCarriageReturns ? withLineFeeds(utf8) : utf8);
      this.result.texts.push({ name, handle: text, encoding });
      return;
    }
    if (depth >= LIMITS.archiveDepth) {
      throw new Problem("too-large", `${name} lies inside ${depth} archives. Unpack it first.`);
    }
    if (content.kind === "zip") return this.addZip(name, store, depth);
    const chunks = (this.storage.gunzip ?? gunzip)(readChunks(store));
    const inner = await orDamaged(name, "gzip", () => this.spool(name, chunks));
    return this.add(name.replace(/\.gz$/i, ""), inner, depth + 1);
  }

  private async addZip(name: string, store: ByteStore, depth: number): Promise<void> {
    const entries = await orDamaged(name, "zip", () => listZip(name, store));
    const names = new Set(entries.map((entry) => entry.name));
    if (names.has("tfplan")) throw savedPlan(name);
    if (names.has("[Content_Types].xml")) throw new Problem("not-text", `${name} is an office document, not a log.`);
    const declared = entries.reduce((sum, { size }) => sum + size, 0);
    if (declared > LIMITS.unpackedBytes) throw tooLarge(name, LIMITS.unpackedBytes);

    const manifest = await orDamaged(name, "zip", () => bundleManifest(entries));
    if (manifest !== undefined) this.options.onManifest(manifest);
    const before = this.result.texts.length;
    for (const entry of entries) {
      if (/^__MACOSX\/|(?:^|\/)\.DS_Store$/.test(entry.name)) continue;
      if (manifest !== undefined && BUNDLE_PAPERS.test(entry.name)) continue;
      if (repeatsJobLog(entry.name, names)) this.skip(entry.name, "It repeats a part of its job's log.");
      else await this.addEntry(entry, await orDamaged(name, "zip", () => this.spool(name, entry.read())), depth);
    }
    if (this.result.texts.length === before) throw new Problem("empty", `${name} holds no text file.`);
  }

  private async addEntry({ name }: ZipEntry, handle: Handle, depth: number): Promise<void> {
    try {
      await this.add(name, handle, depth + 1);
    } catch (error) {
      if (!(error instanceof Problem && OTHER_FILES.includes(error.code))) throw error;
      this.skip(name, `It${error.message.slice(name.length)}`, error.code);
    }
  }

  private skip(name: string, reason: string, code?: ProblemCode): void {
    this.result.skipped.push({ name, reason, code });
  }

  private async spool(name: string, chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<Handle> {
    const spool = this.storage.createSpool();
    for await (const chunk of chunks) {
      this.unpackedBytes += chunk.length;
      if (this.unpackedBytes > LIMITS.unpackedBytes) throw tooLarge(name, LIMITS.unpackedBytes);
      if (chunk.length > 0) spool.write(chunk);
      await this.options.pause();
    }
    return spool.finish();
  }
}

function watched(store: ByteStore, onRead: (bytes: number) => void): ByteStore {
  let total = 0;
  return {
    size: store.size,
    read(offset, length) {
      total = Math.min(total + length, store.size);
      onRead(total);
      return store.read(offset, length);
    },
  };
}

async function bundleManifest(entries: readonly ZipEntry[]): Promise<string | undefined> {
  const entry = entries.find(({ name, size }) => /^(?:[^/]+\/)?manifest\.json$/.test(name) && size <= MANIFEST_BYTES);
  if (!entry) return undefined;
  const text = await entryText(entry);
  return text.includes("tfsift") ? text : undefined;
}

/** GitHub's log archive has each job twice: as `0_job.txt`, and step by step in `job/`. */
function repeatsJobLog(name: string, names: ReadonlySet<string>): boolean {
  const job = /^([^/]+)\/\d+_[^/]*\.txt$/.exec(name)?.[1];
  return job !== undefined && [...names].some((other) => other.replace(/^\d+_/, "") === `${job}.txt`);
}

async function orDamaged<Result>(name: string, format: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Problem) throw error;
    const salvage = format === "gzip" ? ", or keep what can be read with: gunzip < FILE > run.log" : ".";
    throw new Problem("damaged", `${name} is a damaged or incomplete ${format} file. Get it again${salvage}`);
  }
}

function tooLarge(name: string, limit: number): Problem {
  return new Problem(
    "too-large",
    `${name} holds more than ${limit / GIB} GiB. Split it, or capture a shorter run with -target.`,
  );
}
