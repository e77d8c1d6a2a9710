import { type Passage, slice } from "../../source/passage";
import { timeOf } from "./clock";
import type { Entry } from "./entry";
import { type MessageAndFields, splitFields } from "./fields";
import { providerOfAddress, providerOfLogger, readInnerHead } from "./head";
import { type Field, fieldText, type Level, type LogRecord } from "./record";

/** In acceptance tests a provider's records go under its own name, or a subsystem's. */
const OWN_LOGGER = /^[a-z][\w.-]*: /;

/** A record over an entry whose route is undone. Its fields and time are only read if someone asks. */
export class EntryRecord implements LogRecord {
  readonly kind: LogRecord["kind"];
  readonly first: number;
  readonly last: number;
  readonly unit: string;
  readonly level: Level | undefined;
  readonly logger: string;
  readonly rejoined: boolean;
  private readonly text: Passage;
  private parts: MessageAndFields | undefined;

  constructor(
    private readonly entry: Entry,
    private readonly anchor: string | undefined,
  ) {
    const inner = entry.head?.logger ? readInnerHead(entry.text.text) : undefined;
    this.kind = entry.kind;
    this.first = entry.first;
    this.last = entry.last;
    this.unit = entry.unit;
    this.level = inner?.level ?? entry.head?.level;
    this.logger = entry.head?.logger ?? "";
    this.rejoined = entry.rejoined;
    this.text = inner ? slice(entry.text, inner.length) : entry.text;
  }

  get time(): number | undefined {
    return this.entry.head && timeOf(this.entry.head.stamp, this.anchor);
  }

  get provider(): string | undefined {
    if (this.kind !== "log") return undefined;
    const named = providerOfLogger(this.logger);
    if (named !== undefined) return named;
    return this.entry.fields || this.text.text.includes("tf_provider_addr") ? this.providerOfFields() : undefined;
  }

  get message(): Passage {
    this.parts ??= this.split();
    return this.parts.message;
  }

  get fields(): readonly Field[] {
    this.parts ??= this.split();
    return this.parts.fields;
  }

  private providerOfFields(): string | undefined {
    const address = fieldText(this, "tf_provider_addr");
    if (address === undefined) return undefined;
    const module = fieldText(this, "@module")?.split(".")[0];
    return providerOfAddress(address) ?? (module === "sdk" || module === "provider" ? undefined : module);
  }

  private split(): MessageAndFields {
    const { kind, fields } = this.entry;
    const parts = fields || kind === "console" ? { message: this.text, fields: fields ?? [] } : splitFields(this.text);
    if (this.logger === "" && parts.fields.length > 0 && parts.fields.some(({ key }) => key.startsWith("tf_"))) {
      parts.message = slice(parts.message, OWN_LOGGER.exec(parts.message.text)?.[0].length ?? 0);
    }
    return parts;
  }
}
