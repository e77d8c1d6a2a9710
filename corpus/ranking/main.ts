// Measures "What is left": with one detector switched off, how far down the list are the secrets that survive?
import { unmarked } from "../../lib/testing/redaction";
import { inputTexts, loadCases, type Secret } from "../cases";
import { secretsRemovedBy } from "../leaks";
import { loadMarkedLogs, secretsOf } from "../marked/logs";
import { type Survivor, shareWithin, survivorsOf } from "./survivors";

const SETS: Record<string, [log: string, secrets: Secret[]][]> = {
  "marked logs": loadMarkedLogs().map((it) => [unmarked(it.marked), secretsOf(it)]),
  corpus: loadCases().map((it) => [inputTexts(it)[0], secretsRemovedBy("standard", it.truth)]),
};

for (const [name, logs] of Object.entries(SETS)) {
  const survivors: Survivor[] = [];
  for (const [log, secrets] of logs) survivors.push(...(await survivorsOf(log, secrets)));
  for (const kind of ["credential", "identifier"] as const) {
    const own = survivors.filter(({ secret }) => secret.class === kind);
    const keys = own.map((it) => it.keys).sort((a, b) => a - b)[own.length >> 1];
    const shares = [5, 10, 20].map((top) => `${Math.round(100 * shareWithin(own, kind, top))}% in the first ${top}`);
    console.log(`${name}: ${own.length} ${kind}s survive, ${shares.join(", ")}; the median list has ${keys} keys`);
  }
}
