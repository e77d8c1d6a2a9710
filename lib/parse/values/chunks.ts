import { type Passage, replace } from "../../source/passage";

const FIRST_SIZE = /^[0-9a-f]{1,8}(?:\r?\n|\r?$)/;
const SIZE_LINES = /(?:^|\r?\n)0\s*$|^[0-9a-f]{1,8}\r?\n|\r?\n[0-9a-f]{1,8}(?:\r?\n|\r?$)/g;
// A logger that drops line breaks leaves the sizes stuck to the body: `7{"a":1}0`.
const FIRST_STUCK_SIZE = /^[0-9a-f]{1,8}[{[<]/;
const STUCK_SIZES = /^[0-9a-f]{1,8}|0$/g;

/**
 * Drops the size lines of a chunked body and joins its chunks. The sizes are not believed, since indenting and
 * redaction change lengths. A body that does not start with a size is given back as it is.
 */
export function unchunk(body: Passage): Passage {
  if (FIRST_SIZE.test(body.text)) return replace(body, SIZE_LINES, () => "");
  if (FIRST_STUCK_SIZE.test(body.text) && body.text.endsWith("0")) return replace(body, STUCK_SIZES, () => "");
  return body;
}
