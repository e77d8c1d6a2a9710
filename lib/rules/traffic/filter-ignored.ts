import { hiddenWordsIn } from "../../text/placeholders";
import { guessed, inferred } from "../confidence";
import type { Rule } from "../rule";
import { answered, sent } from "../shared/evidence";
import { callName, sentences, shortened } from "../shared/messages";
import { ignoredFilter } from "../shared/traffic/filters";

const SOFT_DELETED = /deleted|archived|trashed|removed/i;

export const filterIgnored: Rule = {
  id: "filter-ignored",
  summary: "A list holds items that contradict the request's filter.",
  fires:
    "A query or body parameter has the name of a field of the listed items, and an item disagrees: `is_deleted=false`, yet `deleted_at` is set. Info if the field is a state or type and no item agrees, since the filter may have words of its own, or if it names an owner, whose list may hold what is shared.",
  silent:
    "Parameters for paging, sorting, searching and choosing fields; names that match by substring or prefix, unless redaction hides that inside one word; differences in case; values that stand for any, such as `all` or `unknown_type`.",
  severity: "warning",
  fault: "unknown",
  cause: "Unknown. The provider may misspell the filter, or the API ignores it.",
  workaround: "Remove or rename the object that should not have been listed.",
  needs: ["traffic"],
  explains: ["wrong-object-read", "read-mismatch"],
  *check({ exchanges }) {
    for (const call of exchanges) {
      const ignored = ignoredFilter(call);
      if (!ignored) continue;
      const { parameter, wanted, inBody, found, path, isSure } = ignored;
      const item = SOFT_DELETED.test(found.key) ? "soft-deleted item" : "item";
      yield {
        key: `${call.provider} ${parameter}`,
        message: sentences(
          `${callName(call)} asks for ${parameter}=${shortened(wanted, 80)}, yet the answer lists ${item === "item" ? "an" : "a"} ${item} with ${found.key}: ${shortened(found.text, 80) || "null"}.`,
          inBody && call.method === "GET" && "The filter went in the body of a GET, and was ignored.",
        ),
        evidence: [sent(call, "the filter", inBody), answered(call, `the ${item} that contradicts it`, path)],
        resource: call.resource?.address,
        links: [
          (isSure ? inferred : guessed)("the parameter is taken for a filter on the field of its name"),
          hiddenWordsIn(found.text).length > 0 &&
            inferred("a redacted word is taken not to contain the filter's value"),
        ],
        ...(inBody &&
          call.method === "GET" && { fault: "provider", cause: "The filter is sent in the body of a GET." }),
      };
    }
  },
};
