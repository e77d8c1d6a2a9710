import { linePassage } from "../../../../source/passage";
import { unescapeGo } from "../../../values/escapes";
import type { Dialect, Piece } from "../../dialect";
import { withHost } from "../../url";
import { firstWireMessage } from "../../wire";

// Alibaba Cloud's provider and its forks, after each call and between rows of stars: the response, a line about the
// client, the request as a Go string, and the callers.
const OPENING = /\*{15} (\S+) Response \*{15}/g;
const CLOSING = /^\[DEBUG TRACE\]:|\*{30}/m;
const CLIENT = /Domain:([^\s,]*), Version:.*, Method:([A-Z]*), Product:.*\s+\*{15} .*Request \*{15}/;
/** What is printed for the response of a call that failed. */
const NOTHING = /^(?:null|map\[\]|<nil>|%!s\(<nil>\))$/;
const STATUS = /"(?:statusCode|[Hh]ttpStatusCode)": ?"?([45]\d\d)\b/;

function readResponse(content: string): Piece | undefined {
  if (NOTHING.test(content)) return undefined;
  // The older SDK prints its response as a wire dump.
  const dump = content.startsWith("HTTP/") ? firstWireMessage(linePassage(content, 0)) : undefined;
  if (dump) return { status: dump.status, headers: dump.headers, body: dump.body };
  return { status: Number(STATUS.exec(content)?.[1] ?? 200), body: content };
}

function readSent(quoted: string): string | undefined {
  const inside = quoted.trim().replace(/^"|"$/g, "");
  return inside === "" ? undefined : unescapeGo(linePassage(inside, 0)).text;
}

function readCall(action: string, block: string): Piece[] {
  const client = CLIENT.exec(block);
  // Some of the APIs have paths for actions, and then nothing tells what a call does.
  const isPath = action.startsWith("/");
  const request: Piece = {
    side: "request",
    method: client?.[2] || "POST",
    url: withHost(isPath ? action : "/", client?.[1]),
    operation: action,
    intent: isPath ? "other" : undefined,
    body: client ? readSent(block.slice(client.index + client[0].length)) : undefined,
  };
  const response = readResponse(block.slice(0, client?.index).trim());
  return response ? [request, { ...response, side: "response", sameRecord: true }] : [request];
}

export const alibaba: Dialect = {
  id: "alibaba",
  detail: "dump",
  assumed: "The log gives an action and its bodies. Where it says no more, POST / and the status 200 are assumed.",
  read({ message: passage }) {
    const { text } = passage;
    if (!text.includes(" Response ***************")) return undefined;
    const openings = [...text.matchAll(OPENING)];
    const pieces = openings.flatMap(({ 0: banner, 1: action, index: from }, position) => {
      const [block] = text.slice(from + banner.length, openings[position + 1]?.index).split(CLOSING, 1);
      const extent = { passage, from, to: from + banner.length + block.trimEnd().length };
      return readCall(action, block).map((piece) => ({ ...piece, extent }));
    });
    return pieces.length > 0 ? pieces : undefined;
  },
};
