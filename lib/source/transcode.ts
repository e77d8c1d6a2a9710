import type { Content } from "./sniff";

const CARRIAGE_RETURN = 13;
const LINE_FEED = 10;
/** See `BLOCK_BYTES`. */
const DECODE_BYTES = 64 * 1024;

/** Turns UTF-16 into UTF-8, and bare CRs into line feeds. */
export function* transcode(chunks: Iterable<Uint8Array>, content: Content & { kind: "text" }): Generator<Uint8Array> {
  const utf8 = content.encoding === "utf-8" ? chunks : toUtf8(chunks, content.encoding);
  for (const chunk of utf8) yield content.bareCarriageReturns ? withLineFeeds(chunk) : chunk;
}

function* toUtf8(chunks: Iterable<Uint8Array>, encoding: string): Generator<Uint8Array> {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += DECODE_BYTES) {
      yield encoder.encode(
        withoutMisreadBytes(decoder.decode(chunk.subarray(at, at + DECODE_BYTES), { stream: true }), encoding),
      );
    }
  }
  yield encoder.encode(decoder.decode());
}

/** Both bytes of each character are printable ASCII or a line end. */
const ASCII_PAIRS = /[\u0a0a-\u0d7e\u2009-\u7e7e]{16,}/g;

/**
 * ASCII that was appended to a UTF-16 file decodes as a long run of ideographs. No detector would see a secret in
 * it, yet anyone could turn it back, so it is turned back here.
 */
function withoutMisreadBytes(text: string, encoding: string): string {
  return text.replace(ASCII_PAIRS, (run) => {
    const bytes = Array.from(run, (character) => {
      const code = character.charCodeAt(0);
      return encoding === "utf-16le"
        ? String.fromCharCode(code & 255, code >> 8)
        : String.fromCharCode(code >> 8, code & 255);
    }).join("");
    return /^[\t\n\r -~]+$/.test(bytes) ? bytes : run;
  });
}

function withLineFeeds(chunk: Uint8Array): Uint8Array {
  return chunk.map((byte, at) => (byte === CARRIAGE_RETURN && chunk[at + 1] !== LINE_FEED ? LINE_FEED : byte));
}
