import { type Passage, slice } from "../../../source/passage";
import { PLACEHOLDER } from "../../../text/placeholders";
import { isKnownText } from "../../../text/vocabulary/vocabulary";
import type { Cause } from "../../claim";
import { isCredential } from "../../kinds";
import type { Role } from "../context/keys";
import type { Findings } from "../findings";
import { UUID } from "../looks";
import { blanked } from "../passages";
import { looksGenerated, looksLikePassword } from "../values/passwords";
import { claimSecret } from "../values/secrets";
import { ID_FILLER } from "../words/terms";
import { EMAIL, NETWORK_SHAPES } from "./network";
import { OPAQUE_SHAPES, UUID_SHAPE } from "./opaque";
import { PATH_SHAPES } from "./paths";
import { type Shape, takeShape } from "./shape";
import { TOKEN_SHAPES } from "./tokens";

export const PASSWORD_SHAPE: Cause = {
  kind: "password",
  reason: "letters, digits and symbols, mixed as in a password",
};

/** It gives way if the same text is the name of something. */
const WORD_AND_NUMBER: Shape = {
  kind: "password",
  reason: "an unusual word and a number, as people make passwords",
  isGuess: true,
  hint: /[a-z]{3}\d/,
  pattern: /(?<=^|[^\w./-]|^-p)[A-Z][a-z]{3,14}(?:\d{2,4}|\d{1,4}[A-Z][a-z]{3,14})(?![\w/-]|\.\w)/g,
  take({ findings, shape, value, role }) {
    if (!["message", "unknown", "variable"].includes(role) || isKnownText(value.text)) return false;
    findings.claim(shape, value, "anywhere");
    return true;
  },
};

const UUID_LENGTH = 36;
/** As PowerShell spells a line break or a tab in XML. */
const XML_CONTROL = /_x000[9AD]_/g;
/** The ordinary labels that a host keeps before its placeholder. */
const KEPT_LABELS = /(?<![\w.-])(?:\w{1,63}\.){1,20}(?=domain\d+\.example)/gi;

/** What one shape has taken is hidden from those after it, so the more specific come first. */
const SHAPES = [EMAIL, ...PATH_SHAPES, ...NETWORK_SHAPES, UUID_SHAPE, WORD_AND_NUMBER, ...OPAQUE_SHAPES];

/**
 * Claims what has the shape of a credential or an identifier in a run of characters without spaces. Gives the rest,
 * with fillers in place of what was taken. `own` are the shapes that packs add.
 */
export function takeShapes(findings: Findings, token: Passage, role: Role, own: readonly Shape[]): string {
  let { text } = token;
  const take = (shape: Shape): void => {
    if (!shape.hint.test(text)) return;
    const taken = takeShape(shape, { findings, at: token, text, role });
    if (taken.length > 0)
      text = blanked(text, taken, isCredential(shape.kind) || shape.kind === "object-id" ? ID_FILLER : "\0");
  };
  if (text.length === UUID_LENGTH && own.length === 0 && UUID.test(text)) {
    take(UUID_SHAPE);
    return text;
  }
  own.forEach(take);
  TOKEN_SHAPES.forEach(take);
  const password = text === token.text && role !== "trace" && role !== "code" ? passwordIn(token) : undefined;
  if (password) {
    claimSecret(findings, PASSWORD_SHAPE, password);
    return "\0".repeat(text.length);
  }
  if (text.includes("_x00")) text = text.replace(XML_CONTROL, (found) => "\0".repeat(found.length));
  if (text.includes(".example"))
    text = text.replace(KEPT_LABELS, (labels) => (isKnownText(labels) ? "\0".repeat(labels.length) : labels));
  text = text.replace(PLACEHOLDER, (found) =>
    (/^9\d|^aaaa|^REDACTED/i.test(found) ? ID_FILLER : "\0").repeat(found.length),
  );
  SHAPES.forEach(take);
  return text;
}

function passwordIn(token: Passage): Passage | undefined {
  const { text } = token;
  if (text.length > 130) return undefined;
  if (looksGenerated(text) && !/^[('[][\w+/=.-]*[)'\]][,.:]?$/.test(text)) return token;
  const [, before, value] = /^([('`]*)(.*?)[)'`,.:;]*$/.exec(text) ?? [];
  // A word with a separator is a pair, and its value has been judged alone.
  return value && !/^[^!#$%^&*@?~+]*[=:'([{]|^[?&]/.test(value) && looksLikePassword(value)
    ? slice(token, before.length, before.length + value.length)
    : undefined;
}
