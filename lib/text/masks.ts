import { isCredentialPlaceholder } from "./placeholders";

// What a provider, a CI system or a reporter writes in place of a secret.

const WHOLE_MASK = new RegExp(
  `^(?:${[
    "[*•●xX.#_ -]+",
    // As loggers and APIs show a key: its prefix or its last few characters.
    String.raw`(?:[\w-]{0,4}[*•●]{8,}|[*•●]{4,}|x{8,})\w{0,4}`,
    String.raw`[[<({*$_]*(?:redacted|masked|hidden|sensitive|filtered|scrubbed|removed|omitted|censored|obfuscated)[\]>)}*$_]*`,
    String.raw`[[<(](?:redacted|masked|hidden|sensitive|known after apply|write-only)\b[\w ,:/;=.-]{0,80}[\]>)]`,
    "[$_]{1,2}encrypted[$_]{1,2}|<(?:nil|computed|empty)>",
  ].join("|")})$`,
  "i",
);

/** Nothing of a secret is left in it. A value that only holds some stars or x's is none. */
export function isWholeMask(text: string): boolean {
  return text.length <= 2000 && WHOLE_MASK.test(text);
}

/** Terraform's own mark for a value that it hides. */
export function isSensitiveMark(text: string): boolean {
  return /^[(<]sensitive\b/.test(text);
}

/** What Terraform's and the SDKs' loggers write. */
export function isLoggersMask(text: string): boolean {
  return /^(?:\*{3}|[[<(].*[\]>)]|redacted)$/i.test(text);
}

/** What loggers, CI systems and reporters put over a value that they know, which is the configured one. */
export function isCensored(text: string): boolean {
  return isLoggersMask(text) || /^(?:\*{4}|(\w)\1{2,}|-+)$/i.test(text);
}

const MASK_RUN = /\*{3,}|•{3,}|●{3,}|x{3,}|X{3,}|-{3,}/;
const MASK_WORD = /^[[<(_*]*(?:redacted|hidden|masked|encrypted|secret|sensitive)[\]>)_*]*$|^\$encrypted\$$/i;
/** How much of a secret an API may show beside its mask. */
const HINT_CHARS = 8;

/** Stars or the like, perhaps with more real characters than a whole mask has. One of our placeholders is none. */
export function isMask(text: string): boolean {
  if (MASK_WORD.test(text) || /^[\w-]{0,8}(?:\.{3}|…)\w{3,8}$/.test(text)) return true;
  const run = MASK_RUN.exec(text);
  if (!run) return false;
  const rest = text.replaceAll(run[0][0], "").length;
  return /[*•●]/.test(run[0]) ? rest <= 2 * HINT_CHARS : rest <= Math.min(run[0].length, HINT_CHARS);
}

const MASKED_BODY =
  /^(?:\W{0,5}(?:body )?(?:redacted|omitted|masked|hidden|sensitive)\b(?!-)[^\n]{0,120}|\*{3,}(?: [^\n]{0,80} \*{3,})?)$/i;

/** What stands in place of a body that the logger, or a redaction, withheld. */
export function isMaskedBody(text: string): boolean {
  return MASKED_BODY.test(text) || isCredentialPlaceholder(text);
}
