import { LRUCache } from "lru-cache";
import { remembered } from "../../base/once";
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
  // A value that is larger than the whole cache counts as filling it, or it would not be kept at all.
  // Trees go by their text, since a provider that polls gets one answer many times.
  private readonly trees = new LRUCache<string, Decoded, Body>({
    maxSize: TREE_CHARS,
    sizeCalculation: (_, text) => Math.min(text.length + ENTRY_CHARS, TREE_CHARS),
    memoMethod: (_text, _stale, { context }) => decodeBody(context),
  });
  private readonly opened = new LRUCache<() => Content, Opened>({
    maxSize: OPENED_CHARS,
    sizeCalculation: ({ headerText, body }) =>
      Math.min(headerText.length + body.text.length + ENTRY_CHARS, OPENED_CHARS),
    memoMethod: (read) => {
      const content = read();
      return { headerText: content.headers, body: this.bodyOf(content) };
    },
  });
  private readonly decode = (body: Body): Decoded =>
    body.format === "binary" ? decodeBody(body) : this.trees.memo(body.text, { context: body });

  bodyOf({ body, headers }: Content): Body {
    return new LoggedBody(body, headers, this.decode);
  }

  reopen(read: () => Content): Opened {
    return this.opened.memo(read);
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

const headerPattern = remembered(headersNamed);

/** The values of the headers whose name matches `name`: a fixed source of a pattern, such as `link|x-next-page`. */
export function headerValues({ headerText }: HttpMessage, name: string): string[] {
  return findHeaders(headerText, headerPattern(name));
}

export function headerValue(message: HttpMessage, name: string): string | undefined {
  return headerValues(message, name)[0];
}
