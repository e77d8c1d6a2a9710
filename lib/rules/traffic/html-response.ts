import { pageTitle } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { BY_WORDING } from "../confidence";
import type { Observation, Rule } from "../rule";
import { type Failure, failedWork, failuresOf, latest } from "../shared/errors/failures";
import { HTML } from "../shared/errors/phrases";
import { answered, exchanged } from "../shared/evidence";
import { callName, quote, sentences, shortened } from "../shared/messages";
import { cureOf, header, refusalsOf, trafficOf } from "../shared/traffic/calls";

const CALLS_TRIED = 10;

export const htmlResponse: Rule = {
  id: "html-response",
  summary: "A web page came where JSON was expected.",
  fires:
    "An HTML body, at any status, is followed by a failure, or an error says `invalid character '<'` or quotes a page. It shows the page's title, the `Server` header and any redirect, which tell who answered. Info if a retry cured it.",
  silent: "XML APIs, HTML inside a JSON string, and resources that fetch a page on purpose.",
  severity: "error",
  fault: "unknown",
  cause: "Unknown. A wrong base URL, a sign-in proxy, a firewall or the API's own gateway may have answered.",
  workaround: "Check the endpoint, its path prefix and any proxy in between.",
  explains: ["api-error", "auth-failure", "retry-loop", "provider-crash", "inconsistent-result"],
  *check({ runs }) {
    for (const run of runs) {
      yield* failuresOf(run).flatMap(observeFailure);
      for (const call of refusalsOf(run)) {
        const cure = cureOf(run, call);
        if (!cure || !isPage(call)) continue;
        yield {
          key: "cured",
          message: `${describe(call)} A retry succeeded.`,
          evidence: [answered(call, "the web page"), answered(cure, "the retry's answer")],
          resource: call.resource?.address,
          severity: "info",
        };
      }
    }
  },
};

function isPage(call: Exchange | undefined): boolean {
  return call?.response?.body.format === "html";
}

/** A redirect leads to a URL that has nothing of the resource in it, so the log may not tie that call to it. */
function nearby(failure: Failure): Exchange[] {
  const unowned = latest(trafficOf(failure.run), failure.diagnostic).filter(
    (call) => !call.resource || call.resource.address === failure.address,
  );
  return unowned.slice(-CALLS_TRIED);
}

function observeFailure(failure: Failure): Observation[] {
  const { text, calls, call, ownsCalls } = failure;
  const last = call ?? calls.at(-1);
  const says = !failure.fromCore && HTML.test(text);
  const isOwn = ownsCalls || call !== undefined;
  const page = isOwn && isPage(last) ? last : says ? nearby(failure).findLast(isPage) : undefined;
  if (page) return [logged(failure, page)];
  const format = isOwn ? last?.response?.body.format : undefined;
  const isExplained = format === "xml" || (format === "json" && !text.includes("'<'"));
  return says && !isExplained ? [quoted(failure)] : [];
}

function logged(failure: Failure, page: Exchange): Observation {
  const redirect = nearby(failure).findLast(
    ({ status, index }) => status !== null && status >= 301 && status <= 308 && status !== 304 && index <= page.index,
  );
  const location = header(redirect?.response, "location");
  return {
    failure: { ...failure, reason: `${page.host} ${describe(page).replace(callName(page), "")}` },
    message: sentences(
      describe(page),
      location && `The request had been redirected to ${shortened(location, 120)}.`,
      `${failedWork(failure)} then failed.`,
    ),
    evidence: [...exchanged(page).reverse(), redirect && answered(redirect, "the redirect")],
  };
}

function quoted(failure: Failure): Observation {
  const title = pageTitle(failure.text);
  const shown = title ? `, titled ${quote(title)}` : `: ${quote(failure.text)}`;
  return {
    failure,
    message: `${failedWork(failure)} failed because a web page came in place of the API's answer${shown}.`,
    links: [BY_WORDING],
  };
}

function describe(page: Exchange): string {
  const title = pageTitle(page.response?.body.text ?? "");
  const server = header(page.response, "server");
  return `${callName(page)} was answered ${page.status} with a web page${title ? ` titled ${quote(title)}` : ""}${server ? `, served by ${server}` : ""}.`;
}
