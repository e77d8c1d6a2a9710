import { unescapeGo, unescapeJson, unescapeUrl } from "../../parse/values/escapes";
import type { DetectorId } from "./detectors";
import {
  appendShifted,
  blanked,
  type Find,
  found,
  type Inspect,
  type Standing,
  throughEscapes,
  type Verdict,
} from "./find";
import { withoutPlaceholders } from "./looks";
import { EMAIL, NETWORK_SHAPES } from "./network-shapes";
import { OPAQUE_SHAPES, UUID_SHAPE } from "./opaque-shapes";
import { looksGenerated, looksLikePassword } from "./passwords";
import { PATH_SHAPES } from "./path-shapes";
import { matchShape } from "./shape";
import { TOKEN_SHAPES } from "./token-shapes";

export const PASSWORD_SHAPE: Verdict = {
  detector: "password-shape",
  kind: "password",
  reason: "letters, digits and symbols, mixed as in a password",
};

/** What one shape has taken is hidden from those after it, so the more specific come first. */
const SHAPES = [...TOKEN_SHAPES, EMAIL, ...PATH_SHAPES, ...NETWORK_SHAPES, UUID_SHAPE, ...OPAQUE_SHAPES];

/** The shapes in a run of characters without spaces or double quotes. */
export function inspectWord(
  word: string,
  standing: Standing,
  off: ReadonlySet<DetectorId>,
  inspect: Inspect,
): readonly Find[] {
  const password = standing === "harmless" || off.has("password-shape") ? undefined : passwordIn(word);
  if (password) return [password];
  const look = (decoded: string): readonly Find[] => inspect(decoded, standing);
  if (/%[2-7][0-9A-F]|%0[9AD]/i.test(word)) return throughEscapes(word, unescapeUrl, look);
  if (/\\u00[0-7][0-9a-f]|\\\//i.test(word)) return throughEscapes(word, unescapeJson, look);
  if (/\\(?:[nrt]|x[0-9a-f]{2})/.test(word) && !/[A-Z]:\\/.test(word)) return throughEscapes(word, unescapeGo, look);

  const finds: Find[] = [];
  let text = withoutPlaceholders(word);
  for (const shape of SHAPES) {
    if (!shape.hint.test(text)) continue;
    const matches = matchShape(shape, { text, standing, inspect });
    if (matches.length === 0) continue;
    const taken = matches.filter((find) => !off.has(find.detector));
    text = blanked(text, taken);
    appendShifted(finds, taken, 0);
  }
  return finds;
}

function passwordIn(word: string): Find | undefined {
  if (word.length > 130) return undefined;
  if (looksGenerated(word) && !/^[('[][\w+/=.-]*[)'\]][,.:]?$/.test(word)) return found(PASSWORD_SHAPE, word, 0);
  const [, before, value] = /^([('`]*)(.*?)[)'`,.:;]*$/.exec(word) ?? [];
  // A word with a separator is a pair, and its value has been judged alone.
  return value && !/^[^!#$%^&*@?~+]*[=:'([{]|^[?&]/.test(value) && looksLikePassword(value)
    ? found(PASSWORD_SHAPE, value, before.length)
    : undefined;
}
