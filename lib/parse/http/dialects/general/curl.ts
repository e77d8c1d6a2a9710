import { type Passage, slice } from "../../../../source/passage";
import type { Dialect, Piece } from "../../dialect";
import { headerLine } from "../../header-text";
import { endOfJson, skipSpace, startsJson } from "../../text";
import { findStartLine, readWireMessage } from "../../wire";
import { withoutMarks } from "./transcript";
import { readWireDumps } from "./wire-dump";

// A `curl` command that a person pasted, with its output. A command without output tells nothing, and the `+ curl`
// of a shell's trace is a script's doing.
const COMMAND = /^[ \t]*(?:[^\s+]{0,60} ?[$%#>❯➜] +)?curl(?:\.exe)? /gm;
const WORD = /(?:[ \t]|[\\^`]\r?\n)*((?:"(?:[^"\\]|\\[\s\S])*"|'[^']*'|\\.|[^\s"'\\|])+|\|)/y;
const DATA_OPTION = /^(?:-d|--data(?:-raw|-binary|-ascii|-urlencode)?|--json|-F|--form)$/;
const OPTION_WITH_VALUE =
  /^(?:-[uoAebcmxwKT]|--(?:user|output|user-agent|referer|cookie|cookie-jar|max-time|proxy|write-out|cacert|cert|key|retry|resolve|connect-timeout|oauth2-bearer))$/;
const PLAIN_FILTER = /^(?:jq(?: -\w+)*(?: \.)?|python3? -m json\.tool|json_pp)?$/;
/** What may stand between a command and its output: a fence, a lead-in, or the progress meter. */
const LEAD_IN =
  /(?:\s*(?:```\w*|(?:Response|Output|Result|Returns)\b[^\n{[]{0,30}|% Total.*|Dload .*|100 +\d.*)(?=\r?\n))*/iy;
const LONGEST_COMMAND = 100_000;

function unquote(word: string): string {
  return word.replace(/"((?:[^"\\]|\\[\s\S])*)"|'([^']*)'|\\(.)/g, (_, double, single, escaped) =>
    double === undefined ? (single ?? escaped) : double.replace(/\\(["\\$`])/g, "$1"),
  );
}

function readWords(text: string): { words: string[]; length: number } {
  const words: string[] = [];
  let length = 0;
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    words.push(unquote(match[1]));
    length = WORD.lastIndex;
  }
  return { words, length };
}

function readRequest(words: string[]): Piece | undefined {
  const data: string[] = [];
  let [method, url, headers] = ["", "", ""];
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (/^(?:-[a-zA-Z]*X|--request)$/.test(word)) method = words[++index] ?? "";
    else if (/^(?:-[a-z]*X|--request=)[A-Z]+$/.test(word)) method = word.replace(/^(?:-[a-z]*X|--request=)/, "");
    else if (/^(?:-[a-zA-Z]*H|--header)$/.test(word)) headers += headerOf(words[++index] ?? "");
    else if (DATA_OPTION.test(word)) data.push(words[++index] ?? "");
    else if (OPTION_WITH_VALUE.test(word)) index++;
    else if (/^(?:-[a-z]*I|--head)$/.test(word)) method ||= "HEAD";
    else if (word === "-G" || word === "--get") method ||= "GET";
    else if (!word.startsWith("-") && /[/.]/.test(word)) url ||= word;
  }
  if (!url) return undefined;
  if (/^[\w-]+(?:\.[\w-]+|:\d+)+(?:\/|$)/.test(url)) url = `http://${url}`;
  let body = data.join("&");
  if (body && words.some((word) => word === "-G" || word === "--get")) {
    [url, body] = [`${url}${url.includes("?") ? "&" : "?"}${body}`, ""];
  }
  method ||= body ? "POST" : "GET";
  return { side: "request", method, url, headers, body: body.startsWith("@") ? undefined : body };
}

function headerOf(word: string): string {
  const colon = word.indexOf(":");
  return colon > 0 ? headerLine(word.slice(0, colon), word.slice(colon + 1).trim()) : "";
}

function readOutput(output: Passage): Piece | undefined {
  LEAD_IN.lastIndex = 0;
  LEAD_IN.test(output.text);
  const from = skipSpace(output.text, LEAD_IN.lastIndex);
  if (/^(?:\* |> |< |HTTP\/|Note: )/.test(output.text.slice(from, from + 6))) return readHeadAndBody(output);
  const to = startsJson(output.text, from) ? endOfJson(output.text, from) : -1;
  if (to < 0) return undefined;
  return { side: "response", body: output.text.slice(from, to), extent: { passage: output, from, to } };
}

/** The output of `-i` or `-v`. */
function readHeadAndBody(output: Passage): Piece | undefined {
  const bare = withoutMarks(output);
  let start = findStartLine(bare.text, 0);
  while (start?.side === "request") start = findStartLine(bare.text, start.next);
  return start && readWireMessage(bare, start);
}

function readCall(passage: Passage, command: RegExpExecArray, limit: number): Piece[] {
  const from = command.index + command[0].length;
  const { words, length } = readWords(passage.text.slice(from, Math.min(limit, from + LONGEST_COMMAND)));
  const pipe = words.includes("|") ? words.indexOf("|") : words.length;
  const request = readRequest(words.slice(0, pipe));
  const response = request && readOutput(slice(passage, from + length, limit));
  if (!response) return [];
  const reshaped = !PLAIN_FILTER.test(words.slice(pipe + 1).join(" "));
  const pasted = { statusAssumed: response.status === undefined, reshaped };
  return [
    { ...request, pasted, extent: { passage, from: command.index, to: from + length } },
    { ...response, status: response.status ?? 200, sameRecord: true },
  ];
}

export const curl: Dialect = {
  id: "curl",
  detail: "dump",
  read({ kind, message }) {
    if (kind !== "console" || !message.text.includes("curl")) return undefined;
    const commands = [...message.text.matchAll(COMMAND)];
    const pieces = commands.flatMap((command, index) =>
      readCall(message, command, commands[index + 1]?.index ?? message.text.length),
    );
    if (pieces.length === 0) return undefined;
    // The same stretch of an issue may show a provider's dump first.
    return [...readWireDumps(slice(message, 0, commands[0].index), true), ...pieces];
  },
};
