import type { RE2JS } from "re2js";
import { Problem } from "../../../base/errors";
import { linePassage, type Passage } from "../../../source/passage";
import { detach, readLines } from "../../../source/source";
import { compileExpression } from "../../../text/expression";
import type { Claim } from "../../claim";
import { type Cuts, rejoinedPassages } from "../../rewrite/cuts";
import type { Segment } from "../../segment";

/** A shorter match goes only where the expression matches. */
const GLOBAL_LENGTH = 8;
/** In a few megabytes. An expression that matches more often matches nearly everything. */
const MOST_MATCHES = 100_000;

/** Throws a `bad-settings` Problem for an expression that cannot work. */
export function compilePattern(text: string): RE2JS {
  const expression = compileExpression(text, true, "bad-settings");
  if (expression.test("")) {
    throw new Problem("bad-settings", "That regular expression matches empty text. Use + in place of *.");
  }
  return expression;
}

/** Finds what a user's expression matches within a line. If it has a group named `value`, only that goes. */
export function patternMatches({ pattern, cuts }: { pattern: string; cuts: Cuts }): (segment: Segment) => Claim[] {
  const expression = compilePattern(pattern);
  const group = Object.hasOwn(expression.namedGroups(), "value") ? "value" : 0;
  return (segment) => {
    const { input, source, lines } = segment;
    const claims: Claim[] = [];
    const search = (passage: Passage, leastSpans: number): void => {
      if (!expression.test(passage.text)) return;
      for (const matcher = expression.matcher(passage.text); matcher.find(); ) {
        const [from, to] = [matcher.start(group), matcher.end(group)];
        const spans = passage.locate(from, to);
        const value = detach(passage.text.slice(from, to));
        if (spans.length < leastSpans || value.includes("\n")) continue;
        const reach = value.length >= GLOBAL_LENGTH ? "anywhere" : "placed";
        claims.push({
          kind: "custom",
          value,
          reason: "matches your expression",
          reach,
          input,
          line: spans[0].line,
          spans,
        });
        if (claims.length > MOST_MATCHES) {
          throw new Problem("bad-settings", "That regular expression matches nearly everything. Make it narrower.");
        }
      }
    };
    let line = lines[0];
    for (const text of readLines(source, lines)) search(linePassage(text, line++), 1);
    for (const passage of rejoinedPassages(source, segment, cuts)) search(passage, 2);
    return claims;
  };
}
