import type { Exchange } from "../http/exchange";
import { wordsOf } from "../http/operation";
import { partsOf, pathSegments, pathValues, queryValues, visitValues } from "../http/values";
import { type Subject, singular } from "./attribution-subjects";

/** A reason to think that a call was made for a resource. */
export interface Clue {
  kind: "id" | "values" | "type" | "thread";
  weight: number;
  /** In words that hold no value of the log. */
  grounds: string;
  /** How far into the path its id, or the noun of its type, stands. */
  depth?: number;
}

const URL_HEADER = /location|asyncoperation/;
const WEIGHT = {
  idEndsPath: 12,
  idCreated: 11,
  idSent: 7,
  idPartSent: 4,
  idReturned: 4,
  value: 2.5,
  mostValues: 7,
  type: 3,
};

/** What some calls show of the resource behind them. Bodies are read when first asked for. */
export class Signs {
  /** The values of the first call's path, in order. */
  readonly path: string[];
  private sentValues: Set<string> | undefined;
  private returnedValues: Set<string> | undefined;
  private nouns: Map<string, number> | undefined;

  constructor(readonly exchanges: readonly Exchange[]) {
    this.path = pathValues(exchanges[0].path);
  }

  get sent(): Set<string> {
    this.sentValues ??= new Set(this.exchanges.flatMap(sentValues));
    return this.sentValues;
  }

  /** Leaves out the items of lists, which are other objects. */
  get returned(): Set<string> {
    this.returnedValues ??= new Set(this.exchanges.flatMap(returnedValues));
    return this.returnedValues;
  }

  /** The words of the first call's host, path and operation, in the singular, each with the position of its last use. */
  get words(): Map<string, number> {
    if (this.nouns) return this.nouns;
    const [{ host, path, operation = "" }] = this.exchanges;
    const words = wordsOf(`${host.split(".")[0]} ${path} ${operation}`);
    // `ServiceBus` is one word in a type.
    this.nouns = new Map();
    for (const [at, word] of words.map(singular).entries()) {
      this.nouns.set(word, at + 1);
      if (at > 0) this.nouns.set(words[at - 1] + word, at + 1);
    }
    return this.nouns;
  }
}

function sentValues({ host, path, query, request, method }: Exchange): string[] {
  // A bucket's name is a part of the host.
  const values = [...pathSegments(path), ...pathValues(path), ...queryValues(query), host.split(".")[0].toLowerCase()];
  if (method !== "GET") visitValues(request.body.tree, (value) => values.push(value));
  return values;
}

function returnedValues({ response }: Exchange): string[] {
  if (!response) return [];
  const values: string[] = [];
  const add = (value: string): void => void values.push(value, value.slice(value.lastIndexOf("/") + 1));
  visitValues(response.body.tree, (value, _, listed) => listed || add(value));
  for (const { name, value } of response.headers) if (URL_HEADER.test(name)) add(value.split("?")[0].toLowerCase());
  return values;
}

function clueOfId(id: string, signs: Signs): Omit<Clue, "kind"> | undefined {
  const parts = partsOf(id);
  const last = parts.at(-1) ?? id;
  const { path, sent } = signs;
  const isSent = sent.has(id) || (parts.length > 0 && parts.every((part) => sent.has(part)));
  // Of a parent and a child that are both in a path, the child comes later.
  const depth = Math.max(-1, ...parts.map((part) => path.lastIndexOf(part))) + 1;
  if (isSent && depth === path.length && depth > 0) {
    return { weight: WEIGHT.idEndsPath + Math.min(parts.length, 10) / 10, grounds: "its id ends the path", depth };
  }
  const isCreated = signs.exchanges[0].intent !== "read" && !isSent && signs.returned.has(id);
  if (isCreated) return { weight: WEIGHT.idCreated, grounds: "the response holds its id" };
  if (isSent) {
    return {
      weight: WEIGHT.idSent + 2 * (depth > 0 ? depth / path.length : 1),
      grounds: "the request holds its id",
      depth,
    };
  }
  if (sent.has(last)) {
    const weight = WEIGHT.idPartSent + (path.at(-1) === last ? 3 : 0);
    return { weight, grounds: "the request holds the end of its id" };
  }
  const isReturned = signs.returned.has(id) || signs.returned.has(last);
  return isReturned ? { weight: WEIGHT.idReturned, grounds: "the response holds its id" } : undefined;
}

export function idClue({ ids }: Subject, signs: Signs): Clue | undefined {
  let best: Clue | undefined;
  for (const id of ids) {
    const clue = clueOfId(id, signs);
    if (clue && clue.weight > (best?.weight ?? 0)) best = { kind: "id", ...clue };
  }
  return best;
}

export function idEndsPath(subject: Subject, signs: Signs): boolean {
  return (idClue(subject, signs)?.weight ?? 0) >= WEIGHT.idEndsPath;
}

/** A value counts for less the more of the candidates share it. */
export function plannedValuesClue(subject: Subject, signs: Signs, rivals: readonly Subject[]): Clue | undefined {
  let weight = 0;
  let rarest = { name: "", holders: Number.POSITIVE_INFINITY };
  for (const [value, name] of subject.values) {
    if (!signs.sent.has(value) || subject.ids.has(value)) continue;
    const holders = rivals.reduce((count, rival) => count + Number(rival.values.has(value)), 0);
    weight += WEIGHT.value / holders ** 2;
    if (holders < rarest.holders || (holders === rarest.holders && name === "name")) rarest = { name, holders };
  }
  if (weight === 0) return undefined;
  // Past the cap, more values still break a tie.
  const capped = Math.min(weight, WEIGHT.mostValues) + Math.max(weight - WEIGHT.mostValues, 0) / 2;
  return { kind: "values", weight: capped, grounds: `the request holds its ${rarest.name}` };
}

export function typeClue({ typeWords }: Subject, { words }: Signs): Clue | undefined {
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
