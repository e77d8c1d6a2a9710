import { ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { type Bytes, chunksOf, pipedFrom, streamOf } from "../base/streams";

/** Every entry has the same date, so that the same input gives the same bytes and tells no time zone. */
const ZIP_OPTIONS = { lastModDate: new Date(1980, 0, 2), extendedTimestamp: false, useWebWorkers: false };

/** By the platform's own zlib, which is twice as fast as any in JavaScript and works beside this thread. */
export async function* gzip(chunks: Bytes): Bytes {
  const { readable, writable } = new CompressionStream("gzip");
  const writer = writable.getWriter();
  // Not by a pipe, which in Node takes in thousands of chunks before it waits.
  async function feed(): Promise<void> {
    for await (const chunk of chunks) await writer.write(chunk as Uint8Array<ArrayBuffer>);
    await writer.close();
  }
  // A failure of the source, such as the final check's, comes out at the other end.
  feed().catch((error) => writer.abort(error).catch(() => {}));
  yield* chunksOf(readable);
}

export function zip(files: Iterable<{ name: string; bytes: Bytes }>): Bytes {
  return pipedFrom(async (sink) => {
    const archive = new ZipWriter(sink, ZIP_OPTIONS);
    for (const { name, bytes } of files) await archive.add(name, streamOf(bytes));
    await archive.close();
  });
}
