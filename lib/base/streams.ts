// Between web streams and async iterables. Safari has neither `ReadableStream.from` nor iteration of a stream.

export type Bytes = AsyncIterable<Uint8Array>;

export function streamOf(chunks: Bytes): ReadableStream {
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

export async function* chunksOf(stream: ReadableStream<Uint8Array>): Bytes {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** What `write` puts into its sink, which it must close. Its failure comes out of the iteration as it was thrown. */
export async function* pipedFrom(write: (sink: WritableStream<Uint8Array>) => Promise<unknown>): Bytes {
  let fail: (error: unknown) => void;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller: TransformStreamDefaultController): void {
      fail = (error) => controller.error(error);
    },
  });
  const written = write(writable);
  written.catch((error) => fail(error));
  yield* chunksOf(readable);
  await written;
}
