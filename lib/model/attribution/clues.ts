import { remembered } from "../../base/once";
import { partsOf } from "../../parse/http/values";
import type { CallValues } from "./call-values";
import type { KnownResource } from "./known-resources";

/** A reason to think that a call was made for a resource. */
export interface Clue {
  kind: "id" | "values" | "key" | "type" | "thread";
  weight: number;
  /** In words that hold no value of the log. */
  grounds: string;
  /** How far into the path its id, or the noun of its type, stands. */
  depth?: number;
}

const WEIGHT = {
  idEndsPath: 12,
  idCreated: 11,
  idSent: 7,
  idPartSent: 4,
  idReturned: 4,
  value: 2.5,
  mostValues: 7,
  key: 2.5,
  type: 3,
};

const partsOfId = remembered(partsOf);

function clueOfId(id: string, values: CallValues): Clue | undefined {
  const parts = partsOfId(id);
  const last = parts.at(-1) ?? id;
  const { path, sent } = values;
  const isSent = sent.has(id) || (parts.length > 0 && parts.every((part) => sent.has(part)));
  // Of a parent and a child that are both in a path, the child comes later.
  const depth = parts.reduce((deepest, part) => Math.max(deepest, path.lastIndexOf(part) + 1), 0);
  const clue = (weight: number, grounds: string, depth = 0): Clue => ({ kind: "id", weight, grounds, depth });
  if (isSent && depth === path.length && depth > 0) {
    return clue(WEIGHT.idEndsPath + Math.min(parts.length, 10) / 10, "its id ends the path", depth);
  }
  if (isSent) return clue(WEIGHT.idSent + 2 * (depth > 0 ? depth / path.length : 1), "the request holds its id", depth);
  if (values.exchanges[0].intent !== "read" && values.returns(id))
    return clue(WEIGHT.idCreated, "the response holds its id");
  if (sent.has(last))
    return clue(WEIGHT.idPartSent + (path.at(-1) === last ? 3 : 0), "the request holds the end of its id");
  const isReturned = values.returns(id) || (last !== id && values.returns(last));
  return isReturned ? clue(WEIGHT.idReturned, "the response holds its id") : undefined;
}

export function idClue({ ids }: KnownResource, values: CallValues): Clue | undefined {
  let best: Clue | undefined;
  for (const id of ids) {
    const clue = clueOfId(id, values);
    if (clue && clue.weight > (best?.weight ?? 0)) best = clue;
  }
  return best;
}

/** The call is addressed to the resource's id, or gave it that id. */
export function namesObject({ kind, weight }: Clue): boolean {
  return kind === "id" && weight >= WEIGHT.idCreated;
}

export function idEndsPath(known: KnownResource, values: CallValues): boolean {
  return (idClue(known, values)?.weight ?? 0) >= WEIGHT.idEndsPath;
}

/** A value counts for less the more of the candidates share it. */
export function plannedValuesClue(
  known: KnownResource,
  values: CallValues,
  rivals: readonly KnownResource[],
): Clue | undefined {
  let weight = 0;
  let rarest = { name: "", holders: Number.POSITIVE_INFINITY };
  const { sent } = values;
  for (const value of known.values.keys()) {
    if (!sent.has(value) || known.ids.has(value)) continue;
    const name = known.values.get(value) ?? "";
    const holders = rivals.reduce((count, rival) => count + Number(rival.values.has(value)), 0);
    weight += WEIGHT.value / holders ** 2;
    if (holders < rarest.holders || (holders === rarest.holders && name === "name")) rarest = { name, holders };
  }
  if (weight === 0) return undefined;
  // Past the cap, more values still break a tie.
  const capped = Math.min(weight, WEIGHT.mostValues) + Math.max(weight - WEIGHT.mostValues, 0) / 2;
  return { kind: "values", weight: capped, grounds: `the request holds its ${rarest.name}` };
}

/** Names are often made from a `for_each` key. Without a plan or ids, nothing else tells such instances apart. */
export function keyClue(known: KnownResource, values: CallValues, rivals: readonly KnownResource[]): Clue | undefined {
  if (known.keys.length === 0 || known.ids.size > 0) return undefined;
  const lengthSent = ({ keys }: KnownResource): number =>
    keys.reduce((sum, key) => sum + (values.sendsWords(key) ? key.length : 0), 0);
  const own = lengthSent(known);
  // `app` is also in a name that was made from `app-db`.
  if (own === 0 || rivals.some((rival) => rival.type === known.type && lengthSent(rival) > own)) return undefined;
  return { kind: "key", weight: WEIGHT.key, grounds: "a name in the request holds its instance key" };
}

export function typeClue({ typeWords }: KnownResource, { words }: CallValues): Clue | undefined {
  // `config_map` is `configmaps` in a path.
  const isShown = (word: string, at: number): boolean =>
    words.has(word) || words.has(word + typeWords[at + 1]) || words.has(typeWords[at - 1] + word);
  const shown = typeWords.filter(isShown).length;
  if (shown === 0) return undefined;
  const namesNoun = isShown(typeWords[typeWords.length - 1], typeWords.length - 1);
  const weight = (WEIGHT.type * shown) / typeWords.length + (namesNoun ? 1 + shown / 2 : 0);
  const depth = words.get(typeWords[typeWords.length - 1]);
  return { kind: "type", weight, grounds: "the call is named like its type", depth };
}
