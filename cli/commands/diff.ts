import { Problem } from "../../lib/base/errors";
import { type Both, both, type SideName } from "../../lib/compare/comparison";
import { compareExtents, type Extent, extentOfFiles, extentOfRun, likeliestPair } from "../../lib/engine/comparison";
import type { RunRow } from "../../lib/engine/report";
import type { Session } from "../../lib/engine/session";
import { exportComparison } from "../../lib/share/comparison/export";
import { adoptProfile } from "../../lib/share/received";
import { counted } from "../../lib/text/format";
import { configOf } from "../config";
import { EXIT } from "../exit";
import { inputPaths } from "../inputs";
import type { DiffOptions } from "../options";
import { guardDestination, print, STDOUT } from "../output";
import { filesRead, withSession } from "../session";
import { Status } from "../status";
import { comparisonText } from "../terminal/comparison";
import { Screen } from "../terminal/screen";

export async function diff(logs: string[], options: DiffOptions): Promise<void> {
  const { withGood = [], withBad = [], verbose = false } = options;
  if (logs.length > 2) {
    throw new Problem("bad-request", "Give two logs. A plan's output goes after --with-good or --with-bad.");
  }
  const paths = inputPaths([...logs, ...withGood, ...withBad]);
  guardDestination(STDOUT, filesRead(paths, options));
  const files = {
    good: [0, ...withGood.map((_, at) => logs.length + at)],
    bad: [logs.length - 1, ...withBad.map((_, at) => logs.length + withGood.length + at)],
  };

  const status = new Status(options.quiet);
  await withSession(paths, options, status, async (session) => {
    if (!(await configOf(options)).isChosen) await adoptProfile(session);
    const extents = await extentsOf(session, files, options, status);
    session.dismissWorkers();
    status.show("comparing");
    const comparison = await compareExtents(session, extents);
    if (!comparison.alike) process.exitCode = EXIT.found;
    const format = options.json ? "json" : options.markdown && "markdown";
    if (format) return print([exportComparison(session, comparison, format)]);
    const text = comparisonText(comparison, new Screen(process.stdout, process.env), verbose);
    return print(text, (batch) => session.redaction?.check(batch));
  });
}

async function extentsOf(
  session: Session,
  files: Both<number[]>,
  { goodRun, badRun }: DiffOptions,
  status: Status,
): Promise<Both<Extent>> {
  const numbers = { good: goodRun, bad: badRun };
  const isOneFile = files.good[0] === files.bad[0];
  if (!isOneFile && goodRun === undefined && badRun === undefined) {
    return both((side) => extentOfFiles(session, files[side]));
  }
  const all = (await session.analyse()).runs;
  const runs = both((side) => all.filter(({ place }) => session.inputs[place.input].file === files[side][0]));
  if (isOneFile && (goodRun === undefined || badRun === undefined)) {
    if (goodRun !== badRun) throw new Problem("bad-request", "With one file, give both --good-run and --bad-run.");
    const pair = likeliestPair(runs.good);
    if (!pair) {
      const held = counted(runs.good.length, "run");
      throw new Problem("bad-request", `The file holds ${held}. Give a second log to compare it with.`);
    }
    status.note(
      `comparing runs ${pair.good.index + 1} and ${pair.bad.index + 1}. --good-run and --bad-run choose others.`,
    );
    return both((side) => extentOfRun(pair[side]));
  }
  return both((side) => {
    const number = numbers[side];
    return number === undefined ? extentOfFiles(session, files[side]) : extentOfRun(runAt(runs[side], number, side));
  });
}

function runAt(runs: readonly RunRow[], number: number, side: SideName): RunRow {
  if (number <= runs.length) return runs[number - 1];
  throw new Problem("bad-request", `There is no run ${number}: the ${side} log holds ${counted(runs.length, "run")}.`);
}
