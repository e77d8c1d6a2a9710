const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

// Spelled out because Node 20's "windows-1252" decoder gives ISO 8859-1 for this range.
const WINDOWS_1252_FROM_0X80 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** What PowerShell's `>>` adds to a UTF-8 file: UTF-16, in which no detector would see a secret. */
const STRAY_UTF16 = /(?:ÿþ)?\0?(?:[^\0]\0){4,4096}(?:[\r\n]\0|\n$)?|^\0(?=[^\0])/g;

/** Never fails and drops no text: a byte that is not UTF-8 is read as Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const text = decodeStrictly(bytes) ?? decodeMixed(bytes);
  return text.includes("\0") ? text.replace(STRAY_UTF16, (run) => run.replace(/^ÿþ|\0/g, "")) : text;
}

/** The UTF-8 of `decodeText(bytes)`, which is nearly always `bytes` itself. */
export function repairText(bytes: Uint8Array): Uint8Array {
  return decodeStrictly(bytes)?.includes("\0") === false ? bytes : encoder.encode(decodeText(bytes));
}

function decodeStrictly(bytes: Uint8Array): string | undefined {
  try {
    return strict.decode(bytes);
  } catch {
    return undefined;
  }
}

function decodeMixed(bytes: Uint8Array): string {
  const repaired = new Uint8Array(bytes.length * 3);
  let written = 0;
  for (let at = 0; at < bytes.length; ) {
    const length = sequenceLength(bytes, at);
    if (length === 0) {
      const byte = bytes[at++];
      const character = WINDOWS_1252_FROM_0X80[byte - 0x80] ?? String.fromCharCode(byte);
      written += encoder.encodeInto(character, repaired.subarray(written)).written;
    }
    for (const end = at + length; at < end; ) repaired[written++] = bytes[at++];
  }
  return strict.decode(repaired.subarray(0, written));
}

/** The length of the well-formed UTF-8 sequence at `at`, or 0. */
function sequenceLength(bytes: Uint8Array, at: number): number {
  const lead = bytes[at];
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  const highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  if (!(bytes[at + 1] >= lowest && bytes[at + 1] <= highest)) return 0;
  for (let next = 2; next < length; next++) if ((bytes[at + next] & 0xc0) !== 0x80) return 0;
  return length;
}
