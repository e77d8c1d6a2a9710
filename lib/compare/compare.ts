import type { Steps } from "../base/steps";
import { callDifferences } from "./calls/call-differences";
import { callForms, callsOf } from "./calls/calls";
import { objectsOf } from "./calls/objects";
import { caveatsOf, showsCalls } from "./caveats";
import { type Both, both, type Comparison, type Difference, type Side } from "./comparison";
import { hasPlan, planDifferences } from "./plan-differences";
import { ranked } from "./ranking";
import { outcomeDifferences, summaryOf, versionDifferences } from "./run-differences";
import { timeDifferences } from "./time-differences";
import { errorDifferences, findingDifferences } from "./trouble-differences";
import { Blanks } from "./values/blanks";

/** `numberedApart`: the two were redacted apart, so equal placeholders need not stand for equal values. */
export function* compare(sides: Both<Side>, numberedApart: boolean): Steps<undefined, Comparison> {
  const exchanges = both((side) => sides[side].runs.flatMap((run) => run.exchanges));
  const objects = {
    good: yield* objectsOf(sides.good.runs, exchanges.good),
    bad: yield* objectsOf(sides.bad.runs, exchanges.bad),
  };
  const sharedIds = new Set(numberedApart ? [] : [...objects.good.given].filter((id) => objects.bad.given.has(id)));
  const blanks = new Blanks({ numberedApart, sharedIds });

  let differences: Difference[] = [];
  if (showsCalls(sides.good) && showsCalls(sides.bad)) {
    const names = new Set([...objects.good.names, ...objects.bad.names]);
    const forms = both((side) => callForms(blanks, objects[side]));
    const good = yield* callsOf(exchanges.good, forms.good, names);
    const bad = yield* callsOf(exchanges.bad, forms.bad, names);
    differences = yield* callDifferences({ good, bad }, forms);
  }
  differences = differences.concat(
    findingDifferences(sides, blanks),
    errorDifferences(sides, blanks),
    planDifferences(sides, blanks),
    outcomeDifferences(sides),
    versionDifferences(sides),
    timeDifferences(sides, (address) => blanks.text(address)),
  );
  return {
    ...both((side) => summaryOf(sides[side])),
    alike: differences.every(({ kind }) => kind === "time"),
    ...ranked(differences, hasPlan(sides.good) !== hasPlan(sides.bad)),
    caveats: caveatsOf(sides, numberedApart),
  };
}
