import { decodeJson } from "../../decode/json";
import type { Dialect, Piece } from "../dialect";
import { readEntries } from "../loose/entries";
import { readLooseLines } from "../loose/lines";
import { type Entry, roleOf } from "../loose/roles";

// Home-made logging in fields: `Sending request: method=PUT path=/a body=…`, then `Received response: status=204`.
// A provider with a JSON logger of its own writes the same as one object.
const MESSAGE_KEY = /^@?(?:msg|message)$/;

function readJsonRecord(text: string): Piece[] | undefined {
  if (!text.startsWith('{"') || !/"@?level":/.test(text.slice(0, 300))) return undefined;
  const entries = (decodeJson(text)?.children ?? []).map(
    (it): Entry => ({ key: it.key, value: { text: it.children.length > 0 ? text.slice(it.from, it.to) : it.text } }),
  );
  return readEntries(entries, entries.find(({ key }) => MESSAGE_KEY.test(key))?.value.text ?? "");
}

export const namedFields: Dialect = {
  id: "fields",
  family: "home-made",
  detail: "summary",
  read({ kind, fields, message: { text } }) {
    if (kind !== "log") return undefined;
    return fields.some(({ key }) => roleOf(key)) ? readEntries(fields, text) : readJsonRecord(text);
  },
  follow: readLooseLines,
};
