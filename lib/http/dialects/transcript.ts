import { type Passage, replace } from "../../log/passage";
import type { Dialect } from "../dialect";
import { readLooseLines } from "../loose/lines";
import { readWireDumps } from "./wire-dump";

// A wire dump whose lines are marked `> ` if sent and `< ` if received: `curl -v`, and Cloudflare 5, which leaves the
// request line bare and logs neither host nor query.
const MARKED_DUMP = /^[ \t]*[<>]+ (?:[A-Z]{3,7} \S+ )?HTTP\/\d|HTTP\/\d\.\d\r?\n>(?: |$)/m;
/** The marks, and whole lines of curl's own notes. */
const MARKS = /^[ \t]*(?:[<>]+(?: |(?=\r?$)))+|^(?:\* |[{}] \[\d+ bytes data\]).*\n?|\* Connection #\d+ to host .*/gm;

export function withoutMarks(passage: Passage): Passage {
  return replace(passage, MARKS, () => "");
}

export const transcript: Dialect = {
  id: "transcript",
  family: "wire",
  detail: "dump",
  read({ kind, message }) {
    if (!message.text.includes("HTTP/") || !MARKED_DUMP.test(message.text)) return undefined;
    const pieces = readWireDumps(withoutMarks(message), kind === "console");
    if (pieces.length === 0) return undefined;
    const byHand = kind === "console" && /^> user-agent: curl\//im.test(message.text);
    return byHand ? pieces.map((piece) => ({ ...piece, pasted: { statusAssumed: false, reshaped: false } })) : pieces;
  },
  follow: readLooseLines,
};
