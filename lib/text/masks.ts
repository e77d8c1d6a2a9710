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
