import type { Diagnostic } from "../../model/run/picture";
import type { Field } from "../../model/trails/fields";
import type { ChangeHistory } from "../../model/trails/histories";
import type { MatchInView, ObjectView } from "../../model/trails/object-view";
import type { Exchange } from "../../parse/http/exchange";
import type { Attribute } from "../../parse/plan/attributes";
import type { KeyPath } from "../../parse/values/tree";
import type { Place } from "../../source/source";
import { attributionLink, bodyLink, fieldLink, inferred, pairingLink } from "../confidence";
import type { Citation, Observation } from "../rule";

// Each way to cite the log brings the links that it rests on, so that no rule has to think of them.

export function at(place: Place, label: string, field?: KeyPath): Citation {
  return { input: place.input, lines: place.lines, label, ...(field && { field }) };
}

/** Lines that are worth a look, though the claim does not rest on them. */
export function aside(citation: Citation): Citation {
  return at(citation, citation.label, citation.field);
}

export function theError({ places }: Diagnostic): Citation {
  return at(places[places.length - 1], "the error");
}

export function sent(call: Exchange, label: string, field?: KeyPath): Citation {
  return { ...at(call.request.place, label, field), call };
}

export function answered(call: Exchange, label: string, field?: KeyPath): Citation {
  return { ...at((call.response ?? call.request).place, label, field), call, links: [pairingLink(call)] };
}

/** A request and, if it has one, its answer. */
export function exchanged(call: Exchange, label = "the request"): Citation[] {
  return call.response ? [sent(call, label), answered(call, `its answer, ${call.status}`)] : [sent(call, label)];
}

/** A message about a resource: for that field of it or, with none, for what it lacks. */
export function inMessage({ exchange, message, isRequest }: ObjectView, label: string, field?: Field): Citation {
  const body = bodyLink(message.body, field ? "a value" : "an absence");
  const links = [attributionLink(exchange), !isRequest && pairingLink(exchange), body];
  return { ...at(message.place, label, field?.path), links };
}

/** The field that is taken to be an attribute's. */
export function atField(match: MatchInView, label: string): Citation {
  const { links = [], ...evidence } = inMessage(match.view, label, match.field);
  return { ...evidence, links: [...links, fieldLink(match)] };
}

export function inPlan(
  { change, logged }: ChangeHistory,
  { lines }: Pick<Attribute, "lines">,
  label: string,
): Citation {
  const links = [logged && inferred("the change is rebuilt from the log, which holds no plan")];
  return { input: change.place.input, lines, label, links };
}

export function wholeChange(history: ChangeHistory, label: string): Citation {
  return inPlan(history, history.change.place, label);
}

/** Its subject and key: the same attributes of any resource of one type have one cause. A scrap has no address. */
export function about(
  { change }: ChangeHistory,
  attributes: readonly { name: string }[],
  variant = "",
): Pick<Observation, "key" | "resource" | "attributes"> {
  const names = [...new Set(attributes.map(({ name }) => name))];
  return { key: [change.type, ...names, variant].join(" "), resource: change.address || undefined, attributes: names };
}
