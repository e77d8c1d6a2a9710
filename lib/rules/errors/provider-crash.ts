import { distinct } from "../../base/lists";
import type { Crash, Diagnostic, Run } from "../../model/run/picture";
import type { Exchange } from "../../parse/http/exchange";
import { counted } from "../../text/format";
import { guessed } from "../confidence";
import type { Observation, Rule } from "../rule";
import { ownFrames, showFrame } from "../shared/errors/frames";
import { PLUGIN_LOST } from "../shared/errors/phrases";
import { answered, aside, at, theError } from "../shared/evidence";
import { callName, quote, sentences } from "../shared/messages";
import { endLine } from "../shared/traffic/calls";

const ERRORS_SHOWN = 10;

export const providerCrash: Rule = {
  id: "provider-crash",
  summary: "The plugin panicked or stopped answering.",
  fires:
    'A `panic:` or `fatal error:`, or "Plugin did not respond". It shows the panic, the first frame in the provider\'s own code and the last response before it, once for each crash. With no stack trace, it says that the plugin may have been killed for memory.',
  silent: "A plugin that exits at the end of a phase, and a run that was cancelled.",
  severity: "error",
  fault: "provider",
  cause: "A bug in the provider's code, at the place that the stack trace names.",
  workaround: "Pin the previous version of the provider. Objects that were being created may need an import.",
  *check({ runs }) {
    for (const run of runs) {
      const lost = run.diagnostics.filter(
        (it) => it.severity === "error" && (isLost(it) || it.summary === "Request cancelled"),
      );
      const shared = {
        others: distinct(lost.map(({ address }) => address)),
        evidence: lost.slice(0, ERRORS_SHOWN).map(theError),
      };
      for (const crash of run.crashes) yield observe(run, crash, shared);
      const silence = run.crashes.length === 0 && !run.interrupted && lost.find(isLost);
      if (!silence) continue;
      yield {
        key: "no trace",
        message: `The provider stopped answering, ${quote(silence.summary)}, and the input has no stack trace. It may have been killed, for example for using too much memory.`,
        ...shared,
        links: [guessed("the input has no stack trace")],
        severity: "error",
        workaround:
          "Look for an out-of-memory kill in the system's log. Give the run more memory, or lower `-parallelism`.",
      };
    }
  },
};

function isLost({ summary, detail }: Diagnostic): boolean {
  return PLUGIN_LOST.test(summary === "Plugin error" ? detail : summary);
}

function observe(
  run: Run,
  crash: Crash,
  { others = [], evidence = [] }: Pick<Observation, "others" | "evidence">,
): Observation {
  const { provider, reason, frames, places } = crash;
  const [frame] = ownFrames(frames);
  const isCore =
    provider === undefined && /(?:hashicorp\/terraform|opentofu\/opentofu)\/internal\//.test(frame?.name ?? "");
  const last = lastAnswerBefore(run, crash);
  const isSignal = !/^(?:panic|fatal)/.test(reason);
  return {
    key: frame?.name ?? reason,
    message: sentences(
      `${isCore ? "Terraform itself" : provider ? `The ${provider} provider` : "A plugin"} crashed with ${quote(reason)}${frame ? `, in ${showFrame(frame)}` : ""}.`,
      isSignal && "A signal ended it, which may have come from outside.",
      last && `The last response before it was ${last.status} to ${callName(last)}.`,
      others.length > 1 && `It took ${counted(others.length, "resource")} down.`,
    ),
    evidence: [
      ...places.map((place) => at(place, "the stack trace")),
      last && aside(answered(last, "the last response before it")),
      ...evidence,
    ],
    others,
    ...(isSignal && {
      fault: "unknown",
      cause: "Unknown. A person or a CI job's time limit may have sent the signal, or it is a fault in native code.",
      workaround: "Run it again. Objects that were being created may need an import.",
    }),
  };
}

function lastAnswerBefore({ exchanges }: Run, { provider, places: [{ input, lines }] }: Crash): Exchange | undefined {
  let last: Exchange | undefined;
  for (const call of exchanges) {
    const fits =
      call.response?.place.input === input &&
      endLine(call) < lines[0] &&
      (!provider || !call.provider || call.provider === provider);
    if (fits && (!last || endLine(call) > endLine(last))) last = call;
  }
  return last;
}
