import type { Dialect } from "../../dialect";
import { headersOfValue } from "../../header-text";

// The log policy of the Azure SDK for Go. A response's block repeats its request, and bodies are off by default.
const BLOCK = /==> (OUTGOING REQUEST|REQUEST\/RESPONSE) \(Try=[^\n]*\n\s*([A-Z]+) (\S+)[^\n]*\n?/;
const STATUS = /^\s*RESPONSE Status: (\d{3})[^\n]*\n?/m;
const RULE = /^[ \t]*-{20,}[ \t]*$/m;

function readSections(text: string): { headers: string; body: string | undefined } {
  const [headers, body] = text.split(RULE);
  return { headers: headersOfValue(headers), body };
}

export const azcore: Dialect = {
  id: "azcore",
  detail: "summary",
  read({ message: { text } }) {
    const block = text.includes("==> ") ? BLOCK.exec(text) : null;
    if (!block) return undefined;
    const [{ length }, kind, method, url] = block;
    const rest = text.slice(block.index + length);
    if (kind === "OUTGOING REQUEST") return [{ side: "request", method, url, ...readSections(rest) }];
    const status = STATUS.exec(rest);
    if (!status) return [];
    const sections = readSections(rest.slice(status.index + status[0].length));
    return [{ side: "response", method, url, status: Number(status[1]), ...sections }];
  },
};
