import { groupBy } from "../../base/group";
import { append, countUpTo, distinct } from "../../base/lists";
import { oncePer } from "../../base/once";
import type { Run } from "../../model/run/picture";
import type { Exchange } from "../../parse/http/exchange";
import { formatCount, formatDuration } from "../../text/format";
import type { Observation, Rule } from "../rule";
import { sent } from "../shared/evidence";
import { callName, sentences } from "../shared/messages";
import { ownerOf, reads, startLine, timeSpanned, trafficOf, writes } from "../shared/traffic/calls";
import { throttledCalls } from "../shared/traffic/throttling";

const MANY = 10;
const SHOWN = 12;

export const duplicateReads: Rule = {
  id: "duplicate-reads",
  summary: "The same read is repeated many times.",
  fires:
    "Ten or more identical reads succeed on behalf of different resources, with no write to that path between them. It gives the count and the time. A warning if the run was also throttled.",
  silent: "Polling, successive pages, one read each of different ids, 304s, and the same read once in each phase.",
  severity: "info",
  fault: "provider",
  cause: "Each Read lists the whole collection, with no cache.",
  workaround: "Use `-refresh=false` or `-target`, or split the state.",
  needs: ["traffic"],
  explains: ["rate-limited"],
  *check({ runs }) {
    for (const run of runs) {
      for (const sameUrl of readsBetweenWrites(run)) {
        if (sameUrl.length < MANY) continue;
        const identical =
          sameUrl[0].method === "GET" ? [sameUrl] : groupBy(sameUrl, (call) => call.request.body.text).values();
        for (const calls of identical) if (calls.length >= MANY && servesMany(run, calls)) yield observe(run, calls);
      }
    }
  },
};

/** Reads of one URL in one phase, split wherever that path or one right under it was written. */
function readsBetweenWrites(run: Run): Iterable<Exchange[]> {
  const generations = new Map<string, number>();
  const groups = new Map<string, Exchange[]>();
  for (const call of trafficOf(run)) {
    const { host, path } = call;
    if (reads(run, call)) {
      if (call.status !== 200) continue;
      const phase = countUpTo(run.phases, startLine(call), (it) => it.line);
      append(groups, `${phase} ${generations.get(host + path)} ${call.method} ${call.url} ${call.operation}`, call);
    } else if (writes(call)) {
      for (const written of [path, path.slice(0, path.lastIndexOf("/"))]) generations.set(host + written, call.index);
    }
  }
  return groups.values();
}

const courseOf = oncePer((run: Run) => ({
  firstWrite: trafficOf(run).find((call) => writes(call) && !reads(run, call))?.index ?? Number.POSITIVE_INFINITY,
  resourcesRead: run.steps.filter(({ kind }) => kind === "refresh" || kind === "read").length,
}));

function servesMany(run: Run, calls: Exchange[]): boolean {
  const callers = Math.max(distinct(calls.map(ownerOf)).length, distinct(calls.map((call) => call.rpcId)).length);
  if (callers >= MANY) return true;
  // Where the log does not tell who asked: polls follow a write, and their answers change.
  const { firstWrite, resourcesRead } = courseOf(run);
  const [first, last] = [calls[0], calls[calls.length - 1]];
  const isUntold =
    calls.every((call) => call.rpcId === undefined) && calls.filter((call) => !call.resource).length >= MANY;
  const hasMany = resourcesRead >= MANY || run.steps.length === 0;
  return isUntold && hasMany && last.index < firstWrite && first.response?.body.text === last.response?.body.text;
}

function observe(run: Run, calls: Exchange[]): Observation {
  const times = calls.map((call) => timeSpanned([call])).filter((time) => time !== undefined);
  const spent = times.length > 0 ? times.reduce((sum, time) => sum + time, 0) : undefined;
  const isThrottled = throttledCalls(run).length > 0;
  return {
    key: `${calls[0].url} ${calls[0].operation}`,
    message: sentences(
      `${callName(calls[0])} was sent ${formatCount(calls.length)} times for different resources, with no write to it in between.`,
      spent !== undefined && `Together these calls took ${formatDuration(spent)}.`,
      isThrottled && "The run was also throttled.",
    ),
    evidence: calls.slice(0, SHOWN).map((call) => sent(call, "the same read")),
    others: distinct(calls.map((call) => call.resource?.address)),
    severity: isThrottled ? "warning" : "info",
  };
}
