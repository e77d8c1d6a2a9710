import type { Place } from "../source/source";
import { type Decoded, decodeBody, LoggedBody } from "./body";
import type { Body, Header, HttpMessage } from "./exchange";
import { parseHeaders } from "./header-text";

/** A message's text as it was logged. */
export interface Content {
  headers: string;
  body: string | undefined;
}

export const NOT_LOGGED: Content = { headers: "", body: undefined };

/** Holds the latest values up to a total size, and always the last one. */
class Recent<Key, Value> {
  private young = new Map<Key, Value>();
  private old = new Map<Key, Value>();
  private size = 0;

  constructor(
    private readonly capacity: number,
    private readonly sizeOf: (key: Key, value: Value) => number,
  ) {}

  get(key: Key, make: (key: Key) => Value): Value {
    const known = this.young.get(key);
    if (known !== undefined) return known;
    const value = this.old.get(key) ?? make(key);
    if (this.size > this.capacity / 2) {
      this.old = this.young;
      this.young = new Map();
      this.size = 0;
    }
    this.young.set(key, value);
    this.size += this.sizeOf(key, value);
    return value;
  }
}

/** A tree takes about ten times the memory of its text. */
const TREE_CHARS = 4_000_000;
const OPENED_CHARS = 16_000_000;
const ENTRY_CHARS = 200;

interface Opened {
  content: Content;
  body: Body;
  headers?: Header[];
}

/** What the messages of one reader have lately been asked for. */
export class MessageCache {
  private readonly trees = new Recent<Body, Decoded>(TREE_CHARS, (body) => body.text.length + ENTRY_CHARS);
  private readonly opened = new Recent<LoggedMessage, Opened>(
    OPENED_CHARS,
    (_, { content }) => content.headers.length * 4 + (content.body?.length ?? 0) + ENTRY_CHARS,
  );
  private readonly decode = (body: Body): Decoded => this.trees.get(body, decodeBody);

  open(message: LoggedMessage): Opened {
    return this.opened.get(message, () => {
      const content = message.content();
      return { content, body: new LoggedBody(content.body, content.headers, this.decode) };
    });
  }
}

export class LoggedMessage implements HttpMessage {
  /** `text` is a function where the text was not kept and has to be read from the log again. */
  constructor(
    readonly place: Place,
    readonly time: number | undefined,
    private readonly text: Content | (() => Content),
    private readonly cache: MessageCache,
  ) {}

  content(): Content {
    return typeof this.text === "function" ? this.text() : this.text;
  }

  get headers(): readonly Header[] {
    const opened = this.cache.open(this);
    opened.headers ??= parseHeaders(opened.content.headers);
    return opened.headers;
  }

  get body(): Body {
    return this.cache.open(this).body;
  }
}

export function headerValue({ headers }: HttpMessage, name: string): string | undefined {
  return headers.find((header) => header.name === name)?.value;
}
