import type { Passage } from "../../source/passage";
import { unescapeForm, unescapeGo, unescapeJson, unescapeUrl, unescapeXml } from "./escapes";
import type { Pair } from "./pair";

/** A Windows path whose backslashes are its own. */
const RAW_PATH = /^[A-Za-z]:\\[^\\]/;

export function isEscaped({ style, text, escapes }: Pair): boolean {
  if (style === "quoted") return escapes > 0 && text.includes("\\") && !RAW_PATH.test(text);
  if (style === "query") return text.includes("%") || text.includes("+");
  return style === "element" && text.includes("&");
}

/** Undoes the escapes of the pair's notation in `raw`, which is its text. */
export function unescapeValue(raw: Passage, { style, escapes }: Pair): Passage {
  if (style === "element") return unescapeXml(raw);
  // Base64 is often put in a query as it is, and then its "+" is no space.
  if (style === "query")
    return /^[A-Za-z0-9+/]{20,}={0,2}$/.test(raw.text) && /\d[A-Za-z]/.test(raw.text)
      ? unescapeUrl(raw)
      : unescapeForm(raw);
  let value = raw;
  for (let round = 0; round < escapes; round++)
    value = /\\[xaUv0]/.test(value.text) && !value.text.includes("\\/") ? unescapeGo(value) : unescapeJson(value);
  return value;
}
