import { type Passage, replace } from "../../source/passage";

// Each kind of escape is undone for a passage, which keeps positions, and for plain text. What is malformed stays.

const JSON_ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g;
// One match is one character, so the bytes of a UTF-8 sequence go together.
const GO_ESCAPE =
  /\\(?:["'\\abfnrtv]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|x[c-fC-F][0-9a-fA-F](?:\\x[89abAB][0-9a-fA-F]){1,3}|x[0-9a-fA-F]{2}|[0-3][0-7]{2})/g;
const URL_ESCAPE = /%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}/gi;
const FORM_ESCAPE = new RegExp(`\\+|${URL_ESCAPE.source}`, "gi");
const XML_ESCAPE = /&(?:amp|lt|gt|quot|apos|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});/g;

const CONTROLS: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'" };
const LAST_CODE_POINT = 0x10ffff;

function backslashed(match: string): string {
  const letter = match[1];
  if (match.length === 2) return CONTROLS[letter] ?? letter;
  if (letter === "x") return utf8(match.replaceAll("\\x", "%")) ?? "\uFFFD";
  if (letter === "u" || letter === "U") return String.fromCodePoint(Number.parseInt(match.slice(2), 16));
  return String.fromCharCode(Number.parseInt(match.slice(1), 8));
}

function percented(match: string): string {
  return match === "+" ? " " : (utf8(match) ?? match);
}

function entity(match: string): string {
  if (match[1] !== "#") return ENTITIES[match];
  const code = Number(match.slice(2, -1).replace(/^x/i, "0x"));
  return code > LAST_CODE_POINT ? match : String.fromCodePoint(code);
}

function utf8(percentEncoded: string): string | undefined {
  try {
    return decodeURIComponent(percentEncoded);
  } catch {
    return undefined;
  }
}

/** The inside of a JSON string. */
export function unescapeJsonText(text: string): string {
  if (!text.includes("\\")) return text;
  try {
    return JSON.parse(`"${text}"`);
  } catch {
    return text.replace(JSON_ESCAPE, backslashed);
  }
}

export function unescapeJson(passage: Passage): Passage {
  return replace(passage, JSON_ESCAPE, backslashed, unescapeJsonText(passage.text));
}

/** The inside of a string that Go quoted with `%q`. */
export function unescapeGo(passage: Passage): Passage {
  return passage.text.includes("\\") ? replace(passage, GO_ESCAPE, backslashed) : passage;
}

/** Percent escapes. A "+" stays. */
export function unescapeUrlText(text: string): string {
  return text.includes("%") ? text.replace(URL_ESCAPE, percented) : text;
}

export function unescapeUrl(passage: Passage): Passage {
  return replace(passage, URL_ESCAPE, percented, unescapeUrlText(passage.text));
}

/** Percent escapes, and "+" for a space. */
export function unescapeFormText(text: string): string {
  return text.includes("%") || text.includes("+") ? text.replace(FORM_ESCAPE, percented) : text;
}

export function unescapeForm(passage: Passage): Passage {
  return replace(passage, FORM_ESCAPE, percented, unescapeFormText(passage.text));
}

export function unescapeXmlText(text: string): string {
  return text.includes("&") ? text.replace(XML_ESCAPE, entity) : text;
}

export function unescapeXml(passage: Passage): Passage {
  return replace(passage, XML_ESCAPE, entity, unescapeXmlText(passage.text));
}
