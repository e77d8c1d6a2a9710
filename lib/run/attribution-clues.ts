import type { Exchange } from "../http/exchange";
import { headerValues } from "../http/message";
import { wordsOf } from "../http/operation";
import { withoutQuery } from "../http/url";
import { partsOf, pathSegments, pathValues, queryValues, visitValues } from "../http/values";
import { remembered } from "../once";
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

const URL_HEADER = "[^:\\n]*(?:location|asyncoperation)[^:\\n]*";
/** The end of a value, as far as no format would escape it. */
const PLAIN_END = /[\w.-]{0,12}$/;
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
  private readonly answers: Answer[];
  private nouns: Map<string, number> | undefined;

  constructor(readonly exchanges: readonly Exchange[]) {
    this.path = pathValues(exchanges[0].path);
    this.answers = exchanges.map(({ response }) => new Answer(response));
  }

  get sent(): Set<string> {
    if (this.sentValues) return this.sentValues;
    this.sentValues = new Set();
    for (const exchange of this.exchanges) addSent(exchange, this.sentValues);
    return this.sentValues;
  }

  get returned(): Set<string>[] {
    return this.answers.map(({ values }) => values);
  }

  returns(value: string): boolean {
    return this.answers.some((answer) => answer.holds(value));
  }

  /** The words of the first call's host, path and operation, in the singular, each with the position of its last use. */
  get words(): Map<string, number> {
    if (this.nouns) return this.nouns;
    const { host, path, operation = "" } = this.exchanges[0];
    const nouns = new Map<string, number>();
    let previous = "";
    let position = 0;
    for (const name of [firstLabel(host), ...path.split("/"), operation]) {
      for (const word of wordsIn(name)) {
        const noun = singular(word);
        nouns.set(noun, ++position);
        // `ServiceBus` is one word in a type.
        if (previous) nouns.set(previous + noun, position);
        previous = word;
      }
    }
    this.nouns = nouns;
    return nouns;
  }
}

const wordsIn = remembered(wordsOf);

function firstLabel(host: string): string {
  const dot = host.indexOf(".");
  return dot < 0 ? host : host.slice(0, dot);
}

function addSent({ host, path, query, request, method }: Exchange, values: Set<string>): void {
  const add = (value: string): void => void values.add(value);
  if (path !== "/") {
    pathSegments(path).forEach(add);
    pathValues(path).forEach(add);
  }
  queryValues(query).forEach(add);
  // A bucket's name is a part of the host.
  add(firstLabel(host).toLowerCase());
  if (method !== "GET") visitValues(request.body.tree, add);
}

/** The values of one response, but for the items of lists, which are other objects. */
class Answer {
  private known: Set<string> | undefined;
  private text: string | undefined;

  constructor(private readonly response: Exchange["response"]) {}

  get values(): Set<string> {
    if (this.known) return this.known;
    const values = new Set<string>();
    const add = (value: string): void => {
      values.add(value);
      if (value.includes("/")) values.add(value.slice(value.lastIndexOf("/") + 1));
    };
    if (this.response) {
      visitValues(this.response.body.tree, (value, _, listed) => listed || add(value));
      for (const url of headerValues(this.response, URL_HEADER)) add(withoutQuery(url).toLowerCase());
    }
    this.known = values;
    return values;
  }

  /** Most values that are asked for are nowhere in the text, and then nothing needs decoding. */
  holds(value: string): boolean {
    if (this.known || !this.response) return this.values.has(value);
    this.text ??= (this.response.headerText + this.response.body.text).toLowerCase();
    return this.text.includes(plainEnd(value)) && this.values.has(value);
  }
}

const plainEnd = remembered((value: string): string => PLAIN_END.exec(value.slice(-12))?.[0] ?? "");
const partsOfId = remembered(partsOf);

function clueOfId(id: string, signs: Signs): Clue | undefined {
  const parts = partsOfId(id);
  const last = parts.at(-1) ?? id;
  const { path, sent } = signs;
  const isSent = sent.has(id) || (parts.length > 0 && parts.every((part) => sent.has(part)));
  // Of a parent and a child that are both in a path, the child comes later.
  const depth = parts.reduce((deepest, part) => Math.max(deepest, path.lastIndexOf(part) + 1), 0);
  const clue = (weight: number, grounds: string, depth = 0): Clue => ({ kind: "id", weight, grounds, depth });
  if (isSent && depth === path.length && depth > 0) {
    return clue(WEIGHT.idEndsPath + Math.min(parts.length, 10) / 10, "its id ends the path", depth);
  }
  if (isSent) return clue(WEIGHT.idSent + 2 * (depth > 0 ? depth / path.length : 1), "the request holds its id", depth);
  if (signs.exchanges[0].intent !== "read" && signs.returns(id))
    return clue(WEIGHT.idCreated, "the response holds its id");
  if (sent.has(last))
    return clue(WEIGHT.idPartSent + (path.at(-1) === last ? 3 : 0), "the request holds the end of its id");
  const isReturned = signs.returns(id) || (last !== id && signs.returns(last));
  return isReturned ? clue(WEIGHT.idReturned, "the response holds its id") : undefined;
}

export function idClue({ ids }: Subject, signs: Signs): Clue | undefined {
  let best: Clue | undefined;
  for (const id of ids) {
    const clue = clueOfId(id, signs);
    if (clue && clue.weight > (best?.weight ?? 0)) best = clue;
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
  const { sent } = signs;
  for (const value of subject.values.keys()) {
    if (!sent.has(value) || subject.ids.has(value)) continue;
    const name = subject.values.get(value) ?? "";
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
