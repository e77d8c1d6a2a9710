import type { Exchange } from "../../http/exchange";
import { formatDuration } from "../../words";

const MAX_QUOTE = 240;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function shortened(text: string, limit = MAX_QUOTE): string {
  return text.length > limit ? `${text.slice(0, limit - 1).trimEnd()}…` : text;
}

/** Text of the log, for use inside a message. Of a long error the end is kept too, since the reason comes last. */
export function quote(text: string): string {
  const line = oneLine(text).replace(/\.$/, "");
  if (line.length <= MAX_QUOTE) return `“${line}”`;
  return `“${shortened(line, MAX_QUOTE / 3)} ${line.slice((-2 * MAX_QUOTE) / 3).replace(/^\S{0,20} /, "")}”`;
}

/** Joins the sentences that apply. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** `POST /v1/things`, or the operation where the path does not tell. */
export function callName({ method, path, operation }: Exchange): string {
  if (operation) return operation;
  return `${method} ${path.length > 100 ? `…${path.slice(-99)}` : path}`;
}

/** `after 4.2 s`, with a space before it, or nothing if the log has no clock. */
export function spell(lead: string, milliseconds: number | undefined): string {
  return milliseconds === undefined ? "" : ` ${lead} ${formatDuration(milliseconds)}`;
}

/** The words of a message without the names and ids in it, so that one cause gives one key. */
export function gist(text: string): string {
  const words = text.replace(/"[^"]*"|\([^()]*\)|\B'[^']*'\B/g, " ").split(/[\s,;]+/);
  return words
    .filter((word) => /^[A-Za-z]+[:.]?$/.test(word))
    .slice(0, 30)
    .join(" ");
}
