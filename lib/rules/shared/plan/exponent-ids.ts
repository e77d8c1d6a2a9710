import { groupBy } from "../../../base/group";
import type { Picture, Run } from "../../../model/run/picture";
import type { Exchange } from "../../../parse/http/exchange";
import { addressParts } from "../../../parse/plan/address";
import { unescapeUrlText } from "../../../parse/values/escapes";
import type { Citation, Observation } from "../../rule";
import { at } from "../evidence";

/** As Go's `%v` prints a float. A hex id such as `12e4567` has no sign. */
const EXPONENT_FORM = /(?<![\w.])\d(?:\.\d{1,20})?e\+\d\d(?![\w.])/;
/** How many earlier answers are searched for the integer. */
const MAX_SEARCHED = 50;
/** For how many ids that is done. The others have the same cause. */
const MAX_TRACED = 10;

/** An id in exponent form, in a line of progress or in a URL. */
interface Use {
  text: string;
  run: number;
  resource: string | undefined;
  exchange: Exchange | undefined;
  evidence: Citation;
}

/** Integer ids that the provider holds as floats. */
export function exponentIds(picture: Picture): Observation[] {
  const ids = [...groupBy(usesOf(picture), ({ text }) => text).values()];
  return ids.map((uses, index) => observeId(picture, uses, index < MAX_TRACED));
}

function* usesOf({ steps, exchanges }: Picture): Generator<Use> {
  for (const { id, address, run, place } of steps) {
    const text = id?.includes("e+") && EXPONENT_FORM.exec(id)?.[0];
    if (text) yield { text, run, resource: address, exchange: undefined, evidence: at(place, "the id as stored") };
  }
  for (const exchange of exchanges) {
    const { path, query, run, resource, request } = exchange;
    const suspect = /e(?:\+|%2B)\d/i.test(path) || /id=\d[\d.]*e(?:\+|%2B)\d/i.test(query);
    const text = suspect && EXPONENT_FORM.exec(unescapeUrlText(`${path}?${query}`))?.[0];
    if (text)
      yield {
        text,
        run,
        resource: resource?.address,
        exchange,
        evidence: at(request.place, "the id in a URL"),
      };
  }
}

function observeId({ runs }: Picture, uses: Use[], searching: boolean): Observation {
  const [{ text, run }] = uses;
  const sent = uses.find(({ exchange }) => exchange);
  const resource = uses.find((use) => use.resource)?.resource;
  const source = searching
    ? findInteger(runs.slice(Math.max(run - 1, 0), run + 1), Number(text), uses[0].evidence)
    : undefined;
  const origin = source
    ? `The API gave the id ${source.integer}, and the provider holds it`
    : "The provider holds an id";
  const answer = sent?.exchange?.status ? `, which is answered ${sent.exchange.status}` : "";
  return {
    key: `id ${resource ? addressParts(resource).type : sent?.exchange?.provider}`,
    resource,
    attributes: ["id"],
    message: `${origin} as ${text}, a float in exponent form${sent ? `. It puts that in a URL${answer}` : ""}.`,
    evidence: [source?.evidence, ...new Set([uses[0], sent ?? uses[0]].map(({ evidence }) => evidence))],
    workaround:
      "Remove the object from the state and import it by its whole id. That lasts only until the id is read again.",
  };
}

function findInteger(runs: Run[], wanted: number, use: Citation): { integer: string; evidence: Citation } | undefined {
  const earlier = runs
    .flatMap(({ exchanges }) => exchanges)
    .filter(({ request }) => request.place.input !== use.input || request.place.lines[0] <= use.lines[1]);
  for (const { response } of earlier.slice(-MAX_SEARCHED).reverse()) {
    const integer = response?.body.text.match(/\b\d{7,}\b/g)?.find((digits) => Number(digits) === wanted);
    if (response && integer) return { integer, evidence: at(response.place, "the id as the API gave it") };
  }
  return undefined;
}
