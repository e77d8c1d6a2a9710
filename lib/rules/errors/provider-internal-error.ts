import type { Rule } from "../rule";
import { failuresOf } from "../shared/traffic/failures";
import { anyOf } from "../shared/traffic/phrases";
import { gist, quote, sentences } from "../shared/traffic/wording";

const CODING_ERROR = anyOf(
  "Value Conversion Error",
  "Unable to (?:Upgrade Resource|Read Previously Saved|Move Resource) State",
  "Missing Resource (?:State|Identity) After",
  "Provider Returned No Resource State",
  "Invalid address to set",
  "Unexpected (?:Resource |Data Source )?(?:Configure Type|Identity Change)",
  "InternalValidate",
  "Invalid Path Expression for Schema|The Terraform Provider unexpectedly",
  "expected type '[^']+', got unconvertible type.{0,80}value: ",
  "source data must be an array or slice",
  "set item just set doesn't exist",
  "always (?:an? )?(?:error|issue|problem|bug) (?:in|with) the (?:terraform )?(?:provider|plugin framework)",
  "(?:this is|indicates) (?:always )?an? (?:bug|error) (?:in|with) the (?:terraform )?provider",
);
/** The framework's fixed words, which say no more than that the provider is at fault. */
const BOILERPLATE =
  /An unexpected error was encountered[^.]*\.|This is always[^.]*\.|Please (?:report|contact)[^.:]*[.:]|(?:Path|Target Type|Suggested (?:`types` )?Type): \S*/g;

export const providerInternalError: Rule = {
  id: "provider-internal-error",
  summary: "The plugin framework reports a coding error in the provider.",
  fires:
    '"Value Conversion Error", "Unable to Upgrade Resource State", "Missing Resource State After Create", "Invalid address to set", or any error that calls itself always the provider\'s fault. It shows the path and the target type.',
  silent: "Ordinary validation errors, broken plans and crashes.",
  severity: "error",
  fault: "provider",
  cause:
    "A model that cannot hold null or unknown, a schema that differs from the code, or a schema change with no state upgrader.",
  workaround: "Pin the previous version of the provider, or pass a literal value where one is computed.",
  needs: [],
  *check({ runs }) {
    for (const { fromCore, text, type, address, diagnostic, evidence } of runs.flatMap(failuresOf)) {
      if (fromCore || !CODING_ERROR.test(text)) continue;
      const path = /\bPath: (?!Target)(\S+)/.exec(text)?.[1];
      const target = /\bTarget Type: (\S+)/.exec(text)?.[1];
      const reason = diagnostic.detail.replace(/\s+/g, " ").replace(BOILERPLATE, "").trim();
      yield {
        key: `${type} ${gist(diagnostic.summary)} ${path}`,
        message: sentences(
          `The provider has a coding error${address ? ` that ${address} runs into` : ""}: ${quote(diagnostic.summary)}${path ? ` at ${path}` : ""}${target ? `, whose target type is ${target}` : ""}.`,
          reason !== "" && `The reason given is ${quote(reason)}.`,
        ),
        evidence,
        resource: address,
        attribute: path,
        confidence: "certain",
      };
    }
  },
};
