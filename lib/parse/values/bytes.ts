const strictUtf8 = new TextDecoder("utf-8", { fatal: true });
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]/;

/** The text that these bytes spell, unless they are binary. */
function asText(bytes: Uint8Array): string | undefined {
  // Throwing is slow, and most binary data gives itself away at once.
  if (bytes.subarray(0, 32).some((byte) => byte < 9 || byte > 0xf4)) return undefined;
  try {
    const text = strictUtf8.decode(bytes);
    return CONTROL.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Either alphabet, padded or not. */
export function base64Text(encoded: string): string | undefined {
  if (!/^[\w+/-]+={0,2}$/.test(encoded)) return undefined;
  const digits = encoded.replaceAll("-", "+").replaceAll("_", "/").replaceAll("=", "");
  const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return asText(bytes);
}

export function hexText(encoded: string): string | undefined {
  if (encoded.length % 2 === 1 || !/^[0-9a-f]+$/i.test(encoded)) return undefined;
  const bytes = new Uint8Array(encoded.length / 2);
  return asText(bytes.map((_, index) => Number.parseInt(encoded.slice(2 * index, 2 * index + 2), 16)));
}

/** A `[]byte` as Go prints it, without the brackets: `0x68, 0x69` or `104 105`. */
export function byteListText(list: string): string | undefined {
  const numbers = list.split(/[\s,]+/).map(Number);
  return numbers.every((number) => number < 256) ? asText(Uint8Array.from(numbers)) : undefined;
}
