import type { Body, Header } from "../../parse/http/exchange";

/** curl works these out itself, and a logged length is that of the body before redaction. */
const COMPUTED_HEADERS = new Set(["content-length", "transfer-encoding", "connection", "accept-encoding"]);
const PLAIN_WORD = /^[\w@%+=:,./-]+$/;
/** A terminal acts on these when they are pasted, even between quotes. */
const UNSAFE = /[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;
const ESCAPED = new RegExp(`${UNSAFE.source}|[\\n\\\\'!]`, "g");

export interface CurlRequest {
  method: string;
  url: string;
  headers: readonly Header[];
  body: Pick<Body, "text" | "format" | "state">;
}

/** A command for bash or zsh that repeats the request, placeholders and all. */
export function curlCommand({ method, url, headers, body }: CurlRequest): string {
  const sendsBody = body.text !== "" && body.format !== "binary";
  // `--url` keeps a leading dash from being an option, and `--globoff` brackets from being a pattern.
  const lines = [["curl", ...methodOptions(method, sendsBody), ...(/[[\]{}]/.test(url) ? ["--globoff"] : [])]];
  lines[0].push("--url", url);
  for (const { name, value } of headers) {
    if (isSent(name, value, url)) lines.push(["--header", value === "" ? `${name};` : `${name}: ${value}`]);
  }
  if (headers.some(({ name }) => name === "accept-encoding")) lines.push(["--compressed"]);
  // Unlike `--data`, this does not read a file when the body starts with "@".
  if (sendsBody) lines.push(["--data-raw", body.text]);
  return lines.map((words) => words.map(shellWord).join(" ")).join(" \\\n  ") + caveat(body);
}

function methodOptions(method: string, sendsBody: boolean): string[] {
  if (method === (sendsBody ? "POST" : "GET")) return [];
  return method === "HEAD" && !sendsBody ? ["--head"] : ["--request", method];
}

function isSent(name: string, value: string, url: string): boolean {
  // curl would read a header that starts with "@" from a file.
  if (COMPUTED_HEADERS.has(name) || !/^\w/.test(name)) return false;
  return name !== "host" || !url.includes(`//${value}`);
}

function caveat({ format, state }: CurlRequest["body"]): string {
  if (format === "binary") return "\n# The body is binary, and is left out.";
  if (state === "cut") return "\n# The log has only the start of the body.";
  if (state === "damaged") return "\n# The body is damaged in the log.";
  if (state === "masked") return "\n# The provider masked the body.";
  return state === "unlogged" ? "\n# The log does not show whether there was a body." : "";
}

function shellWord(word: string): string {
  if (PLAIN_WORD.test(word) && !word.startsWith("=")) return word;
  if (!UNSAFE.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${word.replace(ESCAPED, hexEscapes)}'`;
}

function hexEscapes(character: string): string {
  return Array.from(new TextEncoder().encode(character), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
}
