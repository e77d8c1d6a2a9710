import { pauser } from "../base/steps";
import type { Redaction } from "../redact/redaction";
import { blockCount, type RedactedSource } from "../source/source";

/** Each block is checked together with the end of the one before, since a cut value may lie across the two. */
const OVERLAP_CHARS = 2048;

/** The bytes of a derived text. No block is given out before it has passed the final check. */
export async function* checkedBytes(
  source: RedactedSource,
  redaction: Redaction,
  signal: AbortSignal | undefined,
): AsyncIterable<Uint8Array> {
  const encoder = new TextEncoder();
  const pause = pauser(signal);
  let overlap = "";
  for (let block = 0; block < blockCount(source); block++) {
    await pause();
    const text = source.text(block);
    redaction.check(overlap + text);
    overlap = endOf(text);
    yield encoder.encode(text);
  }
}

/** From a word's start: half a placeholder could look like a real value. */
function endOf(text: string): string {
  const tail = text.slice(-OVERLAP_CHARS);
  return tail.length < text.length ? tail.replace(/^[\w.:-]*/, "") : tail;
}
