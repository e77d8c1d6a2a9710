import { RE2JS } from "re2js";
import { Problem, type ProblemCode } from "../base/errors";

/** Matching takes time in step with the compiled expression's size, which counted repeats multiply. */
const LARGEST_PROGRAM = 2500;

/** A user's regular expression. RE2 does not backtrack, so none can hang the worker that holds the log. */
export function compileExpression(text: string, matchCase: boolean, code: ProblemCode): RE2JS {
  let expression: RE2JS;
  try {
    expression = RE2JS.compile(text, matchCase ? 0 : RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    throw new Problem(code, `That is not a valid regular expression: ${whyInvalid(text, error)}.`);
  }
  if (expression.programSize() > LARGEST_PROGRAM) {
    throw new Problem(code, "That regular expression would take too long. Use smaller repeat counts.");
  }
  return expression;
}

function whyInvalid(text: string, error: unknown): string {
  if (/\(\?<?[=!]|\\[1-9]/.test(text)) return "look-around and back-references are not supported";
  // The rest of the message quotes the expression, which may be a value that the user keeps private.
  return /regexp: ([^:`]+)/.exec(String(error))?.[1] ?? "it cannot be read";
}
