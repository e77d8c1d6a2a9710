import { endOfLine } from "../../parse/http/text";
import type { LogRecord } from "../../parse/log/record";
import { ADDRESS } from "../../parse/plan/address";
import { detach, type LineRange } from "../../source/source";
import { fieldsAsText } from "../diagnostics/logged-diagnostics";
import type { Remark } from "../run/picture";

const NEW_VALUE = new RegExp(`produced an unexpected new value for (${ADDRESS})(, but| during refresh)`, "u");
const REMOVED = /[Rr]emoving .{0,200}(?:from (?:the )?(?:[Tt]erraform )?state|because it|is gone)|no longer exists/;
const FAILED_ATTEMPT =
  /[Rr]etrying (?:in|request|after|[A-Z])|[Rr]equest failed|giving up after|failed, attempt|, Attempt \d|[Rr]etryable error|[Rr]ate limit(?:ed| exceeded| reached| hit)|[Tt]hrottled|Response Error: |^(?:[Ee]rror|[Ff]ailed to|[Uu]nable to) (?:read|get|fetch|retriev)/;
const ATTEMPT = /^(?:\[DEBUG\] )?[A-Z]{3,7} https?:/;
const EITHER =
  /emoving |longer exists|etrying|etryable|ailed|iving up|Attempt |ate limit|hrottled|Response Error|^(?:[Ee]rror|[Uu]nable) /;

/** What a record is about stands at its start. What follows may be a body, which says anything. */
const HEAD_CHARS = 400;
const MAX_TEXT = 4000;
/** Core lists a line for each attribute, and most are noise, so the one that matters can come late. */
const MAX_LISTING = 64_000;
const MAX_LINES = 200;
const NONE: readonly never[] = [];

type Said = Pick<Remark, "kind" | "text" | "address"> & { lines: LineRange };

export function remarksIn(record: LogRecord, provider: string | undefined, input: number): readonly Remark[] {
  const said = provider === undefined ? saidByCore(record) : saidByProvider(record);
  if (said.length === 0) return NONE;
  const { time } = record;
  return said.map(({ kind, text, address, lines }) => ({
    kind,
    text,
    address,
    provider,
    time,
    place: { input, lines },
    run: 0,
  }));
}

function saidByCore({ message: { text }, first, last }: LogRecord): readonly Said[] {
  const match = text.startsWith("Provider ") && NEW_VALUE.exec(text.slice(0, MAX_TEXT));
  if (!match) return NONE;
  const kind = match[2] === ", but" ? "tolerated" : "drift";
  return [{ kind, text: detach(text.slice(0, MAX_LISTING)), address: detach(match[1]), lines: [first, last] }];
}

/** Lines that a provider wrote without a date come as one record, so each line may be a remark. */
function saidByProvider(record: LogRecord): readonly Said[] {
  const whole = record.message.text;
  const opening = whole.slice(0, Math.min(endOfLine(whole, 0), HEAD_CHARS));
  if (!EITHER.test(opening) && (opening.length === whole.length || !ATTEMPT.test(opening))) return NONE;
  const said: Said[] = [];
  let offset = 0;
  for (const line of whole.split("\n", MAX_LINES)) {
    const head = line.slice(0, HEAD_CHARS);
    const kind = REMOVED.test(head) ? "removed" : FAILED_ATTEMPT.test(head) ? "failed-attempt" : undefined;
    // From the first line that is something else, a dump or a body may follow.
    if (!kind && !ATTEMPT.test(head)) break;
    const number = record.message.lineAt(offset);
    const text = [line, fieldsAsText(record)].filter(Boolean).join(": ").slice(0, MAX_TEXT);
    if (kind && !/^\s*["{<]/.test(head))
      said.push({ kind, text: detach(text), address: undefined, lines: [number, number] });
    offset += line.length + 1;
  }
  return said;
}
