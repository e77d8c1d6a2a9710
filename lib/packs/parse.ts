import { parse as parseHost } from "tldts";
import { type BaseIssue, getDotPath, safeParse } from "valibot";
import { Problem } from "../base/errors";
import { compileExpression } from "../text/expression";
import { MOST_PACK_BYTES, type Pack } from "./pack";
import { PACK_FORMAT, PACK_SCHEMA } from "./schema";

/** Throws a `bad-settings` Problem that names the field at fault, or a `newer-format` one. */
export function parsePack(text: string): Pack {
  if (text.length > MOST_PACK_BYTES)
    throw new Problem("bad-settings", "That is too large to be a pack: the limit is 1 MB.");
  const json = parseJson(text);
  if (Number((json as Partial<Pack> | null)?.format) > PACK_FORMAT) {
    throw new Problem("newer-format", "This pack is for a newer tfsift. Update tfsift to use it.");
  }
  const result = safeParse(PACK_SCHEMA, json, { abortEarly: true, message: complaint });
  if (!result.success) throw bad(getDotPath(result.issues[0]) ?? "text", result.issues[0].message);
  checkExpressions(result.output);
  checkDomains(result.output);
  return result.output;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new Problem("bad-settings", "The pack is not valid JSON.");
  }
}

/** The library's own messages quote the value, which may hold anything. */
function complaint({ type, expected, input }: BaseIssue<unknown>): string {
  if (expected === "never") return "is not a field of a pack";
  if (input === undefined) return "is missing";
  if (type.startsWith("max_")) return `is too large: the limit is ${expected?.replace("<=", "")}`;
  if (type === "min_length") return "must not be empty";
  return `must be ${expected ?? `an ${type}`}`;
}

function checkExpressions({ tokens = [], knownIssues = [] }: Pack): void {
  const expressions = [
    ...tokens.map(({ pattern }, index) => [`tokens.${index}.pattern`, pattern]),
    ...knownIssues.flatMap(({ when }, index) => [
      [`knownIssues.${index}.when.error`, when.error],
      [`knownIssues.${index}.when.request.path`, when.request?.path],
    ]),
  ];
  for (const [path = "", text] of expressions) {
    if (text !== undefined && matchesAnything(path, text)) throw bad(path, "must not match an empty text");
  }
}

function matchesAnything(path: string, expression: string): boolean {
  try {
    return compileExpression(expression, true, "bad-settings").matcher("").find();
  } catch (error) {
    throw error instanceof Problem ? bad(path, `is refused. ${error.message.slice(0, -1)}`) : error;
  }
}

/** A public ending such as `co.uk` would spare every customer's domain under it. */
function checkDomains({ hosts = {} }: Pack): void {
  for (const [layout, domains] of Object.entries(hosts)) {
    const index = domains.findIndex((it) => !it.endsWith(".*") && parseHost(it).domain !== it);
    if (index >= 0) throw bad(`hosts.${layout}.${index}`, "must be a registered domain, with no label before it");
  }
}

function bad(path: string, problem: string): Problem {
  return new Problem("bad-settings", `The pack's ${path.slice(0, 120).replace(/[^\w.$-]/g, "?")} ${problem}.`);
}
