import type { LogRecord } from "../../parse/log/record";
import { detach } from "../../source/source";
import type { Moment, ProviderStart } from "../run/picture";

/** Terraform starts a provider anew for each phase, and once before them only to ask for its schema. */
export class ProviderStarts {
  readonly starts: ProviderStart[] = [];
  /** Those whose process has not yet said where it listens. */
  private readonly starting: ProviderStart[] = [];

  begin(provider: string, record: LogRecord): void {
    const begun = momentOf(record);
    if (!begun) return;
    const start = { provider: detach(provider), begun, ready: undefined, schemaRead: undefined };
    this.starts.push(start);
    this.starting.push(start);
  }

  seeProviderLine(provider: string, record: LogRecord): void {
    if (this.starting.length === 0 || !record.message.text.startsWith("plugin address")) return;
    const at = this.starting.findIndex((it) => it.provider === provider);
    if (at >= 0) this.starting.splice(at, 1)[0].ready = momentOf(record);
  }

  /** The provider has exited before the run's first phase. */
  endSchema(provider: string, record: LogRecord): void {
    const start = this.starts.findLast((it) => it.provider === provider);
    if (start?.ready) start.schemaRead ??= momentOf(record);
  }
}

function momentOf({ time, first }: LogRecord): Moment | undefined {
  return time === undefined ? undefined : { time, line: first };
}
