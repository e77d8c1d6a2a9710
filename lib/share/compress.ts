import { Zip, type ZipInputFile } from "fflate";
import { Problem } from "../base/errors";

export type Bytes = AsyncIterable<Uint8Array>;

const GZIP_HEADER_BYTES = 10;
const GZIP_TRAILER_BYTES = 8;
const DEFLATE = 8;
/** The zip format's sizes and offsets have 32 bits. */
const ZIP_BYTES = 2 ** 32 - 1;
/** Every entry has the same date, so that the same input gives the same bytes and tells no time zone. */
const ENTRY_DATE = new Date(1980, 0, 2);

/** By the platform's own zlib, which is twice as fast as any in JavaScript and works beside this thread. */
export async function* gzip(chunks: Bytes): Bytes {
  // A failure of the source, such as the final check's, travels down the pipe and comes out of `read`.
  const reader = streamOf(chunks).pipeThrough(new CompressionStream("gzip")).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** Safari has no `ReadableStream.from`. */
function streamOf(chunks: Bytes): ReadableStream {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller: ReadableStreamDefaultController): Promise<void> {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel(): Promise<void> {
      await iterator.return?.();
    },
  });
}

export async function* zip(files: Iterable<{ name: string; bytes: Bytes }>): Bytes {
  const ready: Uint8Array[] = [];
  let written = 0;
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    written = withinZipLimit(written + chunk.length);
    ready.push(chunk);
  });
  for (const { name, bytes } of files) {
    const entry: ZipInputFile = { filename: name, size: 0, crc: 0, compression: DEFLATE, mtime: ENTRY_DATE };
    archive.add(entry);
    for await (const chunk of deflate(bytes, entry)) {
      entry.ondata?.(null, chunk, false);
      yield* ready.splice(0);
    }
    entry.ondata?.(null, new Uint8Array(0), true);
  }
  archive.end();
  yield* ready;
}

/** A gzip stream is a deflate stream between a header and a trailer, which has the checksum that the entry needs. */
async function* deflate(bytes: Bytes, entry: ZipInputFile): AsyncIterable<Uint8Array<ArrayBuffer>> {
  let held = new Uint8Array(0);
  let skip = GZIP_HEADER_BYTES;
  for await (const chunk of gzip(measured(bytes, entry))) {
    const joined = new Uint8Array(held.length + chunk.length);
    joined.set(held);
    joined.set(chunk, held.length);
    const end = joined.length - GZIP_TRAILER_BYTES;
    held = end > skip ? joined.slice(end) : joined;
    if (end <= skip) continue;
    yield joined.subarray(skip, end);
    skip = 0;
  }
  entry.crc = new DataView(held.buffer).getInt32(0, true);
}

async function* measured(bytes: Bytes, entry: ZipInputFile): Bytes {
  for await (const chunk of bytes) {
    entry.size = withinZipLimit(entry.size + chunk.length);
    yield chunk;
  }
}

function withinZipLimit(size: number): number {
  if (size < ZIP_BYTES) return size;
  throw new Problem("too-large", "A zip cannot hold a file of over 4 GB. Share less of the log, or all of it as gzip.");
}
