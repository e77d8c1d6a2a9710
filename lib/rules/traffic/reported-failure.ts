import type { KeyPath, Tree } from "../../decode/tree";
import type { Exchange } from "../../http/exchange";
import { errorIn, inWords } from "./api-error-body";
import { fieldLike, isBlank, isScalar, type Located, plainKey } from "./trees";

/** A body's word that the call failed, although its status is 2xx. */
export interface ReportedFailure {
  /** Such as `success: false`. */
  sign: string;
  field: KeyPath;
  /** The API's own words, or "". */
  words: string;
  /** It is the end of a long-running operation. */
  ofOperation: boolean;
}

/** Passes over the empty `errors` and `"success": true` that most envelopes carry. */
const WORTH_DECODING =
  /"(?:success|succeeded|ok|is_?success)"\s*:\s*"?false|err(?:ors?|or_?(?:code|text|message)|code)"\s*:\s*(?:\[\s*[^\s\]]|\{\s*"|"[^"]|-?[1-9])|(?:status|state|result)"?\s*[:=>]\s*"?(?:fail|error)|<errors?>/i;
const OPERATION_PATH = /operation|\/(?:jobs?|tasks?|actions|requests|workRequests)\/|async/i;
const FAILED = /^(?:fail(?:ed|ure)?|error(?:ed)?)$/i;
const WRAPPERS_TRIED = 2;

export function reportedFailure(call: Exchange): ReportedFailure | undefined {
  const { status, response } = call;
  if (!response || status === null || status >= 300 || !WORTH_DECODING.test(response.body.text)) return undefined;
  const { tree } = response.body;
  if (tree?.kind !== "object") return undefined;
  for (const envelope of envelopesOf(tree, call)) {
    const ofOperation = isOperation(envelope.node, call);
    const sign = signIn(envelope.node, ofOperation);
    if (!sign) continue;
    const field = [...envelope.path, sign.key];
    const words = inWords(isScalar(sign) ? errorIn(envelope.node) : errorIn(sign));
    return {
      sign: isScalar(sign) && sign.text.length < 20 ? `${sign.key}: ${sign.text}` : sign.key,
      field,
      words,
      ofOperation,
    };
  }
  return undefined;
}

/** The body, what a sole key wraps, and the result of each GraphQL mutation. */
function envelopesOf(tree: Tree, call: Exchange): Omit<Located, "name">[] {
  const envelopes = [{ node: tree, path: [] as KeyPath }];
  for (const { node, path } of envelopes) {
    const [only, other] = node.children;
    const wraps =
      only?.kind === "object" && !other && /response$|result$|^(?:action|operation|job|task)$/i.test(only.key);
    if (wraps && path.length < WRAPPERS_TRIED) envelopes.push({ node: only, path: [...path, only.key] });
  }
  const data = fieldLike(tree, /^data$/);
  if (data && /\bmutation\b/.test(call.request.body.text)) {
    for (const node of data.children) envelopes.push({ node, path: [data.key, node.key] });
  }
  return envelopes;
}

function isOperation(node: Tree, { path, operation }: Exchange): boolean {
  if (fieldLike(node, /^(?:done|operationtype|jobstatus|percentcomplete)$/)) return true;
  return (
    OPERATION_PATH.test(path) ||
    /Operation|RequestStatus/.test(operation ?? "") ||
    /^(?:action|operation)$/.test(node.key)
  );
}

function signIn(envelope: Tree, ofOperation: boolean): Tree | undefined {
  const verdict = fieldLike(envelope, /^(?:success|succeeded|ok|issuccess)$/);
  if (verdict?.text === "true") return undefined;
  // An object's own state and errors are data. A JSON-RPC envelope has an id too.
  const isObject = fieldLike(envelope, /^(?:id|uuid|name|arn)$/) && !fieldLike(envelope, /^(?:jsonrpc|result|data)$/);
  if (isObject && !ofOperation) return undefined;
  if (verdict?.text === "false") return verdict;
  return envelope.children.find((node) => {
    const key = plainKey(node.key);
    if (/^(?:status|state|result)$/.test(key))
      return FAILED.test(node.text) && (ofOperation || looksLikeEnvelope(envelope));
    if (key === "jobstatus") return node.text === "2";
    return /^(?:(?:user)?errors?|err(?:or)?code|errortext)$/.test(key) && holdsError(node);
  });
}

/** An object without an id can still have a status of its own, but then it has more to say besides. */
function looksLikeEnvelope(node: Tree): boolean {
  return node.children.length <= 4 || fieldLike(node, /message|msg|error|reason/) !== undefined;
}

function holdsError(node: Tree): boolean {
  if (isBlank(node)) return false;
  if (isScalar(node)) return !/^(?:0|200|false|none|null|ok|success|no ?error)$/i.test(node.text);
  return node.children.some(holdsError);
}
