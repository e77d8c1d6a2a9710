import { decodeHTMLStrict } from "entities/decode";
import { drop, type Passage, replace, slice } from "../../../source/passage";
import type { Line } from "../line";
import type { Anchor } from "./anchors";
import { type Emit, type Layer, type LineStage, RowWriter } from "./layer";

// A console that was saved as a web page. Only HTML's own tags are taken for tags, since some pages leave the "<"
// of a heredoc or of an XML body as it is.

const NAMES =
  "!doctype|html|head|title|meta|link|style|script|body|main|section|header|footer|nav|pre|code|samp|tt|div|span|font|p|br|wbr|hr|a|b|i|u|em|strong|mark|time|img|input|h[1-6]|ol|ul|li|table|thead|tbody|tr|td|th";
const ATTRIBUTES = String.raw`(?:\s(?:[^<>"']|"[^"]{0,9999}"|'[^']{0,9999}'){0,999})?`;
const TAG = new RegExp(`</?(?:${NAMES}|${NAMES.toUpperCase()}|!DOCTYPE)${ATTRIBUTES}/?>`, "g");
const ATTRIBUTE = /\s([\w:-]+)=(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/dg;
const BLOCK_END = "</(?:div|p|tr|li|h[1-6]|title|style|script)>";
const LINE_BREAK = new RegExp(String.raw`(?:<br ?/?>(?:</\w+>)*?)?${BLOCK_END}|<br ?/?>`, "gi");
const CELL_END = /<\/td>(?=<td)|(?<=>\d{1,8})<\/a>(?=<)/gi;
const ENTITY = /&(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});/g;
const PAGE_START = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!-- saved from|<(?:!doctype html|html|head|body|pre)\b)/i;
const ESCAPED_QUOTE = /&(?:quot|#0*34|#x0*22);/i;

export function inferHtml(sample: readonly Line[], anchors: readonly (Anchor | undefined)[]): Layer | undefined {
  const texts = sample.map(({ passage }) => passage.text);
  const anchored = texts.filter((_, index) => anchors[index]);
  const isTagged = (text: string): boolean =>
    /^\s*<[a-z]+[ >]|<(?:br ?\/?|\/span)>$/i.test(text) && text.search(TAG) >= 0;
  const isPage =
    PAGE_START.test(texts.find((text) => text.trim() !== "") ?? "") ||
    anchored.filter(isTagged).length * 2 > anchored.length ||
    (!texts.some((text) => text.includes('"') && text.replace(TAG, "").includes('"')) &&
      texts.some((text) => ESCAPED_QUOTE.test(text)));
  return isPage ? (emit) => new HtmlLines(emit) : undefined;
}

class HtmlLines implements LineStage {
  private readonly writer: RowWriter;

  constructor(emit: Emit) {
    this.writer = new RowWriter(emit);
  }

  add(line: Line): void {
    const { passage } = line;
    this.writer.startRow(line);
    let from = 0;
    for (const { 0: lineBreak, index } of passage.text.matchAll(LINE_BREAK)) {
      const piece = slice(passage, from, index);
      const text = this.textOf(piece);
      // The end of a block that only holds other blocks breaks no line.
      if (text.text !== "" || piece.text !== "" || /^<br/i.test(lineBreak)) this.writer.write(text);
      from = index + lineBreak.length;
    }
    const rest = this.textOf(slice(passage, from));
    if (from === 0 || rest.text.trim() !== "") this.writer.write(rest);
  }

  finish(): void {
    this.writer.finish();
  }

  private textOf(markup: Passage): Passage {
    if (!markup.text.includes("<")) return this.decoded(markup);
    for (const { 0: tag, index } of markup.text.matchAll(TAG))
      this.addAttributes(slice(markup, index, index + tag.length));
    const text = drop(
      replace(markup, CELL_END, () => "\t"),
      TAG,
    );
    if (text !== markup) this.writer.markEscaped();
    return this.decoded(text);
  }

  /** A link or a title may be as private as the text. */
  private addAttributes(tag: Passage): void {
    for (const { 1: name, indices } of tag.text.matchAll(ATTRIBUTE)) {
      const range = indices?.[2] ?? indices?.[3] ?? indices?.[4];
      if (range && name !== "class" && name !== "style") this.writer.addField(name, this.decoded(slice(tag, ...range)));
    }
  }

  private decoded(escaped: Passage): Passage {
    const text = replace(escaped, ENTITY, (entity) => decodeHTMLStrict(entity).replace("\u00a0", " "));
    if (text !== escaped) this.writer.markEscaped();
    return text;
  }
}
