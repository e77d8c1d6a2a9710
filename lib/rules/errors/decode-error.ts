import type { Exchange } from "../../parse/http/exchange";
import { isScalar, type Located, nodesOf, plainKey } from "../../parse/values/tree-search";
import { oneLine } from "../../text/format";
import { BY_WORDING } from "../confidence";
import type { Observation, Rule } from "../rule";
import { type Failure, failedWork, providerFailures } from "../shared/errors/failures";
import { HTML, UNDECODABLE } from "../shared/errors/phrases";
import { answered, aside } from "../shared/evidence";
import { callName, quote, sentences, shortened } from "../shared/messages";
import { succeeded } from "../shared/traffic/calls";

const MISFIT = /cannot unmarshal (\w+)(?: (\S+))? into Go (?:struct field (\S+)|value) of type (\S+?)[:,.)"]?(?: |$)/;
/** What failed to decode was no response. */
const NOT_A_RESPONSE =
  /\b(?:resource|saved|prior|terraform) state\b|state (?:file|upgrade)|upgrad\w+ .{0,30}state|credentials? (?:file|json)|invalid JSON|\bconfig(?:uration)? file|kubeconfig|\byaml:/i;
const CALLS_TRIED = 10;

export const decodeError: Rule = {
  id: "decode-error",
  summary: "A response does not fit the client's types.",
  fires:
    "An error says `cannot unmarshal X into Go struct field F of type T`, or tells of another failure to decode. It shows the field's raw text in the response, and the platform if a large number overflows `int`.",
  silent:
    "A web page in place of JSON, state or configuration that fails to decode, an API that cannot decode the request, and a debug line that no error follows.",
  severity: "error",
  fault: "provider",
  cause:
    "A field of the client's struct is narrower than what the API sends: an int for a float, a string for a number, 32 bits for 64.",
  workaround: "Unset that field on the object, or try another version of the provider.",
  *check(picture) {
    for (const failure of providerFailures(picture)) {
      if (failedToDecode(failure) || decodedNothing(failure)) yield observe(failure, picture.platform);
    }
  },
};

function failedToDecode({ text, call, calls, ownsCalls, status = 0, diagnostic }: Failure): boolean {
  if (!UNDECODABLE.test(text) || NOT_A_RESPONSE.test(text) || /^(?:Validate|Upgrade)/.test(diagnostic.rpc ?? ""))
    return false;
  const format = (call ?? (ownsCalls ? calls.at(-1) : undefined))?.response?.body.format;
  if (format === "html" || (HTML.test(text) && format !== "xml")) return false;
  // A server that is written in Go says the same of a request.
  return call ? !UNDECODABLE.test(call.response?.body.text ?? "") : status !== 400 && status !== 422;
}

/** Go's decoder says just `EOF` of an empty body. So does its client of a dropped call, but then it names the URL. */
function decodedNothing({ text, calls, ownsCalls }: Failure): boolean {
  const last = ownsCalls && /\bEOF$/.test(text) && !text.includes("://") ? calls.at(-1) : undefined;
  return last !== undefined && succeeded(last) && last.response?.body.format === "empty";
}

function observe(failure: Failure, platform: string | undefined): Observation {
  const [, kind, value, field, type] = MISFIT.exec(failure.text) ?? [];
  const name = field?.split(".").at(-1);
  const found = name === undefined ? undefined : findField(failure.calls, name, kind, value);
  const last = failure.ownsCalls ? failure.calls.findLast((call) => call.response) : undefined;
  const overflows = /^u?int$/.test(type ?? "") && /^-?\d{10,}$/.test(value ?? "");
  const what = value ? `the ${kind} ${value}` : `${/^[ao]/.test(kind) ? "an" : "a"} ${kind}`;
  return {
    failure,
    message: sentences(
      type
        ? `${failedWork(failure)} failed because the API sent ${what}${name ? ` for ${name}` : ""}, where the client expects ${type}.`
        : `${failedWork(failure)} failed because a response could not be decoded: ${quote(failure.text)}.`,
      found && `The answer to ${callName(found.call)} has ${found.raw}.`,
      overflows && `An ${type} has only 32 bits on some platforms${platform ? `, and this is ${platform}` : ""}.`,
    ),
    evidence: [
      found
        ? answered(found.call, "the field that does not fit", found.path)
        : last && aside(answered(last, "the last answer")),
    ],
    attributes: [name],
    links: [!type && BY_WORDING],
    ...(!type && { fault: "unknown", cause: "Unknown. The answer may be broken, or the client expects another form." }),
    workaround: overflows ? "Use a 64-bit build of Terraform and the provider." : undefined,
  };
}

function findField(
  calls: Exchange[],
  name: string,
  kind: string,
  value: string | undefined,
): (Located & { call: Exchange; raw: string }) | undefined {
  const fits = ({ node }: Located): boolean =>
    plainKey(node.key) === plainKey(name) && node.kind.startsWith(kind) && (value === undefined || node.text === value);
  for (const call of calls.slice(-CALLS_TRIED).reverse()) {
    const body = call.response?.body;
    const found = body?.tree && nodesOf(body.tree).find(fits);
    if (!body || !found) continue;
    const { node } = found;
    const text = isScalar(node) ? node.text : oneLine(body.text.slice(node.from, Math.min(node.to, node.from + 400)));
    return { ...found, call, raw: `"${node.key}": ${shortened(node.kind === "string" ? `"${text}"` : text, 100)}` };
  }
  return undefined;
}
