import type { Step } from "../../model/run/picture";
import { stepsOf } from "../../model/trails/histories";
import { apiWords } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { addressParts } from "../../parse/plan/address";
import type { Rule } from "../rule";
import { type Failure, providerFailures } from "../shared/errors/failures";
import { HTML, NOT_FOUND, RETIRED } from "../shared/errors/phrases";
import { callName, quote } from "../shared/messages";
import { succeeded } from "../shared/traffic/calls";

const NO_ENDPOINT = /has been removed|unknown (?:endpoint|route)|no route|api.version/i;
const MALFORMED = /[^:]\/\/|%!|<nil>|\{\w+\}|\/null\b|%25[\da-f]{2}|\de\+\d/i;
/** Things of the machine that can be missing too. */
const LOCAL =
  /credential|profile|executable|\bfile\b|directory|config(?:uration)? (?:file|not)|environment variable|\bplugin\b|kubeconfig/i;

export const notFoundNotRemoved: Rule = {
  id: "not-found-not-removed",
  summary: "A refresh or delete fails on an object that is gone.",
  fires: "The refresh or delete of a managed resource gets a 404 or a not-found code, and that becomes an error.",
  silent:
    "The plan goes on to create the object; data sources and imports; a 404 straight after a create; a retired endpoint or a malformed URL; a part is missing while the object itself reads well.",
  severity: "error",
  fault: "provider",
  infers: "it is taken to be the object itself that was not found",
  cause: "Read returns the error where it should remove the resource from the state.",
  workaround: "Take the resource out of the state with state rm, then apply.",
  explains: ["api-error", "retry-loop"],
  *check(picture) {
    for (const failure of providerFailures(picture)) {
      const action = actionOf(failure);
      if (!action || !isGone(failure) || isNew(failure)) continue;
      const { call, text } = failure;
      const answer = call ? `${callName(call)} was answered ${call.status}` : quote(text);
      const deleting = action === "delete";
      yield {
        failure,
        key: action,
        message: `The object no longer exists (${answer}), and the ${action} fails on that where it should ${deleting ? "count as done" : "forget the object, so that the plan can create it again"}.`,
        ...(deleting && { cause: "Delete returns the error where a missing object is just what it wants." }),
      };
    }
  },
};

/** Without the console's lines no step tells of a refresh, but a managed resource that fails before any write was in one. */
function actionOf({ action, address, step, run, diagnostic, call, text }: Failure): "refresh" | "delete" | undefined {
  if (address && addressParts(address).mode === "data") return undefined;
  if (run.command === "import" || /\bimport/i.test(diagnostic.summary)) return undefined;
  if (address && stepsOf(run, address).some(({ kind }) => kind === "import")) return undefined;
  if (action === "refresh" || action === "delete") return action;
  const applying =
    run.phases.some(({ name }) => name === "apply") ||
    run.steps.some(({ kind }) => kind === "create" || kind === "update");
  const reading = call ? call.intent === "read" : /\b(?:read|retriev|refresh|fetch|get)/i.test(text);
  const rpc = call?.rpc ?? diagnostic.rpc;
  return !step && !action && address && !applying && reading && (rpc ?? "ReadResource") === "ReadResource"
    ? "refresh"
    : undefined;
}

function isGone({ said, status, call, calls, ownsCalls, step }: Failure): boolean {
  const namesIt = step?.id !== undefined && step.id.length > 2 && said.includes(step.id);
  const mayMean = status === undefined || [400, 410, 422].includes(status) || (status === 500 && call !== undefined);
  const saysSo = status === 404 || (mayMean && NOT_FOUND.test(said) && (namesIt || !LOCAL.test(said)));
  if (
    !saysSo ||
    [RETIRED, NO_ENDPOINT, HTML].some((words) => words.test(said)) ||
    call?.response?.body.format === "html"
  )
    return false;
  const target = call?.path ?? /https?:\/(\/[^\s"]+)/.exec(said)?.[1] ?? "";
  if (MALFORMED.test(target)) return false;
  const last = ownsCalls ? calls.at(-1) : undefined;
  if (!call) return !last || !succeeded(last) || NOT_FOUND.test(apiWords(last));
  const isItself = (it: Exchange): boolean =>
    succeeded(it) && it.intent === "read" && step?.id !== undefined && it.path.endsWith(`/${step.id}`);
  return step?.kind === "delete" || !(ownsCalls && calls.some(isItself));
}

function isNew({ run, address = "", step }: Failure): boolean {
  const created = ({ kind }: Step): boolean => kind === "create";
  // In a replacement, the create comes before or after the delete of another object.
  return step?.kind !== "delete" && stepsOf(run, address).some(created);
}
