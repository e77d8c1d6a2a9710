import { isDistinctive } from "../model/trails/agreement";
import { FIT } from "../model/trails/names";
import type { Match } from "../model/trails/object-view";
import type { Body, Exchange, Grade } from "../parse/http/exchange";
import { PAIRING_CERTAINTY } from "../parse/http/exchange";
import { scalarsOf } from "../parse/plan/value";

export type Confidence = "certain" | "likely" | "possible";

/** One step from the log's lines to a finding. A finding is as sure as its weakest. */
export interface Link {
  grade: Grade;
  /** What the log does not state. It completes "Likely, since …". */
  doubt: string;
}

export const STATED: Link = { grade: "stated", doubt: "" };
export const inferred = (doubt: string): Link => ({ grade: "inferred", doubt });
export const guessed = (doubt: string): Link => ({ grade: "guessed", doubt });

export const OWNER_UNSTATED = "the log does not say which resource a call was made for";
export const BY_WORDING = inferred("the kind of failure is read from the error's wording");
export const MAY_BE_MEANT = guessed("the change may be intended");

export function pairingLink({ pairing, pasted }: Exchange): Link {
  if (pasted) return inferred("a curl command is taken to show what the provider saw");
  const doubt =
    pairing === "guess" ? "an answer could be that of several open requests" : "no id ties an answer to its request";
  return pairing ? { grade: PAIRING_CERTAINTY[pairing], doubt } : STATED;
}

export function attributionLink({ resource }: Exchange): Link {
  return { grade: resource?.grade ?? "inferred", doubt: OWNER_UNSTATED };
}

export function fieldLink({ fit, inPlace, field }: Match): Link {
  if (fit >= FIT.joined && inPlace) return STATED;
  const grade = fit >= FIT.bare || scalarsOf(field).some(isDistinctive) ? "inferred" : "guessed";
  return { grade, doubt: "the API's field is not named quite like the attribute" };
}

/** A cut body still shows what it has, but not what it lacks. */
export function bodyLink({ state }: Body, shows: "a value" | "an absence"): Link {
  if (state === "whole") return STATED;
  return { grade: shows === "a value" ? "inferred" : "guessed", doubt: "a body is not logged whole" };
}

export function confidenceOf(links: readonly Link[]): { confidence: Confidence; doubts: string[] } {
  const doubtsOf = (grade: Grade): string[] => [
    ...new Set(links.flatMap((it) => (it.grade === grade ? it.doubt : []))),
  ];
  const [guesses, inferences] = [doubtsOf("guessed"), doubtsOf("inferred")];
  if (guesses.length > 0) return { confidence: "possible", doubts: guesses };
  return { confidence: inferences.length > 0 ? "likely" : "certain", doubts: inferences };
}
