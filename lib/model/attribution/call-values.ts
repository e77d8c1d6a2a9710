import { remembered } from "../../base/once";
import type { Exchange } from "../../parse/http/exchange";
import { headerValues } from "../../parse/http/message";
import { withoutQuery } from "../../parse/http/url";
import { pathSegments, pathValues, queryValues, visitValues } from "../../parse/http/values";
import { wordsOf } from "../../text/words";
import { singular } from "../trails/names";
import { spacedWords } from "./known-resources";

const URL_HEADER = "[^:\\n]*(?:location|asyncoperation)[^:\\n]*";
/** The end of a value, as far as no format would escape it. */
const PLAIN_END = /[\w.-]{0,12}$/;

const NAME_CHARS = 200;

/** What some calls show of the resource behind them. Bodies are read when first asked for. */
export class CallValues {
  /** The values of the first call's path, in order. */
  readonly path: string[];
  private sentValues: Set<string> | undefined;
  private sentText: string | undefined;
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

  /** Whether a value that was sent holds these `spacedWords`. */
  sendsWords(words: string): boolean {
    this.sentText ??= Array.from(this.sent, (value) => spacedWords(value.slice(0, NAME_CHARS))).join("|");
    return this.sentText.includes(words);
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
