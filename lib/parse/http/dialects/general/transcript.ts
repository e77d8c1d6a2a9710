import { type Passage, replace } from "../../../../source/passage";
import type { Dialect } from "../../dialect";
import { readLooseLines } from "../../loose/lines";
import { readWireDumps } from "./wire-dump";

// A wire dump whose lines are marked `> ` if sent and `< ` if received: `curl -v`; Cloudflare 5, which leaves the
// request line bare and logs neither host nor query; and Databricks, which also leaves out its version and unescapes its URL.
const MARKED_DUMP = /^[ \t]*[<>]+ (?:[A-Z]{3,7} \S+ )?HTTP\/\d|HTTP\/\d\.\d\r?\n>(?: |$)/m;
const SHORT_REQUEST_LINE = /^(?:> )?[A-Z]{3,7} (?:\/.*|https?:\S*)(?<! HTTP\/[\d.]+)(?=\r?\n[<>] )/gm;
/** What cannot have been sent as it stands. */
const UNESCAPED = /[ "]/g;
/** The marks, and whole lines of curl's own notes. */
const MARKS =
  /^< Error: .*|^[ \t]*(?:[<>]+(?: |(?=\r?$)))+(?:\* )?|^(?:\* |[{}] \[\d+ bytes data\]).*\n?|\* Connection #\d+ to host .*/gm;

export function withoutMarks(passage: Passage): Passage {
  return replace(passage, MARKS, () => "");
}

export const transcript: Dialect = {
  id: "transcript",
  family: "wire",
  detail: "dump",
  read({ kind, message }) {
    const { text } = message;
    if (!(text.includes("HTTP/") && MARKED_DUMP.test(text)) && !text.includes("\n< Error: ")) return undefined;
    const whole = replace(message, SHORT_REQUEST_LINE, (line) => `${line} HTTP/1.1`);
    // The marks show that a request is one, with or without a Host header.
    const pieces = readWireDumps(withoutMarks(whole), kind === "console").map((it) => ({
      ...it,
      url: it.url?.replace(UNESCAPED, encodeURIComponent),
      wording: undefined,
    }));
    if (pieces.length === 0) return undefined;
    const byHand = kind === "console" && /^> user-agent: curl\//im.test(text);
    return byHand ? pieces.map((piece) => ({ ...piece, pasted: { statusAssumed: false, reshaped: false } })) : pieces;
  },
  follow: readLooseLines,
};
