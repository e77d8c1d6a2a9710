import { runToEnd } from "../../base/steps";
import { readPicture } from "../../model/run/read";
import { textSource } from "../../source/text";
import { asUnredacted } from "../../source/unredacted";
import { changeOf, type PlanOutcome } from "../changes";
import { at, itemsOf, parseValue, textOf } from "../value";

/** From a replay's console, which is read as the reporter's was, and its `show -json`. Neither holds anything private. */
export function outcomeOf(output: string, planJson: string): PlanOutcome {
  const { diagnostics, crashes } = runToEnd(readPicture([asUnredacted(textSource(output))]));
  return {
    changes: itemsOf(at(parseValue(planJson), "resource_changes")).flatMap(
      (it) => changeOf(textOf(at(it, "address")), at(it, "change")) ?? [],
    ),
    errors: diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ summary, detail }) => ({ summary, detail })),
    crashes: crashes.map(({ reason }) => reason),
  };
}
