import type { Passage } from "../../../../source/passage";
import type { Dialect, Piece } from "../../dialect";
import { headersOfValue } from "../../header-text";
import { withHost } from "../../url";

// go-resty's debug log: one block for the whole exchange, written after the response.
// Version 1 writes a block for each half, and version 3 may put an id above the request line.
const SECTION = /(?:~~~|-{22}) (REQUEST|RESPONSE) (?:~~~|LOG -+)/g;
const CALL = /^ *([A-Z]+) +(\S.*?) +HTTP\//m;
const HOST = /^HOST *: *(\S+)/m;
const STATUS = /^STATUS\s*: *(\d{3})/m;
const HEADERS = /^HEADERS *:\s*/m;
const BODY = /^BODY *:/m;
/** Version 3 may write these under a request's body. */
const TRAILER = /(?:\n[A-Z][A-Z ]{5,15}: \S+)+$/;
const RULE = /^(?:-{58,}|={70,})/m;

function readSection(passage: Passage, from: number, limit: number): Piece & { text: string } {
  const [text] = passage.text.slice(from, limit).split(RULE, 1);
  const label = BODY.exec(text);
  const [, headers = ""] = text.slice(0, label?.index).split(HEADERS);
  const body = label
    ? text
        .slice(label.index + label[0].length)
        .trimEnd()
        .replace(TRAILER, "")
        .trim()
    : undefined;
  return {
    text,
    headers: headersOfValue(headers.replace(/^\\t/gm, "")),
    body: body === "***** NO CONTENT *****" ? "" : body,
    extent: { passage, from, to: from + text.trimEnd().length },
  };
}

export const resty: Dialect = {
  id: "resty",
  detail: "dump",
  read({ message }) {
    if (!/~~~ RE|- RE[A-Z]+ LOG -{22}/.test(message.text)) return undefined;
    const marks = [...message.text.matchAll(SECTION)];
    const pieces: Piece[] = [];
    for (const [index, mark] of marks.entries()) {
      const limit = marks[index + 1]?.index ?? message.text.length;
      const { text, ...content } = readSection(message, mark.index + mark[0].length, limit);
      const call = mark[1] === "REQUEST" ? CALL.exec(text) : null;
      const status = mark[1] === "RESPONSE" ? STATUS.exec(text) : null;
      const sameRecord = pieces.at(-1)?.side === "request";
      if (call)
        pieces.push({ side: "request", method: call[1], url: withHost(call[2], HOST.exec(text)?.[1]), ...content });
      if (status) pieces.push({ side: "response", status: Number(status[1]), sameRecord, ...content });
    }
    return pieces.length > 0 ? pieces : undefined;
  },
};
