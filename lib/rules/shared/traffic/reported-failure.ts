import { errorIn, inWords } from "../../../parse/http/api-error";
import type { Exchange } from "../../../parse/http/exchange";
import { canonical } from "../../../parse/plan/value";
import { child, type KeyPath, type Tree } from "../../../parse/values/tree";
import { fieldLike, isBlank, isScalar, type Located, plainKey } from "../../../parse/values/tree-search";
import { writes } from "./calls";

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
/** An envelope that holds only a failure is short, and may word it in any way. */
const SHORT_CHARS = 400;
const LONG_CHARS = 4000;
const MAY_COMPLAIN = /(?:msg|message|reason)"\s*:\s*"[^"]|error(?!s?"\s*:\s*(?:\[\]|null))|fail/i;
const COMPLAINT = /error|fail|invalid|denied|not |cannot|unable|exceed|exist|missing|illegal|forbidden|unauthori/i;
const OPERATION_PATH = /operation|\/(?:jobs?|tasks?|actions|requests|workRequests)\/|async/i;
const FAILED = /^(?:fail(?:ed|ure)?|error(?:ed)?|ko|nok)$/i;
const IDENTITY = /^(?:id|uuid|name|arn)$/;
const ENVELOPE_KEY =
  /stat|result|response|^rc$|code|message|msg|err|reason|detail|request|trace|^(?:data|time|timestamp|version|description|text)$/;
const WRAPPERS_TRIED = 2;

export function reportedFailure(call: Exchange): ReportedFailure | undefined {
  const { status, response } = call;
  if (!response || status === null || status >= 300) return undefined;
  const { text, format } = response.body;
  const isShort = text.length < SHORT_CHARS && format !== "form";
  const mayTell = (): boolean => (isShort && MAY_COMPLAIN.test(text)) || WORTH_DECODING.test(text);
  // Of long JSON, the outer levels are decoded sooner than all of it is searched.
  const isLongJson = format === "json" && text.length > LONG_CHARS;
  if (!isLongJson && !mayTell()) return undefined;
  const { tree } = response.body;
  if (!tree) return undefined;
  for (const envelope of envelopesOf(tree, call)) {
    const ofOperation = isOperation(envelope.node, call);
    const sign = signIn(envelope.node, ofOperation);
    if (!sign || wasSent(sign, call) || (isLongJson && !mayTell())) continue;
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

/** The body, what a sole key wraps, an outcome beside the data, and the result of each part of a write. */
function envelopesOf(tree: Tree, call: Exchange): Omit<Located, "name">[] {
  const envelopes = [{ node: tree, path: [] as KeyPath }];
  for (const { node, path } of envelopes) {
    const [only, other] = node.children;
    const wraps =
      only?.kind === "object" &&
      !other &&
      (/response$|result$|^(?:action|operation|job|task)$/i.test(only.key) || isOperation(node, call));
    if (wraps && path.length < WRAPPERS_TRIED) envelopes.push({ node: only, path: [...path, only.key] });
  }
  for (const node of tree.children) {
    const isOutcome = node.kind === "object" && /^(?:meta|status)$/i.test(node.key) && !fieldLike(tree, IDENTITY);
    if (isOutcome && !child(tree, "metadata")) envelopes.push({ node, path: [node.key] });
  }
  const results = tree.kind === "array" ? tree : fieldLike(tree, /^results?$/);
  if (results?.kind === "array" && writes(call)) {
    const above = results === tree ? [] : [results.key];
    for (const [index, node] of results.children.entries()) envelopes.push({ node, path: [...above, index] });
  }
  const data = fieldLike(tree, /^data$/);
  if (data && /\bmutation\b/.test(call.request.body.text)) {
    for (const node of data.children) envelopes.push({ node, path: [data.key, node.key] });
  }
  return envelopes;
}

/** The user's own data, coming back. */
function wasSent(sign: Tree, { request }: Exchange): boolean {
  const sent = child(request.body.tree, sign.key);
  return sent !== undefined && canonical(sent) === canonical(sign);
}

export function isOperation(node: Tree, { path, operation }: Exchange): boolean {
  if (fieldLike(node, /^(?:done|operationtype|jobstatus|percentcomplete)$/)) return true;
  return (
    OPERATION_PATH.test(path) ||
    /Operation|RequestStatus/.test(operation ?? "") ||
    /^(?:action|operation)$/.test(node.key)
  );
}

function signIn(envelope: Tree, ofOperation: boolean): Tree | undefined {
  const success = fieldLike(envelope, /^(?:success|succeeded|ok|issuccess)$/);
  if (success?.text === "true") return undefined;
  // An object's own state and errors are data. A JSON-RPC envelope has an id too.
  const isWrapper = fieldLike(envelope, /^(?:jsonrpc|result|data)$/) ?? (success && envelope.children.length <= 3);
  if (fieldLike(envelope, IDENTITY) && !isWrapper && !ofOperation) return undefined;
  if (success?.text === "false" || (success?.text === "0" && messageIn(envelope))) return success;
  return envelope.children.find((node) => {
    const key = plainKey(node.key);
    if (
      FAILED.test(node.text) &&
      (ofOperation ? /stat(?:us|e)$|result$/ : /^(?:status|state|stat|result|rc)$/).test(key)
    )
      return ofOperation || isEnvelope(envelope);
    if (/^(?:status|(?:status|ret|result|return|response)?code|ret|errno)$/.test(key))
      return isFailingCode(node.text, envelope);
    if (/^(?:haserrors?|iserror)$/.test(key)) return node.text === "true";
    if (/^fail(?:ed|ures)$/.test(key)) return node.children[0]?.kind === "object" && holdsError(node);
    if (key === "errormessage") return envelope.children.length <= 3 && holdsError(node);
    if (key === "jobstatus") return node.text === "2";
    return /^(?:(?:user)?errors?|err(?:or)?code|errortext)$/.test(key) && holdsError(node);
  });
}

function messageIn(envelope: Tree): string | undefined {
  return fieldLike(envelope, /^(?:error)?(?:message|msg|reason)$/)?.text || undefined;
}

/** APIs differ in which number means success, so an unusual one needs a message that complains. */
function isFailingCode(code: string, envelope: Tree): boolean {
  const message = messageIn(envelope);
  if (message === undefined || envelope.children.length > 5) return false;
  if (/^(?:[45]\d\d|-\d+|false)$/.test(code)) return !/success|^ok\b/i.test(message);
  return /^[1-9]\d*$/.test(code) && !/^20\d/.test(code) && COMPLAINT.test(message) && !/no error/i.test(message);
}

/** An object with no id can have a status of its own too, but then it says something besides how the call went. */
function isEnvelope({ children }: Tree): boolean {
  return children.every((it) => isBlank(it) || ENVELOPE_KEY.test(plainKey(it.key)));
}

function holdsError(node: Tree): boolean {
  if (isBlank(node) || /^(?:warn|info)/i.test(fieldLike(node, /^(?:level|severity)$/)?.text ?? "")) return false;
  if (isScalar(node)) return !/^(?:0|200|false|none|null|ok|success|no ?error)$/i.test(node.text);
  return node.children.some(holdsError);
}
