import type { Run } from "../../model/run/picture";
import type { Exchange } from "../../parse/http/exchange";
import { guessed } from "../confidence";
import type { Observation, Rule } from "../rule";
import { type Failure, failedWork, failuresOf } from "../shared/errors/failures";
import { answered, at, sent } from "../shared/evidence";
import { callName, quote } from "../shared/messages";
import { retriesOf, succeeded } from "../shared/traffic/calls";

interface Layer {
  name: string;
  words: RegExp;
  /** Completes "… failed because". */
  problem: (host: string) => string;
  workaround?: string;
  /** The server can cause it as well as the network. */
  isEitherEnd?: true;
}

const REQUEST = String.raw`\b(?:Get|Head|Post|Put|Patch|Delete) "?https?://\S+: `;

/** The first that fits counts. */
const LAYERS: readonly Layer[] = [
  {
    name: "proxy",
    // Go words a proxy's refusal to connect as the bare status of its answer.
    words: new RegExp(`proxyconnect|Proxy Authentication Required|${REQUEST}Forbidden$`),
    problem: (host) => `the proxy did not connect to ${host}`,
    workaround: "Check HTTPS_PROXY and NO_PROXY.",
  },
  {
    name: "DNS",
    words: /no such host|server misbehaving|[Tt]emporary failure in name resolution|lookup \S+(?: on \S+)?: /,
    problem: (host) => `DNS did not resolve ${host}`,
    workaround: "Check the endpoint and region in the provider's block, and resolve the name from the same machine.",
  },
  {
    name: "certificate",
    words:
      /x509: (?:certificate (?:signed|is|has|relies)|cannot validate|failed to load|\S+ certificate is not)|failed to verify certificate/,
    problem: (host) => `the TLS certificate of ${host} was not accepted`,
    workaround: "Trust the server's or the proxy's CA, with the provider's own setting or with SSL_CERT_FILE.",
  },
  {
    name: "TLS",
    words: /TLS handshake|\btls: |HTTP response to HTTPS client/,
    problem: (host) => `the TLS handshake with ${host} failed`,
  },
  {
    name: "connect",
    words:
      /connection refused|actively refused|no route to host|host is down|while waiting for connection|network is unreachable|dial tcp.{0,200}(?:timeout|timed out|connectex|cannot assign)/,
    problem: (host) => `no TCP connection to ${host} could be made`,
  },
  {
    name: "timeout",
    words: new RegExp(
      `i/o timeout|Client\\.Timeout|timeout awaiting response|(?:connection|read: operation) timed out|${REQUEST}context deadline exceeded`,
    ),
    problem: (host) => `${host} did not answer in time`,
    isEitherEnd: true,
  },
  {
    name: "dropped",
    words: new RegExp(
      `connection (?:may have been )?reset|unexpected EOF$|forcibly closed|broken pipe|use of closed network|server closed idle|connection (?:lost|broken|force closed)|GOAWAY|stream error: stream ID|(?:${REQUEST}|request failed: |attempt\\(s\\): )(?:unexpected )?EOF`,
    ),
    problem: (host) => `the connection to ${host} was dropped`,
    isEitherEnd: true,
  },
];

/** Lookups that are expected to fail: instance metadata, update checks, and the plugin's own socket. */
const PROBE =
  /169\.254\.1(?:69|70)\.|IMDS|metadata\.google|checkpoint-api|(?:dial|read|write) unix|transport is closing/;
/** The client's rate limiter gave up before anything was sent. */
const NOT_SENT = /rate limiter|rate: Wait/;
const HOST = /https?:\/\/(?:[^\s/@"]*@)?([^\s/"?]+?):?(?:[\s/"?]|$)|lookup ([^\s:]+)|dial tcp (\S+?):? /;

export const networkError: Rule = {
  id: "network-error",
  summary: "A request got no answer.",
  fires:
    "An error tells of DNS, a certificate, a refused or dropped connection, a timeout, or EOF on a request. It names the host and the layer. Info if a retry cured it.",
  silent:
    "The EOF and closing transport of a plugin that exits, probes for instance metadata and updates, and a log that is cut off after a request.",
  severity: "error",
  fault: "environment",
  cause: "Mostly the network. Sometimes an API client that ignores the proxy or CA settings.",
  workaround: "Try the URL with curl from the same machine.",
  explains: ["retry-loop", "already-exists", "dropped-from-state", "wait-timeout"],
  *check({ runs }) {
    for (const run of runs) {
      const fatal = failuresOf(run).flatMap(observeFailure);
      yield* fatal.length > 0 ? fatal : survived(run);
    }
  },
};

function layerOf(text: string): Layer | undefined {
  return PROBE.test(text) || NOT_SENT.test(text) ? undefined : LAYERS.find(({ words }) => words.test(text));
}

function hostIn(text: string): string | undefined {
  return HOST.exec(text)?.slice(1).find(Boolean);
}

function observeFailure(failure: Failure): Observation[] {
  const { text, calls, status = 0 } = failure;
  // With a status, the trouble was the server's own, with something behind it.
  const layer = failure.fromCore || (status >= 400 && status !== 407) ? undefined : layerOf(text);
  // A plugin that crashes drops its connection to Terraform in the same words, but with no host.
  if (!layer || endsAWait(failure) || (failure.run.crashes.length > 0 && !hostIn(text))) return [];
  const call = calls.findLast((it) => it.status === null && (failure.ownsCalls || text.includes(it.path)));
  const host = hostIn(text) ?? (call?.host || undefined);
  return [
    {
      // What comes before the layer's words names the call, which differs for each resource.
      failure: {
        ...failure,
        type: "",
        reason: text.slice(text.search(layer.words)).replace(/^\w+ "?https?:\S+|\S+->/g, ""),
      },
      key: `${layer.name} ${host}`,
      message: `${failedWork(failure)} failed because ${layer.problem(host ?? "the API")}: ${quote(text)}.`,
      evidence: [call && sent(call, "the request that got no answer")],
      ...(layer.isEitherEnd && {
        fault: "unknown",
        cause: "Unknown. It may be the API, a proxy or the network between.",
      }),
      workaround: layer.workaround,
    },
  ];
}

/** The resource's own time ran out in the middle of a poll, after others that were answered. */
function endsAWait({ text, calls }: Failure): boolean {
  const isPoll = (call: Exchange): boolean => call.series?.kind === "poll" && succeeded(call);
  return (
    text.endsWith("context deadline exceeded") &&
    (/waiting|polling/i.test(text) || calls.slice(-4).filter(isPoll).length >= 3)
  );
}

function* survived(run: Run): Generator<Observation> {
  let isTold = false;
  for (const { kind, text, place } of run.remarks) {
    const layer = kind === "failed-attempt" ? layerOf(text) : undefined;
    if (!layer) continue;
    isTold = true;
    const message = `A request failed because ${layer.problem(hostIn(text) ?? "the API")}, and the run went on: ${quote(text)}.`;
    yield {
      key: `survived ${layer.name}`,
      message,
      evidence: [at(place, "the failed attempt")],
      severity: "info",
    };
  }
  if (isTold) return;
  for (const attempts of retriesOf(run).values()) {
    const lost = attempts.find((call) => call.status === null);
    const last = attempts[attempts.length - 1];
    if (!lost || !succeeded(last) || PROBE.test(lost.url)) continue;
    yield {
      key: "survived",
      message: `${callName(lost)} got no answer from ${lost.host || "the API"}, and succeeded when it was sent again.`,
      evidence: [sent(lost, "the request that got no answer"), answered(last, "the retry's answer")],
      resource: lost.resource?.address,
      links: [guessed("the answer may only be missing from the log")],
    };
  }
}
