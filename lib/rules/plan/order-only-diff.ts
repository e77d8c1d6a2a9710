import type { Attribute } from "../../parse/plan/attributes";
import { showValue } from "../../parse/plan/value";
import type { Rule } from "../rule";
import { diffEvidence, extentOf, falseDiffs, orderMatters } from "../shared/plan/false-diffs";
import { cameBack } from "../shared/plan/recurrence";
import { about, keyOf, nameOf } from "../shared/plan/wording";

export const orderOnlyDiff: Rule = {
  id: "order-only-diff",
  summary: "A list has the same elements in another order.",
  fires:
    "The removed and the added elements or blocks are the same, or edits in place only pass values around among siblings. Also for JSON or a list with commas inside a string. Info where order has meaning (rules, routes, steps, arguments), unless the diff comes back after an apply.",
  silent:
    "Any element really differs, as when two mail hosts swap priorities; elements that are sensitive or typed over.",
  severity: "warning",
  fault: "provider",
  cause: "The schema has a list where the API keeps a set, and Read stores the API's order.",
  workaround: "Write the elements in the order of the old side. sort() helps only if the API sorts.",
  needs: ["plan"],
  explains: ["perpetual-diff", "needless-replacement"],
  *check(picture) {
    for (const { episode, attribute } of falseDiffs(picture, "order")) {
      const mayBeMeant = orderMatters(attribute) && !cameBack(episode, attribute);
      const rest = mayBeMeant ? " Order may matter in such a list, so this could be intended." : extentOf(episode);
      yield {
        key: keyOf(episode, [attribute]),
        ...about(episode, [attribute]),
        message: `In ${nameOf(attribute)}, only the order changes: ${movement(attribute)}.${rest}`,
        evidence: diffEvidence(episode, attribute, "the same elements in another order"),
        severity: mayBeMeant ? "info" : "warning",
        confidence: mayBeMeant ? "possible" : "likely",
      };
    }
  },
};

function movement({ before, after }: Attribute): string {
  if (before?.children[0]?.kind === "object") return "the same blocks come back in other places";
  return `${showValue(before)} becomes ${showValue(after)}`;
}
