import { loggedChangesOf } from "../../model/changes/logged-changes";
import { isVolatile } from "../../model/trails/differences";
import type { Exchange } from "../../parse/http/exchange";
import { typeOfAddress } from "../../parse/plan/address";
import type { Likeness } from "../../parse/plan/likeness";
import { likeness } from "../../parse/plan/likeness";
import { showValue } from "../../parse/plan/value";
import { descend } from "../../parse/values/tree";
import type { Located } from "../../parse/values/tree-search";
import { leavesOf } from "../../parse/values/tree-search";
import { snakeCase } from "../../text/words";
import type { Rule } from "../rule";
import { answered, at, sent } from "../shared/evidence";
import { callName } from "../shared/messages";
import { succeeded } from "../shared/traffic/calls";

const RESPELLINGS = new Set(["cosmetic", "order", "precision"]);

/** No person writes it so. The client did, and decodes the answer to a duration again. */
const PROTOBUF_DURATION = /^\d+\.\d{9}s$/;

export const valueRewritten: Rule = {
  id: "value-rewritten",
  summary: "The API stored another spelling of what was sent, so the next plan may show a diff.",
  fires:
    "Terraform tolerates a saved value that differs from the planned one only in spelling, order or rounding; or the answer to a write has such a value in the field that was sent.",
  silent:
    "Null against empty; a value that really differs; timestamps; a duration that the client spelled; a string against the same number.",
  severity: "info",
  fault: "unknown",
  cause: "The value is normalised on its way. That is a bug only if the provider then takes it for a change.",
  workaround: "Write the value as it came back.",
  *check(picture) {
    const remarked = new Set<string | undefined>();
    for (const { address, drift, outcome, newValues } of loggedChangesOf(picture)) {
      for (const { attribute, values, place } of drift || outcome === "failed" ? [] : newValues) {
        const like = values && likeness(values.expected, values.actual, attribute);
        if (!like || !RESPELLINGS.has(like.kind)) continue;
        remarked.add(address).add(like.before?.text);
        yield {
          key: `${typeOfAddress(address)} ${attribute} ${like.how}`,
          message: `${attribute} was planned as ${showValue(like.before)} and saved as ${showValue(like.after)}. ${outlook(like)}`,
          evidence: [at(place, "Terraform noticed, and let it pass")],
          resource: address,
          attributes: [attribute],
        };
      }
    }
    for (const call of picture.exchanges) {
      const isWrite = (call.intent === "create" || call.intent === "update") && succeeded(call) && !call.pasted;
      for (const { name, path, like } of isWrite && call.pairing !== "guess" ? respelledBy(call) : []) {
        if (remarked.has(like.before?.text) || (call.resource && remarked.has(call.resource.address))) continue;
        yield {
          key: `${call.provider} ${name} ${like.how}`,
          message: `${callName(call)} sent ${name} as ${showValue(like.before)}, and the API answered with ${showValue(like.after)}. ${outlook(like)}`,
          evidence: [answered(call, "what the API stored", path), sent(call, "what was sent", path)],
          resource: call.resource?.address,
          attributes: [snakeCase(name)],
        };
      }
    }
  },
};

function outlook({ how }: Likeness): string {
  return `They differ only in ${how}, which the next plan may show as a change.`;
}

/** Most answers repeat every string of the request, and then they need no decoding. */
function respelledBy({ request: { body }, response }: Exchange): (Located & { like: Likeness })[] {
  if (body.format !== "json" || response?.body.format !== "json" || !body.tree) return [];
  return leavesOf(body.tree).flatMap((field) => {
    const { node, name, path } = field;
    const isEchoed = node.kind !== "string" || response.body.text.includes(`"${node.text}"`);
    const isTyped = PROTOBUF_DURATION.test(node.text);
    const stored = isEchoed || isTyped || isVolatile([name], [node]) ? undefined : descend(response.body.tree, path);
    const like = stored?.kind === "string" ? likeness(node, stored, name) : undefined;
    return like && RESPELLINGS.has(like.kind) ? { ...field, like } : [];
  });
}
