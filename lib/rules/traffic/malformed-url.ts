import type { Run } from "../../model/run/picture";
import { wasRefused } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { guessed } from "../confidence";
import type { Citation, Observation, Rule } from "../rule";
import { type Failure, failedWork, failuresOf } from "../shared/errors/failures";
import { NOT_FOUND } from "../shared/errors/phrases";
import { at, sent } from "../shared/evidence";
import { quote, shortened } from "../shared/messages";
import { changesOf, stringsOf } from "../shared/plan/planned-values";
import { succeeded, trafficOf } from "../shared/traffic/calls";

interface Flaw {
  kind: string;
  /** Completes "its path …". */
  words: string;
  evidence?: Citation[];
  attribute?: string;
}

const FLAWS: readonly (Flaw & { pattern: RegExp })[] = [
  {
    kind: "verb",
    pattern: /%(?:25)?(?:!|%21)[a-zA-Z]?(?:\(|%28)|\/%(?:25)?[sdv](?:\/|$)/,
    words: "holds a formatting verb that got no fitting value",
  },
  {
    kind: "nil",
    pattern: /\/(?:<nil>|%3Cnil%3E|<null>|%3Cnull%3E|<unknown>|%3Cunknown%3E|null|undefined|0xc0[\da-f]{8})(?:\/|$)/i,
    words: "has a segment that stands for a missing value",
  },
  {
    kind: "template",
    pattern: /\/(?:\{|%7B)[A-Za-z_]{1,40}(?:\}|%7D)(?:\/|$)/i,
    words: "has a template's parameter that was never filled in",
  },
  { kind: "quoted", pattern: /\/(?:"|%22)[^/]*(?:"|%22)(?:\/|$)/, words: "has a segment in quotes" },
  { kind: "escaped twice", pattern: /%25(?:2[0-9A-F]|3[A-F]|40)/i, words: "was escaped twice" },
  // A scope that is itself a path, and a URL inside the path, rightly start with a slash.
  {
    kind: "empty",
    pattern: /(?<!:|%3A)\/\/(?!subscriptions\/|providers\/)/i,
    words: "has an empty segment, where a value is missing or a slash is doubled",
  },
];
const SUSPECT = /\/\/|[%<{"]|null|undefined|0xc0/;
/** Attributes whose value is meant to be a path. */
const PATH_VALUED =
  /(?:^|_)(?:ids?|path|key|scope|ur[li]|arn|parent|link|prefix|mount|backend|repo|repository|ref|file|project|endpoint)$/;
/** Before the API's own words begin: those may quote an empty value that was never part of the path. */
const EMPTY_NAME =
  /(?<=^(?:(?!\b(?:code|message|details?|body|got|value|was|invalid)\b|[{=]).){0,300})\b[a-z][\w-]*:? \(?(?:""|'')(?!["'\w])/i;
const URL_IN_TEXT =
  /(?:https?:\/\/[^\s/"]+|\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) )(\/(?:[^\s"]|"(?=[^\s:,]))*?)[:.,"\]]*(?:\s|$|\[)/;

export const malformedUrl: Rule = {
  id: "malformed-url",
  summary: "A request's path has an empty, doubled or unescaped part.",
  fires:
    'A request that failed has `//` in its path, a segment such as `%!s(`, `<nil>`, `{id}` or `null`, double escaping, or a planned value with `/`, `#`, `?` or `&` put in unescaped; or an error gives an object\'s name as `""`. Info if the request succeeded.',
  silent: "A correct `%2F`, APIs whose ids are paths, a final slash, and placeholders.",
  severity: "error",
  fault: "provider",
  infers: "the path is taken to be why the call failed",
  cause: "The URL is built by concatenation, from a value that is neither checked nor escaped.",
  workaround: "Fill in the empty value, or avoid the character.",
  explains: [
    "api-error",
    "not-found-not-removed",
    "gone-after-create",
    "html-response",
    "decode-error",
    "auth-failure",
    "inconsistent-result",
    "dropped-from-state",
  ],
  *check({ runs }) {
    for (const run of runs) {
      const failures = failuresOf(run);
      const blamed = new Set(failures.map(({ call }) => call));
      yield* failures.flatMap(observeFailure);
      for (const call of trafficOf(run)) {
        const flaw = SUSPECT.test(call.path) && !blamed.has(call) ? flawIn(call.path) : undefined;
        if (flaw) yield observeCall(run, call, flaw);
      }
    }
  },
};

function flawIn(path: string): Flaw | undefined {
  return FLAWS.find(({ pattern }) => pattern.test(path));
}

function observeFailure(failure: Failure): Observation[] {
  const { call, status, text } = failure;
  const target = call
    ? `${call.path}${call.query && `?${call.query}`}`
    : !failure.fromCore && URL_IN_TEXT.exec(text)?.[1];
  const flaw = target && (flawIn(target.split("?")[0]) ?? unescapedValue(failure, target));
  if (!flaw) return emptyName(failure);
  if (!call && failure.calls.some(({ path }) => path === target)) return [];
  return [
    {
      failure,
      key: flaw.kind,
      message: `${failedWork(failure)} failed${status ? ` with ${status}` : ""}, and the path ${shortened(target, 160)} ${flaw.words}.`,
      evidence: flaw.evidence,
      attributes: [flaw.attribute],
    },
  ];
}

/** With no URL in sight, an error that names its object as `""` tells of the same. */
function emptyName(failure: Failure): Observation[] {
  const { text, status, call, fromCore } = failure;
  const named = !fromCore && !call && (status ? status >= 400 : NOT_FOUND.test(text)) && EMPTY_NAME.exec(text)?.[0];
  if (!named) return [];
  const message = `${failedWork(failure)} failed, and its error has an empty name (${named}), so the request probably asked for nothing: ${quote(text)}.`;
  return [
    {
      failure,
      message,
      fault: "unknown",
      cause: "Unknown. The configuration or the provider left a name or id empty, and nothing checked it.",
    },
  ];
}

function unescapedValue({ run, address, status, calls }: Failure, target: string): Flaw | undefined {
  const change = address === undefined ? undefined : changesOf(run).get(address);
  if (!change || (status !== 404 && status !== 400 && status !== 405)) return undefined;
  const [path] = target.split("?");
  const isRaw = (text: string): boolean => {
    if (/[?&#]/.test(text))
      return target.includes(text) || (text.includes("#") && path.endsWith(`/${text.split("#")[0]}`));
    const isPath = text.startsWith("/") || text.split("/").length > 3;
    return (
      text.includes("/") &&
      !isPath &&
      `${path}/`.includes(`/${text}/`) &&
      !calls.some((it) => succeeded(it) && it.path.includes(text))
    );
  };
  const value = stringsOf(change).find(
    ({ attribute, text }) => !PATH_VALUED.test(attribute) && isRaw(text.replaceAll(" ", "%20")),
  );
  if (!value) return undefined;
  const { attribute, text, place } = value;
  const words = `holds the planned ${attribute} "${shortened(text, 80)}" with its "${/[?&#]/.exec(text)?.[0] ?? "/"}" unescaped`;
  return { kind: "unescaped", words, attribute, evidence: [at(place, "the planned value")] };
}

function observeCall(run: Run, call: Exchange, { kind, words }: Flaw): Observation {
  // Somebody who pastes a refused call and nothing after it shows what went wrong.
  const endsInput = run.outcome === "unknown" && wasRefused(call) && call === trafficOf(run).at(-1);
  const isHarmless =
    succeeded(call) ||
    (run.outcome !== "failed" && !endsInput && changesOf(run).get(call.resource?.address ?? "")?.action !== "create");
  return {
    key: `${call.provider} ${kind} ${isHarmless}`,
    message: `The path of ${call.method} ${shortened(call.path, 160)} ${words}. ${call.status === null ? "It got no answer" : `It was answered ${call.status}`}.`,
    evidence: [sent(call, "the request")],
    resource: call.resource?.address,
    links: [isHarmless && guessed("the API may expect such a path")],
  };
}
