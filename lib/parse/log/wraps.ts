import { startsAfresh } from "./shapes";

/** How a console has wrapped the lines of an input. */
export interface Wrap {
  wrapped: boolean;
  /** The length of a line that was wrapped in mid-word; 0 if none shows. */
  width: number;
  /** Windows PowerShell wraps after a space where it can. A terminal wraps at its last column. */
  atSpaces: boolean;
  /** Spaces at the ends of lines were lost in copying. */
  trimmed: boolean;
  /** Spaces fill every line to the width. */
  padded: boolean;
  /** What was put before every line after they were wrapped. */
  margin: string;
}

export const NOT_WRAPPED: Wrap = {
  wrapped: false,
  width: 0,
  atSpaces: false,
  trimmed: false,
  padded: false,
  margin: "",
};

// A cut line is known by its length, which redaction changes. These marks at a line's end then say what it was.
export const CUT_MARK = "↩";
export const WHOLE_MARK = "¶";

/** A provider's line is cut at 65,536 bytes. This leaves room for wide characters and for edits by hand. */
export const OVERLONG = 60_000;
const RAW_PROVIDER_LINE = /^.{0,200}\b(?:provider|plugin)\.terraform-provider-[\w.+-]+: /;

/** Whether the console wrapped the line, as far as the line alone tells. */
export function looksWrapped(line: string, wrap: Wrap): boolean {
  if (!wrap.wrapped) return false;
  if (wrap.atSpaces) return line.length === wrap.width || (line.endsWith(" ") && line.trim() !== "");
  return fillsWidth(line, wrap) || hasLostSpace(line, wrap);
}

const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

export function fillsWidth(line: string, { width, padded }: Wrap): boolean {
  if (padded && line.endsWith("  ")) return false;
  return (
    line.length === width || (line.length < width && line.length + (line.match(DOUBLE_WIDTH)?.length ?? 0) === width)
  );
}

/** Whether the line's last column held a space. */
export function hasLostSpace(line: string, { trimmed, width }: Wrap): boolean {
  return trimmed && line.length === width - 1;
}

/** What to put after a cut line, so that it is known without its length. */
export function cutMark(line: string, wrap: Wrap): string {
  return hasLostSpace(line, wrap) ? ` ${CUT_MARK}` : CUT_MARK;
}

export function marginLength(line: string, { margin }: Wrap): number {
  return line.startsWith(margin) ? margin.length : 0;
}

const NEW_RECORD = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+) /;
const CLOSED_END = / timestamp=(?:[\d:.T-]{23}(?:Z|[+-]\d{4})|"[\d:.T+Z-]+")$/;
/** No whole line ends so, and none starts so. */
const OPEN_END = /(?:[ [(]|\w-|\\[n"]|timestamp="?|\] +p[\w.+-]*:?)$/;
const OPEN_START = /^(?:─+$| +(?:= |-> |# forces|[=-]?$)|\d{4}-\d\d-\d\dT[\d:.+Z-]+[^ \d:.+Z-])/;

/** Whether `next` is the rest of a line that looks cut, as against a line of its own after one that just fitted. */
export function goesOn(line: string, next: string, wrap: Wrap): boolean {
  const rest = next.slice(marginLength(next, wrap));
  if (!startsAfresh(rest)) return wrap.atSpaces || !(CLOSED_END.test(line) || (line.endsWith(")") && rest[0] === "\t"));
  return !wrap.atSpaces && !NEW_RECORD.test(rest) && (OPEN_END.test(line) || OPEN_START.test(rest));
}

/** Whether the plugin host cut the line. */
export function looksOverlong(line: string): boolean {
  return line.length >= OVERLONG && RAW_PROVIDER_LINE.test(line) && !endsRecord(line);
}

export function endsRecord(line: string): boolean {
  return line.slice(-50).includes(" timestamp=");
}
