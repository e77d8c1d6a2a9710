/** Stands for a long text where only its equality matters. It has 64 bits, so that two hardly ever collide. */
export function digestOf(text: string): string {
  let first = 0x811c9dc5;
  let second = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul(second ^ code, 0x5bd1e995) ^ (second >>> 15);
  }
  return `${first.toString(36)}.${second.toString(36)}`;
}
