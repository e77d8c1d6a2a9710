import type { Body, Header } from "../../parse/http/exchange";

/** curl works these out itself, and a logged length is that of the body before redaction. */
const COMPUTED_HEADERS = new Set(["content-length", "transfer-encoding", "connection", "accept-encoding"]);
const PLAIN_WORD = /^[\w@%+=:,./-]+$/;
/** A terminal acts on these when they are pasted, even between quotes. */
const UNSAFE = /[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/;
const ESCAPED = new RegExp(`${UNSAFE.source}|[\\n\\\\'!]`, "g");

const ORIGIN = /^(https?:\/\/)([^/?#]*)/i;
const HOST = /^(?:[^@\s]*@)?(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i;
/** The name is reserved, so a command that is run unchanged reaches nobody. */
const MISSING_HOST = "api-host.invalid";
/** What curl or a server refuses in a URL. Some loggers undo the escapes that were sent. */
const NOT_IN_URL = /[^!-~]|["<>]|%(?![\da-f]{2})/giu;
const DOT_SEGMENT = /^[^?]*\/(?:\.|%2e){1,2}(?:[/?]|$)/i;
/** Linux refuses an argument of more than 128 KiB, and a character has up to three bytes. */
const LONGEST_ARGUMENT = 40_000;
const MEDIA_TYPES: Partial<Record<Body["format"], string>> = { json: "application/json", xml: "application/xml" };

const BODY_CAVEATS: Record<Body["state"], string | undefined> = {
  whole: undefined,
  cut: "The log has only the start of the body.",
  shortened: "The provider shortened the body for the log.",
  damaged: "The body is damaged in the log.",
  masked: "The provider masked the body.",
  unlogged: "The log does not show whether there was a body.",
};

export interface CurlRequest {
  method: string;
  url: string;
  headers: readonly Header[];
  body: Pick<Body, "text" | "format" | "state">;
  /** What was assumed to show the call as HTTP. */
  assumed?: string;
}

/** A command for bash or zsh that repeats the request, placeholders and all. */
export function curlCommand(request: CurlRequest): string {
  const { method, headers, body } = request;
  const { url, lacksHost } = runnableUrl(request.url);
  const sendsBody = body.text !== "" && body.format !== "binary";
  const isPiped = sendsBody && body.text.length > LONGEST_ARGUMENT;
  const lines = [["curl", ...methodOptions(method, sendsBody), ...urlOptions(url)]];
  for (const { name, value } of headers) {
    if (!isSent(name, value, url)) continue;
    lines.push(["--header", value === "" ? `${name};` : `${name}: ${value.replace(/[\0\r\n]+/g, " ")}`]);
  }
  // curl calls any body a form unless it is told otherwise. Without a value, it sends no type.
  if (sendsBody && body.format !== "form" && !headers.some(({ name }) => name === "content-type"))
    lines.push(["--header", `content-type: ${MEDIA_TYPES[body.format] ?? ""}`.trim()]);
  if (headers.some(({ name }) => name === "accept-encoding")) lines.push(["--compressed"]);
  // Unlike `--data`, `--data-raw` does not read a file when the body starts with "@".
  if (sendsBody) lines.push(isPiped ? ["--data-binary", "@-"] : ["--data-raw", body.text]);

  const command = lines.map((words) => words.map(shellWord).join(" ")).join(" \\\n  ");
  const caveats = [
    lacksHost && `The log gives no host. Replace ${MISSING_HOST} with that of the API.`,
    request.assumed,
    body.format === "binary" ? "The body is binary, and is left out." : BODY_CAVEATS[body.state],
  ];
  return [isPiped ? `printf %s ${shellWord(body.text)} |\n${command}` : command, ...caveats]
    .filter(Boolean)
    .join("\n# ");
}

/** Always an HTTP URL, so nothing of a log can name a file or another protocol. */
function runnableUrl(logged: string): { url: string; lacksHost: boolean } {
  const [origin = "", scheme = "https://", host = ""] = ORIGIN.exec(logged) ?? [];
  const lacksHost = !HOST.test(host);
  const rest = logged.slice(origin.length);
  // A bare path is what was sent, so a "#" in it is no fragment.
  const target = origin ? rest : rest.replace(/^\/?/, "/").replaceAll("#", "%23");
  const escaped = target.replace(NOT_IN_URL, (it) => hexBytes(it, "%").toUpperCase());
  return { url: scheme + (lacksHost ? MISSING_HOST : host) + escaped, lacksHost };
}

/** curl would take brackets for a pattern, and resolve `/../` before it asks. */
function urlOptions(url: string): string[] {
  return [
    ...(/[[\]{}]/.test(url) ? ["--globoff"] : []),
    ...(DOT_SEGMENT.test(url) ? ["--path-as-is"] : []),
    "--url",
    url,
  ];
}

function methodOptions(method: string, sendsBody: boolean): string[] {
  if (method === (sendsBody ? "POST" : "GET")) return [];
  return method === "HEAD" && !sendsBody ? ["--head"] : ["--request", method];
}

function isSent(name: string, value: string, url: string): boolean {
  // curl would read a header that starts with "@" from a file.
  if (COMPUTED_HEADERS.has(name) || !/^\w[\w.-]*$/.test(name)) return false;
  return name !== "host" || (HOST.test(value) && !url.includes(`//${value}`));
}

function shellWord(word: string): string {
  if (PLAIN_WORD.test(word) && !word.startsWith("=")) return word;
  if (!UNSAFE.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${word.replace(ESCAPED, (it) => hexBytes(it, "\\x"))}'`;
}

function hexBytes(character: string, mark: string): string {
  return Array.from(new TextEncoder().encode(character), (byte) => mark + byte.toString(16).padStart(2, "0")).join("");
}
