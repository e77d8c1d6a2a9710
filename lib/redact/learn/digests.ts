import { fieldText, type LogRecord } from "../../parse/log/record";

/** A digest is in the record of its body, in the answer to it, or in the headers just before it. */
const REACH_IN_LINES = 3;
const MOST_WAITING = 20;

/** Holds digests back until a credential turns up near them. */
export class Digests {
  private waiting: { record: LogRecord; report(): void }[] = [];
  private readonly credentials = new Map<string, LogRecord>();

  seen(record: LogRecord, report: () => void): void {
    const credential = this.credentials.get(record.logger);
    if (credential && areNear(credential, record)) report();
    else if (this.waiting.push({ record, report }) > MOST_WAITING) this.waiting.shift();
  }

  credentialIn(record: LogRecord): void {
    this.credentials.set(record.logger, record);
    for (const it of this.waiting) if (it.record.logger === record.logger && areNear(it.record, record)) it.report();
    this.waiting = [];
  }
}

function areNear(earlier: LogRecord, later: LogRecord): boolean {
  const request = fieldText(earlier, "tf_req_id");
  return request === undefined
    ? later.first - earlier.last <= REACH_IN_LINES
    : request === fieldText(later, "tf_req_id");
}
