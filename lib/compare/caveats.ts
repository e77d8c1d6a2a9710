import { distinct } from "../base/lists";
import { bodyGapsOf } from "../model/checklist/body-gaps";
import { counted, joined } from "../text/format";
import { type Both, both, SIDES, type Side, type SideName } from "./comparison";
import { hasPlan } from "./plan-differences";

const OTHER = { good: "bad", bad: "good" } as const;
const NAMES = { good: "Good", bad: "Bad" } as const;

/** Whether a side's lack of a call proves anything. */
export function showsCalls({ runs, debug }: Side): boolean {
  return debug || runs.some(({ exchanges }) => exchanges.length > 0);
}

/** Why the comparison may show too little, or too much. */
export function caveatsOf(sides: Both<Side>, numberedApart: boolean): string[] {
  const commands = both((side) =>
    distinct(sides[side].runs.map(({ command }) => command))
      .sort()
      .join(),
  );
  const exchanges = SIDES.flatMap((side) => sides[side].runs.flatMap((run) => run.exchanges));
  const gaps = bodyGapsOf(exchanges).reduce((sum, { count }) => sum + count, 0);
  return [
    commands.good &&
      commands.bad &&
      commands.good !== commands.bad &&
      "The two ran different commands, which explains some of the differences.",
    ...SIDES.flatMap((side) => lacksOf(side, sides[side], sides[OTHER[side]])),
    gaps > 0 &&
      `${counted(gaps, "body is", "bodies are")} cut, masked or not logged. Only what both logs show is compared.`,
    numberedApart &&
      "The two were redacted apart, so one name that became another is not seen. Compare the raw logs to see that.",
  ].filter((it): it is string => Boolean(it));
}

function lacksOf(side: SideName, own: Side, other: Side): (string | false)[] {
  const name = NAMES[side];
  const callers = ({ runs }: Side): string[] =>
    distinct(runs.flatMap(({ exchanges }) => exchanges.map((it) => it.provider)));
  const ownCallers = callers(own);
  const silent = callers(other).filter(
    (it) => !ownCallers.includes(it) && own.providers.some((used) => used.name === it),
  );
  return [
    !showsCalls(own) && `${name} has no debug log, so calls are not compared.`,
    showsCalls(own) &&
      silent.length > 0 &&
      `${name} logs no call of ${joined(silent)}. A debug switch may have been off.`,
    !hasPlan(own) &&
      hasPlan(other) &&
      `${name} has no plan, so planned changes and the findings on them are not compared.`,
    own.runs.some(({ sliced }) => sliced) && `${name} is a slice, so it may lack calls that were made.`,
    own.runs.some(({ log }) => log.present && !(log.hasStart && log.hasEnd)) &&
      `${name} is cut off, so it may lack calls that were made.`,
  ];
}
