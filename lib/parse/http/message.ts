import type { Place } from "../../source/source";
import { type Decoded, decodeBody, LoggedBody } from "./body";
import type { Body, Header, HttpMessage } from "./exchange";
import { findHeaders, headersNamed, parseHeaders } from "./header-text";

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
  headerText: string;
  body: Body;
}

/** What the messages of one reader have lately been asked for. */
export class MessageCache {
  private readonly trees = new Recent<Body, Decoded>(TREE_CHARS, (body) => body.text.length + ENTRY_CHARS);
  private readonly opened = new Recent<() => Content, Opened>(
    OPENED_CHARS,
    (_, { headerText, body }) => headerText.length + body.text.length + ENTRY_CHARS,
  );
  private readonly decode = (body: Body): Decoded => this.trees.get(body, decodeBody);

  bodyOf({ body, headers }: Content): Body {
    return new LoggedBody(body, headers, this.decode);
  }

  reopen(read: () => Content): Opened {
    return this.opened.get(read, () => {
      const content = read();
      return { headerText: content.headers, body: this.bodyOf(content) };
    });
  }
}

export class LoggedMessage implements HttpMessage {
  private keptBody: Body | undefined;

  /** `text` is a function where the text was not kept and has to be read from the log again. */
  constructor(
    readonly place: Place,
    readonly time: number | undefined,
    private readonly text: Content | (() => Content),
    private readonly cache: MessageCache,
  ) {}

  get headerText(): string {
    return typeof this.text === "function" ? this.cache.reopen(this.text).headerText : this.text.headers;
  }

  get headers(): readonly Header[] {
    return parseHeaders(this.headerText);
  }

  get body(): Body {
    if (typeof this.text === "function") return this.cache.reopen(this.text).body;
    this.keptBody ??= this.cache.bodyOf(this.text);
    return this.keptBody;
  }
}

const headerPatterns = new Map<string, RegExp>();

/** The values of the headers whose name matches `name`: a fixed source of a pattern, such as `link|x-next-page`. */
export function headerValues({ headerText }: HttpMessage, name: string): string[] {
  let pattern = headerPatterns.get(name);
  if (!pattern) {
    pattern = headersNamed(name);
    headerPatterns.set(name, pattern);
  }
  return findHeaders(headerText, pattern);
}

export function headerValue(message: HttpMessage, name: string): string | undefined {
  return headerValues(message, name)[0];
}
