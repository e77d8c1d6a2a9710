import { isLower, isUpper } from "./bytes";

/** `odd` is a mixture other than the one in which the value was first seen. */
export const CASINGS = ["lower", "upper", "capital", "odd"] as const;
export type Casing = (typeof CASINGS)[number];

export function casingOf(bytes: Uint8Array, from: number, to: number): Casing {
  let hasUpper = false;
  let hasLower = false;
  for (let at = from; at < to; at++) {
    hasUpper ||= isUpper(bytes[at]);
    hasLower ||= isLower(bytes[at]);
  }
  if (!hasUpper) return "lower";
  return hasLower ? "capital" : "upper";
}

export function casingOfText(text: string): Casing {
  if (text === text.toLowerCase()) return "lower";
  return text === text.toUpperCase() ? "upper" : "capital";
}

/** Two spellings that differ only in case get placeholders that do, because many a false diff is just that. */
export function inCasing(placeholder: string, casing: Casing): string {
  switch (casing) {
    case "lower":
      return placeholder;
    case "upper":
      return placeholder.toUpperCase();
    case "capital":
      return placeholder.charAt(0).toUpperCase() + placeholder.slice(1);
    case "odd":
      return placeholder.charAt(0) + placeholder.slice(1).toUpperCase();
  }
}
