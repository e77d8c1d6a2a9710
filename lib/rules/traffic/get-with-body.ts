import type { Exchange } from "../../parse/http/exchange";
import { decodeQuery } from "../../parse/values/form";
import { oneLine } from "../../text/format";
import type { Observation, Rule } from "../rule";
import { answered, sent } from "../shared/evidence";
import { callName, sentences, shortened } from "../shared/messages";
import { ignoredFilter } from "../shared/traffic/filters";

const DEFINES_A_BODY = /\/_(?:m?search|count|mget|explain|validate|analyze|field_caps|m?termvectors|sql)(?:\/|$)/;
const SAYS_NOTHING = /^(?:null|\{\s*\}|\[\s*\]|"")$/;

export const getWithBody: Rule = {
  id: "get-with-body",
  summary: "A GET or HEAD request carries a body.",
  fires:
    "A GET or HEAD has any body, even `null` or `{}`: servers ignore it, and CDNs and load balancers refuse it. An error if the answer is 400 or 403, or if it contradicts a filter in that body. Info for `null` or `{}` that is answered with 2xx.",
  silent:
    "Search APIs that define such a body (`_search`, `_count`, `_mget`), and loggers that print the query in place of a body.",
  severity: "warning",
  fault: "provider",
  cause: "The API client marshals its parameters into the body for every method.",
  workaround: "None in the configuration: the provider has to send these parameters in the query.",
  needs: ["traffic"],
  explains: ["filter-ignored", "wrong-object-read", "api-error", "auth-failure", "html-response"],
  *check({ exchanges }) {
    for (const call of exchanges) {
      if ((call.method === "GET" || call.method === "HEAD") && !call.pasted && carriesBody(call)) yield observe(call);
    }
  },
};

function carriesBody({ path, query, request }: Exchange): boolean {
  const { format, text, tree } = request.body;
  if (format === "empty" || DEFINES_A_BODY.test(path)) return false;
  if (SAYS_NOTHING.test(text.trim())) return true;
  // Anything else under a dump's headers is a stray line of the log.
  if (!tree || tree.children.length === 0) return false;
  const inQuery = new Set(decodeQuery(query).children.map(({ key }) => key));
  return !tree.children.every(({ key }) => inQuery.has(key));
}

function observe(call: Exchange): Observation {
  const text = oneLine(call.request.body.text.slice(0, 400));
  const saysNothing = SAYS_NOTHING.test(text);
  const names = call.request.body.tree?.children.map(({ key, text }) => key || text) ?? [];
  const isRefused = call.status === 400 || call.status === 403;
  const ignored = ignoredFilter(call);
  const isIgnored = ignored?.inBody !== undefined;
  const isHarmless = saysNothing && call.status !== null && call.status < 400;
  return {
    key: `${call.provider} ${saysNothing}`,
    message: sentences(
      saysNothing
        ? `${callName(call)} sends the body ${text}.`
        : `${callName(call)} sends its parameters (${shortened(names.join(", "), 100)}) in the body, not in the query.`,
      isIgnored && `The API ignored the filter ${ignored.parameter} there.`,
      isRefused && `It was refused with ${call.status}, as CDNs and load balancers do with such a request.`,
      !isIgnored && !isRefused && "Servers usually ignore such a body, and some proxies refuse it.",
    ),
    evidence: [
      sent(call, `the ${call.method} with a body`, ignored?.inBody),
      isRefused && answered(call, "the refusal"),
    ],
    resource: call.resource?.address,
    severity: isRefused || isIgnored ? "error" : isHarmless ? "info" : "warning",
    workaround: isRefused ? "If a proxy is what refuses the request, bypass it." : undefined,
  };
}
