import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import type { Step } from "../../model/run/picture";
import { callsOf, callsOfStep } from "../../model/trails/change-calls";
import { type ChangeHistory, stepsOf } from "../../model/trails/histories";
import { allMatches } from "../../model/trails/object-view";
import { configuredAt } from "../../parse/hcl/config";
import { type Attribute, attributesOf } from "../../parse/plan/attributes";
import { attributeName } from "../../parse/plan/nodes";
import type { ResourceChange } from "../../parse/plan/plan";
import { isKnown, isNull, isZero, showValue, sideOf } from "../../parse/plan/value";
import { MAY_BE_MEANT } from "../confidence";
import type { Citation, Observation, Rule } from "../rule";
import { about, at, inMessage, wholeChange } from "../shared/evidence";
import { appliedBefore, cameBack, diffEvidence, latestEdits, updatesAndReplacements } from "../shared/plan/edits";

/** An attribute or a whole block that goes to null. */
interface Removal {
  name: string;
  path: readonly string[];
  attributes: Attribute[];
}

/** How the input shows that nobody set it. */
interface Proof {
  reason: string;
  evidence: Citation[];
  weak?: true;
}

/** How many plans back the create is looked for. */
const MAX_PLANS = 5;

export const serverDefaultRemoved: Rule = {
  id: "server-default-removed",
  summary: "The plan removes a value that the server filled in.",
  fires:
    "An update takes an attribute or block to null, and the create's plan or request lacked it, or the same removal was applied and came back. Info if only the supplied configuration lacks it.",
  silent: "A single plan with a removal, since the user may just have deleted the line; replacements and deletes.",
  severity: "warning",
  fault: "provider",
  infers: "nobody is taken to have set the value by hand",
  cause: "The attribute is Optional without Computed or a default, and Read stores what the server chose.",
  workaround: "Copy the server's value into the configuration.",
  needs: ["plan"],
  explains: ["perpetual-diff", "planned-change-not-applied", "zero-value-dropped"],
  *check(picture) {
    for (const history of updatesAndReplacements(picture)) {
      if (history.change.action !== "update") continue;
      for (const removal of removalsOf(history)) {
        const proof =
          fromCreatePlan(history, removal) ??
          fromCreateRequest(history, removal) ??
          fromReturn(history, removal) ??
          fromConfig(history, removal);
        if (proof) yield observe(history, removal, proof);
      }
    }
  },
};

function removalsOf(history: ChangeHistory): Removal[] {
  const removed = latestEdits(history).filter(
    ({ before, after }) => isNull(after) && !isZero(before) && isKnown(before),
  );
  const pathOf = ({ within, path }: Attribute): readonly string[] => within?.path ?? path;
  // A block that goes while its like stay was one of the configuration's.
  const staying = settingsOf(history.change).mentioned;
  return [...groupBy(removed, (it) => attributeName(pathOf(it)))]
    .filter(([name, [first]]) => !(first.within && staying.has(name)))
    .map(([name, attributes]) => ({ name, path: pathOf(attributes[0]), attributes }));
}

/** The paths that a change gives a value to, with those above them; and the values that may hold more inside. */
const settingsOf = oncePer((change: ResourceChange) => {
  const set = attributesOf(change).filter(({ after }) => after);
  const opaque = new Set(set.filter(({ after }) => !isZero(after)).map(({ name }) => name));
  return { mentioned: new Set(set.flatMap(({ path }) => prefixesOf(path))), opaque };
});

function prefixesOf(path: readonly string[]): string[] {
  return path.map((_, index) => attributeName(path.slice(0, index + 1)));
}

function fromCreatePlan(history: ChangeHistory, { name, path, attributes }: Removal): Proof | undefined {
  let earlier = history.previous;
  for (let plans = 0; earlier && plans < MAX_PLANS; plans++, earlier = earlier.previous) {
    const { change } = earlier;
    const { mentioned, opaque } = settingsOf(change);
    const sets = mentioned.has(name) || prefixesOf(path).some((prefix) => opaque.has(prefix));
    if (sets || change.detail !== "whole") return undefined;
    if (change.action !== "create") continue;
    // If the create's own answer lacks it, somebody added it later.
    const { returns, rereads } = callsOf(earlier);
    const answers = [...returns, ...rereads.filter(({ exchange }) => exchange.run === earlier?.write?.run)];
    const addedLater =
      answers.some(({ isWhole }) => isWhole) &&
      !allMatches(answers, attributes[0]).some(({ agreement }) => agreement === "old");
    if (addedLater || earlier.write?.outcome === "failed") return undefined;
    return {
      reason: "the plan that created the object did not set it",
      evidence: [wholeChange(earlier, "the create did not set it")],
    };
  }
  return undefined;
}

function fromCreateRequest(history: ChangeHistory, { attributes }: Removal): Proof | undefined {
  const run = history.earlierRun;
  const isCreate = ({ kind, outcome }: Step): boolean => kind === "create" && outcome === "completed";
  const step = run && !history.previous ? stepsOf(run, history.change.address).find(isCreate) : undefined;
  if (!run || !step) return undefined;
  const { writes, answers } = callsOfStep(run, step);
  const lacks =
    writes.length > 0 &&
    writes.every((view) => view.isWhole && attributes.every((it) => view.matches(it).length === 0));
  const filled = allMatches(answers, attributes[0]).some(({ agreement }) => agreement === "old");
  if (!lacks || (answers.some(({ subject }) => subject) && !filled)) return undefined;
  return {
    reason: "the request that created the object did not send it",
    evidence: [inMessage(writes[0], "the create did not set it")],
  };
}

function fromReturn(history: ChangeHistory, { attributes }: Removal): Proof | undefined {
  if (!cameBack(history, attributes[0])) return undefined;
  const step = appliedBefore(history)?.write;
  const reason =
    step || !history.plan.afterApply
      ? "the same removal was applied and the value came back"
      : "it is there right after a test's apply";
  return { reason, evidence: step ? [at(step.place, "the removal being applied")] : [] };
}

function fromConfig({ configs }: ChangeHistory, { path }: Removal): Proof | undefined {
  if (configs.length === 0 || configs.some((config) => !config.whole || configuredAt(config, path).length > 0))
    return undefined;
  const reason = "the configuration does not set it, so unless a line was just deleted";
  return { reason, evidence: [at(configs[0].place, "the configuration does not set it")], weak: true };
}

function observe(history: ChangeHistory, removal: Removal, { reason, evidence, weak }: Proof): Observation {
  const [first] = removal.attributes;
  const value = first.within ? sideOf(first.within.node, "before") : first.before;
  const lines = first.within?.node.lines ?? first.lines;
  const [own, ...earlier] = diffEvidence(history, first, "removes what the server filled in");
  return {
    ...about(history, [removal, ...removal.attributes]),
    key: about(history, [removal]).key,
    message: `The plan removes ${removal.name} = ${showValue(value)}, but ${reason}${weak ? "," : ":"} the server filled it in.`,
    evidence: [{ ...own, lines }, ...evidence, ...earlier],
    links: [weak && MAY_BE_MEANT],
  };
}
