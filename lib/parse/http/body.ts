import { linePassage } from "../../source/passage";
import { isMaskedBody } from "../../text/masks";
import { unchunk } from "../values/chunks";
import { decodeForm, isForm } from "../values/form";
import { readJson, readJsonLazily } from "../values/json";
import type { Tree } from "../values/tree";
import { readXml } from "../values/xml";
import type { Body } from "./exchange";
import { endOfJson } from "./text";

export interface Decoded {
  tree: Tree | undefined;
  whole: boolean;
}

const CHUNKED = /^transfer[-_]encoding:.*chunked/im;
const STARTS_WITH_SIZE = /^[0-9a-f]/;
const STUCK_CHUNK = /^[0-9a-f]{1,8}\s*[{[]/;
const ANNOUNCED = /^(?:content[-_]length: *[1-9]|transfer[-_]encoding:)/im;
const CUT_MARK = /(?:\.\.\.|…)? ?[[(<](?:\.\.\.)?truncated[^\n\])>]{0,40}[\])>]$/i;
/** What a logger puts where it left out the rest of a string or list: `... (30 more bytes)`. */
const OMISSION = /(?:\.\.\.|…) ?[([][\w-]+ (?:more|additional|omitted|truncated)[\w -]{0,24}[)\]](?:"|$)/;
/** What a logger writes for a stream that it did not read: its Go type. */
const STREAM = /^(?:\[[^\]\n]{1,60}\]\. )?<\*?[a-z]+\.[A-Za-z]+>$/;
const BINARY_TYPE = /^content[-_]type:.*(?:protobuf|octet-stream|grpc|zip|image\/|pdf|cbor|msgpack)/im;
const CONTROL = /[\0-\x08\x0e-\x1a\uFFFD]|\\x(?:0[0-8]|1f)/;
const JSON_START = /^(?:\{\s*(?:["}]|$)|\[\s*(?:[-\d"{[\]]|true|false|null|$)|null$)/;
const HTML = /^(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)?<(?:!doctype html|html|head|body|title|h1)\b/i;
/** How much of a body is looked at to tell its format. */
const SNIFF_CHARS = 512;
/** A body this large is not decoded just to learn whether it ends. */
const LARGE_CHARS = 1_000_000;

export function decodeBody({ text, format }: Body): Decoded {
  if (format === "json") {
    const reading = readJsonLazily(text);
    return { tree: reading?.tree, whole: reading?.state === "whole" };
  }
  if (format === "xml") return readXml(text) ?? { tree: undefined, whole: false };
  return { tree: format === "form" ? decodeForm(text) : undefined, whole: true };
}

function formatOf(text: string, headers: string): Body["format"] {
  if (text === "") return "empty";
  const start = text.slice(0, SNIFF_CHARS);
  if (JSON_START.test(start)) return "json";
  if (HTML.test(start)) return "html";
  if (/^<[A-Za-z?]/.test(start) && !isMaskedBody(start)) return "xml";
  if (CONTROL.test(start) || (BINARY_TYPE.test(headers) && !isMaskedBody(start))) return "binary";
  // Padded base64 has the shape of a form with one empty field.
  return isForm(start) && !/^[^=&]*=+$/.test(start) ? "form" : "text";
}

export class LoggedBody implements Body {
  readonly text: string;
  readonly format: Body["format"];
  private readonly isUnlogged: boolean;
  private readonly markedAsCut: boolean;
  private known: Body["state"] | undefined;

  /** `decode` is where trees are cached, so that a body does not keep its own. */
  constructor(
    logged: string | undefined,
    headers: string,
    private readonly decode: (body: Body) => Decoded,
  ) {
    let text = logged?.trim() ?? "";
    this.isUnlogged = logged === undefined || (text === "" ? ANNOUNCED.test(headers) : STREAM.test(text));
    if (this.isUnlogged) text = "";
    if (STARTS_WITH_SIZE.test(text) && (CHUNKED.test(headers) || STUCK_CHUNK.test(text)))
      text = unchunk(linePassage(text, 1)).text.trim();
    const mark = text === "" || text.endsWith("}") ? null : CUT_MARK.exec(text.slice(-80));
    this.markedAsCut = mark !== null;
    this.text = mark ? text.slice(0, -mark[0].length).trimEnd() : text;
    this.format = formatOf(this.text, headers);
  }

  get state(): Body["state"] {
    this.known ??= this.judge();
    return this.known;
  }

  get tree(): Tree | undefined {
    return this.decode(this).tree;
  }

  private judge(): Body["state"] {
    const { format, text } = this;
    if (this.isUnlogged) return "unlogged";
    if (format === "text" && isMaskedBody(text)) return "masked";
    if (!this.isWhole()) return this.isMalformed() ? "damaged" : "cut";
    if (!(text.includes("...") || text.includes("…")) || !OMISSION.test(text)) return "whole";
    return format === "json" ? "shortened" : "cut";
  }

  private isMalformed(): boolean {
    const { format, text, markedAsCut } = this;
    return format === "json" && !markedAsCut && /[}\]]$/.test(text.slice(-1)) && readJson(text)?.state === "broken";
  }

  /** Loggers that cut by line add their mark after a whole one-line body too, so the text is asked first. */
  private isWhole(): boolean {
    if (this.format === "json" && this.text.length > LARGE_CHARS) return endOfJson(this.text, 0) >= 0;
    if (this.format === "json" || this.format === "xml") return this.decode(this).whole;
    return this.format === "form" || !this.markedAsCut;
  }
}
