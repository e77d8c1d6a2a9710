const CARRIAGE_RETURN = 13;
const LINE_FEED = 10;

/** Whether the text that starts so ends its lines with a CR alone. */
export function hasBareCarriageReturns(sample: string): boolean {
  return !sample.slice(0, -1).includes("\n") && /\r[^\r\n]/.test(sample);
}

export function* withLineFeeds(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  for (const chunk of chunks) {
    yield chunk.map((byte, at) => (byte === CARRIAGE_RETURN && chunk[at + 1] !== LINE_FEED ? LINE_FEED : byte));
  }
}
