import { groupBy } from "../group";
import type { Exchange } from "../http/exchange";
import { append, countUpTo, distinct } from "../run/lists";
import type { Run } from "../run/picture";
import { formatCount, formatDuration } from "../words";
import type { Observation, Rule } from "./rule";
import { ownerOf, sent, startLine, timeSpanned, trafficOf, writes } from "./traffic/calls";
import { throttledCalls } from "./traffic/throttling";
import { callName, sentences } from "./traffic/wording";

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
        for (const reads of identical) if (reads.length >= MANY && servesMany(run, reads)) yield observe(run, reads);
      }
    }
  },
};

/** Reads of one URL in one phase, split wherever that path or one right under it was written. */
function readsBetweenWrites({ exchanges, phases }: Run): Iterable<Exchange[]> {
  const generations = new Map<string, number>();
  const groups = new Map<string, Exchange[]>();
  for (const call of exchanges) {
    const { host, path } = call;
    if (writes(call)) {
      for (const written of [path, path.slice(0, path.lastIndexOf("/"))]) generations.set(host + written, call.index);
    } else if (call.intent === "read" && call.status === 200) {
      const phase = countUpTo(phases, startLine(call), (it) => it.line);
      append(groups, `${phase} ${generations.get(host + path)} ${call.method} ${call.url} ${call.operation}`, call);
    }
  }
  return groups.values();
}

function servesMany(run: Run, reads: Exchange[]): boolean {
  const callers = Math.max(distinct(reads.map(ownerOf)).length, distinct(reads.map((call) => call.rpcId)).length);
  if (callers > 0) return callers >= MANY;
  // With no word of who asked: polls come while something is applied, and their answers change.
  const isPlanning = !trafficOf(run).some((call) => writes(call) && call.index < reads[0].index);
  const resources = run.steps.filter(({ kind }) => kind === "refresh" || kind === "read").length;
  const [first, last] = [reads[0], reads[reads.length - 1]];
  return (
    isPlanning &&
    (resources >= MANY || run.steps.length === 0) &&
    first.response?.body.text === last.response?.body.text
  );
}

function observe(run: Run, reads: Exchange[]): Observation {
  const times = reads.map((call) => timeSpanned([call])).filter((time) => time !== undefined);
  const spent = times.length > 0 ? times.reduce((sum, time) => sum + time, 0) : undefined;
  const isThrottled = throttledCalls(run).length > 0;
  return {
    key: `${reads[0].url} ${reads[0].operation}`,
    message: sentences(
      `${callName(reads[0])} was sent ${formatCount(reads.length)} times for different resources, with no write to it in between.`,
      spent !== undefined && `Together these calls took ${formatDuration(spent)}.`,
      isThrottled && "The run was also throttled.",
    ),
    evidence: reads.slice(0, SHOWN).map((call) => sent(call, "the same read")),
    others: distinct(reads.map((call) => call.resource?.address)),
    severity: isThrottled ? "warning" : "info",
    confidence: "certain",
  };
}
