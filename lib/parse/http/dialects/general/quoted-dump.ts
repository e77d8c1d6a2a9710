import { slice } from "../../../../source/passage";
import { unescapeGo } from "../../../values/escapes";
import type { Dialect, Piece } from "../../dialect";
import { endOfString } from "../../text";
import { firstWireMessage } from "../../wire";

// A wire dump printed as a Go string, as go-fastly does: `http.Request (dump): "GET /a HTTP/1.1\r\nHost: …"`.
const OPENING =
  /(?:req|resp|dump)[^\n"]{0,24}(?:": ?)?"(?=[A-Z]{3,7} \S+ HTTP\/1\.1(?:\\r|\r)?\\nHost: |HTTP\/\d\.\d \d{3}[^\n"\\]{0,60}(?:\\r)?\\n)/gi;

export const quotedDump: Dialect = {
  id: "quoted-dump",
  family: "wire",
  detail: "dump",
  read({ kind, message }) {
    const { text } = message;
    if (kind !== "log" || !text.includes("HTTP/") || !text.includes("\\n")) return undefined;
    const pieces: Piece[] = [];
    OPENING.lastIndex = 0;
    while (OPENING.test(text)) {
      const from = OPENING.lastIndex;
      const to = endOfString(text, from);
      const dump = firstWireMessage(unescapeGo(slice(message, from, to)));
      if (dump) pieces.push({ ...dump, extent: { passage: message, from, to } });
      OPENING.lastIndex = to;
    }
    return pieces.length > 0 ? pieces : undefined;
  },
};
