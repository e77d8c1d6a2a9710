import { Gunzip } from "fflate";

/** Deflate packs at most about 1,000 to 1, so this bounds what one step unpacks to. */
const STEP_BYTES = 32 * 1024;

/** Reads concatenated members too, which browsers' own `DecompressionStream` refuses. */
export function* gunzip(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  const unpacked: Uint8Array[] = [];
  const stream = new Gunzip((bytes) => unpacked.push(bytes));
  let held: Uint8Array = new Uint8Array(0);
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += STEP_BYTES) {
      if (held.length > 0) stream.push(held);
      held = chunk.subarray(at, at + STEP_BYTES);
      yield* unpacked.splice(0);
    }
  }
  stream.push(held, true);
  yield* unpacked;
}
