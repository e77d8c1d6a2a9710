import type { Comparison } from "../../compare/comparison";
import type { Session } from "../../engine/session";
import { jsonText, withoutOwnNumbers } from "../json";
import { redactionOf } from "../material";
import { jsonComparison } from "./json";
import { comparisonMarkdown } from "./markdown";

export type ComparisonFormat = "markdown" | "json";

/** Through the final check, like any export. */
export function exportComparison(session: Session, comparison: Comparison, format: ComparisonFormat): string {
  const isJson = format === "json";
  const text = isJson
    ? [...jsonText(jsonComparison(comparison, session.inputs))].join("")
    : comparisonMarkdown(comparison);
  redactionOf(session).check(isJson ? withoutOwnNumbers(text) : text);
  return text;
}
