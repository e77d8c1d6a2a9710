import type { Run, Step } from "../../../model/run/picture";
import { callsOfStep } from "../../../model/trails/change-calls";
import { type Field, flatten, itemAround } from "../../../model/trails/fields";
import { fieldsHolding, type ObjectView } from "../../../model/trails/object-view";
import type { ConfiguredResource } from "../../../parse/hcl/config";
import type { Exchange } from "../../../parse/http/exchange";
import { scalarsOf } from "../../../parse/plan/value";
import { decodeQuery } from "../../../parse/values/form";
import { hiddenWordsIn } from "../../../text/placeholders";

/** A lookup chose an item that only contains its search term, though another item is exactly that. */
export interface PartialMatch {
  view: ObjectView;
  term: string;
  chosen: Field;
  exact: Field;
  /** Redaction hides the word that would show that it contains the term. */
  isHidden: boolean;
}

const ASKS_FOR_MANY = /most_?recent|latest|regex|pattern|prefix|contains|wildcard/i;
const MAX_TERMS = 12;

export function partialMatchOf(run: Run, step: Step, configs: readonly ConfiguredResource[]): PartialMatch | undefined {
  const { id } = step;
  const attributes = configs.flatMap((config) => config.attributes);
  if (!id || attributes.some(({ name }) => ASKS_FOR_MANY.test(name))) return undefined;
  const configured = attributes.flatMap(({ expression }) => /^"([^"$]+)"$/.exec(expression)?.[1] ?? []);
  for (const view of callsOfStep(run, step).answers) {
    if (!view.message.body.text.includes(id)) continue;
    const terms = [...configured, ...termsOf(view.exchange)].filter(
      (term) => term.length > 1 && !/[*?^]|^\d+$/.test(term),
    );
    for (const term of terms.slice(0, MAX_TERMS)) {
      const found = compare(view, id, term);
      if (found) return found;
    }
  }
  return undefined;
}

function termsOf({ query, path, method, request }: Exchange): string[] {
  const parameters = [...scalarsOf(decodeQuery(query)), ...(method === "GET" ? [] : scalarsOf(request.body.tree))];
  if (parameters.some(({ key }) => ASKS_FOR_MANY.test(key))) return [];
  // A filter may be an expression: `name eq "web"`, `name:web`.
  const inside = (text: string): string[] =>
    /["']([^"']+)["']|[:=]([^:=]+)$/.exec(text.slice(0, 200))?.slice(1).filter(Boolean) ?? [];
  const searched = /\/(?:search|find|lookup)\/([^/]+)$/.exec(path)?.slice(1) ?? [];
  return [...parameters.flatMap(({ text }) => [text, ...inside(text)]), ...searched];
}

function compare(view: ObjectView, id: string, term: string): PartialMatch | undefined {
  const item = itemAround(fieldsHolding(view.message, id).find(({ key }) => /id$|^(?:key|slug|pk|uid)$/i.test(key)));
  const own = item ? flatten(item) : [];
  if (!item || item.children.some(({ text }) => text === term)) return undefined;
  for (const exact of fieldsHolding(view.message, term)) {
    if (itemAround(exact)?.parent !== item.parent) continue;
    const chosen = own.find(({ names }) => names.join() === exact.names.join());
    if (!chosen) continue;
    if (chosen.text === term) return undefined;
    const isHidden = !chosen.text.toLowerCase().includes(term.toLowerCase());
    if (!isHidden || hiddenWordsIn(chosen.text).length > 0) return { view, term, chosen, exact, isHidden };
  }
  return undefined;
}
