import type { Exchange } from "../../parse/http/exchange";
import type { Attribute } from "../../parse/plan/attributes";
import { listDelta, showValue } from "../../parse/plan/value";
import { formatDuration, joined, oneLine } from "../../text/format";

const MAX_LISTED = 4;
const MAX_QUOTE = 280;
const MAX_PATH = 48;
/** An encoded blob, which tells a reader nothing. */
const OPAQUE = / [\w+=-]{80,}/g;

/** Cuts between words where it can: half a placeholder would look like a real value. */
export function shortened(text: string, limit = MAX_QUOTE): string {
  return text.length > limit
    ? `${text
        .slice(0, limit)
        .replace(/(?<=\W)[\w-]{1,40}$/, "")
        .trimEnd()}…`
    : text;
}

/** Text of the log, for use inside a message. Of a long error the end is kept too, since the reason often comes last. */
export function quote(text: string): string {
  const line = oneLine(text.slice(0, 8000)).replace(OPAQUE, " …").replace(/\.$/, "");
  if (line.length <= MAX_QUOTE) return `“${line}”`;
  return `“${shortened(line, MAX_QUOTE / 2)} ${line.slice(-MAX_QUOTE / 2).replace(/^[\w-]*\W+/, "")}”`;
}

/** Joins the sentences that apply. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** `POST /v1/things`, or the operation where the path does not tell. Of a long path, the end says most. */
export function callName({ method, path, operation }: Exchange): string {
  if (operation) return operation;
  const end = path.slice(-MAX_PATH).replace(/^[^/]*/, "") || path.slice(path.lastIndexOf("/"));
  return `${method} ${path.length > MAX_PATH ? `…${shortened(end, 2 * MAX_PATH)}` : path}`;
}

/** `after 4.2 s`, with a space before it, or nothing if the log has no clock. */
export function durationPhrase(lead: string, milliseconds: number | undefined): string {
  return milliseconds === undefined ? "" : ` ${lead} ${formatDuration(milliseconds)}`;
}

/** "a", "a and b", "a, b, c, d and 3 more". */
export function listed(items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length - MAX_LISTED;
  const shown = more > 1 ? [...distinct.slice(0, MAX_LISTED), `${more} more`] : distinct;
  return joined(shown);
}

/** A scrap that starts inside a list does not show the list's name. */
export function nameOf({ name }: { name: string }): string {
  return name || "the list";
}

export function namesOf(attributes: readonly { name: string }[]): string {
  return listed(attributes.map(nameOf));
}

/** `"a" -> "b"`. Of a list, only the elements that go and come. */
export function showChange({ before, after }: Pick<Attribute, "before" | "after">): string {
  const { removed, added } = listDelta(before, after);
  if (before?.kind !== "array" || after?.kind !== "array" || removed.length + added.length === 0) {
    return `${showValue(before)} -> ${showValue(after)}`;
  }
  return `${showValue({ ...before, children: removed })} -> ${showValue({ ...after, children: added })}`;
}

/** "the PATCH", "the UpdateThing call". */
export function theCall({ method, operation }: Exchange): string {
  return operation ? `the ${operation} call` : `the ${method}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const ASSUMED = " It is assumed that the two curl commands show the object before and after the apply.";
