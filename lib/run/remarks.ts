import type { LogRecord } from "../log/record";
import { detach } from "../source/source";
import { ADDRESS } from "./address";
import { fieldsAsText } from "./logged-diagnostics";
import type { Remark } from "./picture";

const NEW_VALUE = new RegExp(`produced an unexpected new value for (${ADDRESS})(, but| during refresh)`, "u");
const REMOVED = /[Rr]emoving .{0,200}(?:from (?:the )?(?:[Tt]erraform )?state|because it|is gone)|no longer exists/;
const FAILED_ATTEMPT =
  /[Rr]etrying (?:in|request|after|[A-Z])|[Rr]equest failed|giving up after|failed, attempt|, Attempt \d|[Rr]etryable error|[Rr]ate limit(?:ed| exceeded| reached| hit)|[Tt]hrottled|Response Error: /;
const EITHER = /emoving |longer exists|etry|ailed|iving up|Attempt |ate limit|hrottled|Response Error/;

/** What a record is about stands at its start. What follows may be a body, which says anything. */
const HEAD_CHARS = 400;
const MAX_TEXT = 4000;

export function remarkOf(record: LogRecord, input: number): Remark | undefined {
  const { text } = record.message;
  const { provider, time } = record;
  const found = provider === undefined ? coreRemark(text) : providerRemark(text);
  if (!found) return undefined;
  const whole = [text.slice(0, MAX_TEXT), fieldsAsText(record)].filter(Boolean).join(": ");
  const place: Remark["place"] = { input, lines: [record.first, record.last] };
  return { ...found, text: detach(whole.slice(0, MAX_TEXT)), provider, time, place, run: 0 };
}

function coreRemark(text: string): Pick<Remark, "kind" | "address"> | undefined {
  const match = text.startsWith("Provider ") && NEW_VALUE.exec(text.slice(0, 2000));
  return match ? { kind: match[2] === ", but" ? "tolerated" : "drift", address: detach(match[1]) } : undefined;
}

function providerRemark(text: string): Pick<Remark, "kind" | "address"> | undefined {
  const start = text.length > HEAD_CHARS ? text.slice(0, HEAD_CHARS) : text;
  if (!EITHER.test(start)) return undefined;
  const [head] = start.split("\n", 1);
  if (/^\s*["{<[]/.test(head)) return undefined;
  if (REMOVED.test(head)) return { kind: "removed", address: undefined };
  return FAILED_ATTEMPT.test(head) ? { kind: "failed-attempt", address: undefined } : undefined;
}
