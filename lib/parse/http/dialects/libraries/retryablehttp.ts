import { fieldText } from "../../../log/record";
import type { Dialect } from "../../dialect";
import { readLooseLines } from "../../loose/lines";
import { namesPartOfCall } from "../../loose/roles";

// go-retryablehttp says what it is about to send, and nothing when that succeeds. So its line is an exchange only
// when something else logs the answer and nothing else logs the request. A bare `METHOD URL` is read the same way.
const CALL = /^(?:\[DEBUG\] )?([A-Z]{3,7}) (https?:\/\/\S+)\s*$/;
const RETRY =
  /\(status: \d+\): retrying in |: retrying in \S+ \(\d+ left\)|giving up after \d+ attempt|^retrying request/;

export const retryablehttp: Dialect = {
  id: "retryablehttp",
  detail: "mention",
  read(record) {
    const { text } = record.message;
    if (record.kind !== "log" || text.length > 4096) return undefined;
    if (RETRY.test(text)) return [];
    if (text !== "performing request" && record.fields.some(({ key }) => namesPartOfCall(key))) return undefined;
    const [, method, url] =
      text === "performing request"
        ? [text, fieldText(record, "method"), fieldText(record, "url")]
        : (CALL.exec(text) ?? []);
    return method && url ? [{ side: "request", method, url }] : undefined;
  },
  follow: readLooseLines,
};
