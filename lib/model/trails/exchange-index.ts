import { capped } from "../../base/caps";
import { groupBy } from "../../base/group";
import { append } from "../../base/lists";
import { oncePer } from "../../base/once";
import type { Exchange } from "../../parse/http/exchange";
import { addressParts } from "../../parse/plan/address";
import { scalarsOf } from "../../parse/plan/value";
import { unescapeUrlText } from "../../parse/values/escapes";
import type { Run } from "../run/picture";

/** Bodies are searched for ids only among this many calls that are tied to no resource. */
const MAX_SEARCHED = 1000;
/** A value in more calls than this, such as an account's id, tells nothing. */
const MAX_PER_VALUE = 40;
const MIN_ID_CHARS = 4;

export const indexOf = oncePer((run: Run) => new ExchangeIndex(run.exchanges));

/** Finds a resource's calls in one run: those tied to it, and those tied to none whose values name it. */
class ExchangeIndex {
  /** Made by a person with `curl`. */
  readonly pasted: readonly Exchange[];
  private readonly byAddress: Map<string, Exchange[]>;
  private readonly loose: Exchange[];
  private byUrl: Map<string, Exchange[]> | undefined;
  private byBody: Map<string, Exchange[]> | undefined;

  constructor(exchanges: readonly Exchange[]) {
    const logged = exchanges.filter(({ pasted }) => !pasted);
    this.pasted = exchanges.filter(({ pasted }) => pasted);
    this.byAddress = groupBy(logged, ({ resource }) => resource?.address);
    this.loose = logged.filter(({ resource }) => !resource);
  }

  /** `values` are what a body may show of the object. They are tried only if the run has such calls at all. */
  find(address: string, ids: readonly string[], values?: () => readonly string[]): Exchange[] {
    const own = this.byAddress.get(address) ?? [];
    if (this.loose.length === 0) return own;
    this.byUrl ??= indexBy(this.loose, urlWords);
    let named = ids.flatMap((id) => this.byUrl?.get(id) ?? []);
    if (values && ![...own, ...named].some(({ method }) => method !== "POST")) {
      this.byBody ??= indexBy(
        capped(this.loose, MAX_SEARCHED, "calls that the log ties to no resource, when it searched their bodies"),
        bodyWords,
      );
      named = named.concat([...ids, ...values()].flatMap((value) => this.byBody?.get(value) ?? []));
    }
    const { mode, type } = addressParts(address);
    const fits = ({ resourceType }: Exchange): boolean =>
      address === "" || resourceType === undefined || resourceType === (mode === "data" ? `data.${type}` : type);
    return [...new Set([...own, ...named.filter(fits)])].sort((a, b) => a.index - b.index);
  }
}

function indexBy(exchanges: readonly Exchange[], wordsOf: (exchange: Exchange) => string[]): Map<string, Exchange[]> {
  const index = new Map<string, Exchange[]>();
  for (const exchange of exchanges) for (const word of new Set(wordsOf(exchange))) append(index, word, exchange);
  for (const [word, found] of index) if (found.length > MAX_PER_VALUE) index.delete(word);
  return index;
}

/** Further up a path, an id is more likely a parent's. */
function urlWords({ path, query }: Exchange): string[] {
  const values = query.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  const last = path
    .replace(/\/$|\.(?:json|xml)$/, "")
    .split("/")
    .slice(-1);
  return [...last, ...values.filter(({ length }) => length >= MIN_ID_CHARS)].map(unescapeUrlText);
}

function bodyWords({ request, response }: Exchange): string[] {
  const scalars = [request, response].flatMap((message) => scalarsOf(message?.body.tree));
  return scalars.map(({ text }) => text).filter(({ length }) => length >= MIN_ID_CHARS && length <= 200);
}
