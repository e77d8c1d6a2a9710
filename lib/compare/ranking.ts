import { configAddress } from "../parse/plan/address";
import type { Action } from "../parse/plan/plan";
import type { Place } from "../source/source";
import { wordsOf } from "../text/words";
import type { CallDifference, Comparison, Detail, Difference } from "./comparison";

// A new error, finding or planned change is a symptom. The cause is likeliest among the calls that bear on one.

interface Rank {
  weight: number;
  reason: string;
  isCause?: boolean;
}

interface Symptoms {
  /** There are none, and no missing plan could hide one. */
  ruledOut: boolean;
  /** Bad did not run to its end, so the calls that it lacks may be only the consequence. */
  stopped: boolean;
  /** The blocks with a new error or finding, and those that are planned otherwise, with their action in bad. */
  failing: Set<string>;
  planned: Map<string, Action | undefined>;
  places: Place[];
  /** The attributes that they name, in lower case and without separators. */
  attributes: Set<string>;
  /** What their messages say, likewise. */
  text: string;
}

const SYMPTOM = { error: 56, warning: 52, info: 9 };
const WEIGHT = { diagnostic: 50, plan: 46, outcome: 44, version: 7, gone: 5, time: -100 };
const CALL = { request: 24, added: 20, status: 18, removed: 14, response: 10, write: 4 };
const TIE = { fails: 30, resource: 36, field: 42, consequence: -20 };
/** Every object has these, so an error that says "name" points at no field. */
const COMMON_FIELDS = /^(?:.{0,3}|name|type|data|error|status|value|message|code|result|path|host)$/;

/** `lacksPlan`: only one side has a plan, so a new planned change would not show. */
export function ranked(
  differences: readonly Difference[],
  lacksPlan: boolean,
): Pick<Comparison, "differences" | "lead"> {
  const symptoms = symptomsOf(differences, lacksPlan);
  const ranks = differences
    .map((difference) => ({ difference: withSuspectsFirst(difference, symptoms), ...rankOf(difference, symptoms) }))
    .sort((a, b) => b.weight - a.weight);
  const first = ranks.find(({ difference }) => difference.kind !== "time");
  const lead = first && { isCause: first.isCause ?? false, reason: first.reason };
  return { differences: ranks.map(({ difference }) => difference), lead };
}

function isSymptom(difference: Difference): boolean {
  const { kind, change } = difference;
  if (change === "removed") return false;
  if (kind === "outcome") return difference.bad !== "succeeded";
  return kind === "error" || kind === "plan" || (kind === "finding" && difference.severity !== "info");
}

function symptomsOf(differences: readonly Difference[], lacksPlan: boolean): Symptoms {
  const symptoms = differences.filter(isSymptom);
  const attributes = symptoms.flatMap((it) =>
    it.kind === "finding" ? it.attributes : it.details.map(({ name }) => name),
  );
  return {
    ruledOut: symptoms.length === 0 && !lacksPlan,
    stopped: symptoms.some(({ kind }) => kind === "outcome" || kind === "error"),
    failing: new Set(symptoms.flatMap(({ kind, resources }) => (kind === "plan" ? [] : resources.map(configAddress)))),
    planned: new Map(
      symptoms.flatMap((it) => (it.kind === "plan" ? [[configAddress(it.block), it.bad] as const] : [])),
    ),
    places: symptoms.flatMap(({ places }) => places.bad),
    attributes: new Set(attributes.flatMap((path) => path.split(".").map(squeezed))),
    text: symptoms.map((it) => (it.kind === "error" ? squeezed(it.summary) : "")).join(" "),
  };
}

function squeezed(text: string): string {
  return wordsOf(text).join("");
}

function isSuspect({ name }: Detail, { attributes, text }: Symptoms): boolean {
  const field = squeezed(name.slice(name.lastIndexOf(".") + 1));
  return field !== "" && (attributes.has(field) || (!COMMON_FIELDS.test(field) && text.includes(field)));
}

function withSuspectsFirst(difference: Difference, symptoms: Symptoms): Difference {
  if (difference.kind !== "call") return difference;
  const order = (detail: Detail): number => (isSuspect(detail, symptoms) ? 0 : 2) + (isOfRequest(detail) ? 0 : 1);
  return { ...difference, details: difference.details.toSorted((a, b) => order(a) - order(b)) };
}

function isOfRequest({ part }: Detail): boolean {
  return part !== "response" && part !== "status";
}

function rankOf(difference: Difference, symptoms: Symptoms): Rank {
  const unexplained =
    "No difference in the calls bears on it, so look in the code of what changed its version, or in the configuration.";
  switch (difference.kind) {
    case "call":
      return rankOfCall(difference, symptoms);
    case "version":
      return {
        weight: WEIGHT.version,
        reason: `The two differ in their versions${symptoms.ruledOut ? ", and bad shows no new trouble" : ""}.`,
      };
    case "time":
      return { weight: WEIGHT.time, reason: "" };
    default:
      if (!isSymptom(difference) && difference.change !== "added") {
        return {
          weight: WEIGHT.gone,
          reason: "Bad shows no trouble that good lacks. Are the two the right way round?",
        };
      }
      if (difference.kind === "finding")
        return { weight: SYMPTOM[difference.severity], reason: "Only bad has this finding." };
      return { weight: WEIGHT[difference.kind === "error" ? "diagnostic" : difference.kind], reason: unexplained };
  }
}

/** The calls that carry out a newly planned change follow from it, and so do the reads of a new object. */
function mayHaveChangedPlan({ change, writes, resources }: CallDifference, { planned }: Symptoms): boolean {
  return resources.map(configAddress).some((block) => {
    if (!planned.has(block)) return false;
    return change === "changed" || (!writes && (change === "removed" || planned.get(block) !== "create"));
  });
}

function rankOfCall(call: CallDifference, symptoms: Symptoms): Rank {
  const { change, details, failsWith, resources, writes, places } = call;
  const asksOtherwise = details.some(isOfRequest);
  const answer = details.some(({ part }) => part === "status") ? "status" : "response";
  const what = change !== "changed" ? change : asksOtherwise ? "request" : answer;
  const isCited = places.bad.some((own) =>
    symptoms.places.some((it) => it.input === own.input && it.lines[0] === own.lines[0]),
  );
  const isOfTrouble =
    (isCited && change !== "removed") ||
    resources.some((it) => symptoms.failing.has(configAddress(it))) ||
    mayHaveChangedPlan(call, symptoms);
  // Providers learn by a 404 that something is not set.
  const fails = failsWith !== undefined && (failsWith !== 404 || writes || isOfTrouble || change === "changed");
  const suspect = details.find((it) => isSuspect(it, symptoms));
  const ties = [
    fails && { weight: TIE.fails, words: failsWith === null ? "it gets no answer" : `it fails with ${failsWith}` },
    suspect && { weight: TIE.field, words: `a new error, finding or planned change names \`${suspect.name}\`` },
    isOfTrouble && { weight: TIE.resource, words: "it bears on a new error, finding or planned change" },
  ].filter((it) => !!it);
  const isConsequence = change === "removed" && symptoms.stopped;
  const weight = CALL[what] + (writes ? CALL.write : 0) + (isConsequence ? TIE.consequence : 0);
  const opening = {
    request: "The request differs",
    added: "Only bad makes this call",
    removed: "Only good makes this call",
    status: "The same request gets another status",
    response: "The same request gets another answer",
  }[what];
  const untied = symptoms.ruledOut
    ? " Bad shows no new error, finding or planned change, so this may be harmless."
    : "";
  return {
    isCause: ties.length > 0 && !isConsequence,
    weight: ties.reduce((sum, tie) => sum + tie.weight, weight),
    reason: ties.length > 0 ? `${opening}, and ${ties[0].words}.` : `${opening}.${untied}`,
  };
}
