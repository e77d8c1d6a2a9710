import type { Body, Exchange, HttpMessage } from "../../parse/http/exchange";
import type { Value } from "../../parse/plan/value";
import { unescapeUrlText } from "../../parse/values/escapes";
import { decodeQuery } from "../../parse/values/form";
import type { Detail } from "../comparison";
import { type Field, type Forms, fieldOf } from "../values/fields";

/** One part of a message. Undefined where the log does not show it. */
export interface Part {
  part: Detail["part"];
  field: Field | undefined;
  whole: boolean;
}

/** The headers that change what a request means. Most others tell of the client's build, or are new each time. */
const MEANINGFUL =
  /^(?:content-type|accept|prefer|x-http-method-override|(?!.*(?:package|runtime|sdk|client|os|lang|terraform|provider))[\w-]+-version)$/;
/** Of these, only whether they are sent counts. */
const CONDITION = /^if-/;

export function requestParts({ host, path, query, request }: Exchange, forms: Forms): Part[] {
  const url = object([text("host", host), text("path", unescapeUrlText(path))]);
  return [
    { part: "url", field: fieldOf(url, forms), whole: true },
    { part: "query", field: fieldOf(decodeQuery(query), forms), whole: true },
    { part: "header", field: request.headerText === "" ? undefined : fieldOf(headersOf(request), forms), whole: true },
    bodyPart("request", request.body, forms),
  ];
}

export function responsePart({ response }: Exchange, forms: Forms): Part {
  return response ? bodyPart("response", response.body, forms) : { part: "response", field: undefined, whole: false };
}

function bodyPart(part: Part["part"], body: Body, forms: Forms): Part {
  const value = bodyValue(body);
  return { part, field: value && fieldOf(value, forms), whole: body.state === "whole" };
}

function bodyValue({ state, format, tree, text: content }: Body): Value | undefined {
  if (state === "masked" || state === "unlogged") return undefined;
  if (format === "empty") return object([]);
  // A page is full of nonces, and bytes have lost too much in the log.
  if (format === "html" || format === "binary") return { kind: "unknown", key: "", text: `(${format})`, children: [] };
  return tree ?? text("", content);
}

function headersOf({ headers }: HttpMessage): Value {
  return object(
    headers.flatMap(({ name, value }) => {
      if (CONDITION.test(name)) return { kind: "unknown", key: name, text: "(sent)", children: [] };
      return MEANINGFUL.test(name) ? text(name, value.replace(/; ?boundary=.*/, "")) : [];
    }),
  );
}

function object(children: Value[]): Value {
  return { kind: "object", key: "", text: "", children };
}

function text(key: string, value: string): Value {
  return { kind: "string", key, text: value, children: [] };
}
