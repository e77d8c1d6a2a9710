import { Problem } from "../errors";

export function compilePattern(source: string): RegExp {
  try {
    return new RegExp(source, "g");
  } catch {
    throw new Problem("bad-settings", "That is not a valid regular expression.");
  }
}
