/** The words and numbers of a name in camel case or any other. Only ASCII has parts. */
const PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
/** A bound on the repeat keeps the engine's stack small. A longer run is read as several. */
const RUN = /[\p{L}\p{N}\p{M}]{1,100000}/gu;
const ASCII_RUN = /[A-Za-z\d]+/g;
const BEYOND_ASCII = /[^\0-\x7f]/;

export function isAscii(text: string): boolean {
  return !BEYOND_ASCII.test(text);
}

/** `listVPCs2` has the parts `list`, `VPCs` and `2`. */
export function partsOf(name: string): string[] {
  return name.match(PART) ?? [];
}

/** The same in lower case, with each number left on its word: `ec2`. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*/g) ?? []).map((word) => word.toLowerCase());
}

export function snakeCase(name: string): string {
  return name.replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, "$1$3_$2$4").toLowerCase();
}

/** The runs of letters and digits in a text, of any script. */
export function runsOf(text: string): string[] {
  return text.match(isAscii(text) ? ASCII_RUN : RUN) ?? [];
}
