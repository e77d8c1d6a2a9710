import { type Passage, slice } from "../../source/passage";
import { unescapeJson } from "../values/escapes";
import { decodeJson } from "../values/json";
import type { Field } from "./record";

/** The members of a JSON object, strings unescaped. Undefined unless they account for all of the text. */
export function readJsonObject(passage: Passage): Field[] | undefined {
  const { text } = passage;
  const tree = decodeJson(text);
  const last = tree?.children.at(-1);
  if (tree?.kind !== "object" || !last || !/^"?\s*\}?\s*,?\s*$/.test(text.slice(last.to))) return undefined;
  return tree.children.map(({ key, kind, from, to }) => {
    const written = slice(passage, from, to);
    return { key, value: kind === "string" ? unescapeJson(written) : written };
  });
}
