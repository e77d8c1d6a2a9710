import { LIMITS } from "../../base/limits";
import { unescapeXmlText } from "./escapes";
import { branch, leaf, type Tree } from "./tree";

// Bodies are read while each record is redacted. On AWS's answers, htmlparser2 12 took 1.4 to 1.8 times as long to
// build the same tree, even with entities left as they are.

export interface XmlReading {
  tree: Tree;
  /** Every element was closed. */
  whole: boolean;
}

interface OpenElement {
  name: string;
  from: number;
  contentFrom: number;
  children: Tree[];
}

const TEXT_KEY = "#text";
const TAG = /<\/?([A-Za-z_][\w.:-]*)(\s[^<>]*|\/)?>/y;
const ATTRIBUTE = /\s([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const CDATA = "<![CDATA[";

class XmlParser {
  private readonly open: OpenElement[] = [{ name: "", from: 0, contentFrom: 0, children: [] }];

  constructor(private readonly text: string) {}

  read(start: number): XmlReading {
    const { text, open } = this;
    let at = start;
    // The document ends with its root element.
    while (at < text.length && (open.length > 1 || open[0].children.length === 0)) {
      at = text[at] === "<" ? this.markup(at) : this.characters(at);
    }
    const whole = open.length === 1;
    while (open.length > 1) this.close(at, at);
    return { tree: branch("object", "", open[0].children, start, at), whole };
  }

  private markup(at: number): number {
    const { text } = this;
    if (text[at + 1] === "!" || text[at + 1] === "?") return this.declaration(at);
    TAG.lastIndex = at;
    const tag = TAG.exec(text);
    if (!tag) return this.characters(at);
    const [{ length }, name, attributes = ""] = tag;
    const end = at + length;
    if (text[at + 1] === "/") {
      const depth = this.open.findLastIndex((element) => element.name === name);
      while (depth > 0 && this.open.length > depth) this.close(at, end);
    } else if (this.open.length <= LIMITS.nesting) {
      this.open.push({ name, from: at, contentFrom: end, children: readAttributes(attributes, at + 1 + name.length) });
      if (attributes.endsWith("/")) this.close(end, end);
    }
    return end;
  }

  private declaration(at: number): number {
    const { text } = this;
    if (!text.startsWith(CDATA, at)) return this.find(text.startsWith("<!--", at) ? "-->" : ">", at, "after");
    const from = at + CDATA.length;
    const to = this.find("]]>", from, "before");
    this.add(leaf("string", TEXT_KEY, text.slice(from, to), from, to));
    return Math.min(to + "]]>".length, text.length);
  }

  private characters(from: number): number {
    const to = this.find("<", from + 1, "before");
    const raw = this.text.slice(from, to);
    if (this.open.length > 1 && raw.trim() !== "") this.add(leaf("string", TEXT_KEY, unescapeXmlText(raw), from, to));
    return to;
  }

  private close(contentTo: number, to: number): void {
    const { name, from, contentFrom, children } = this.open.pop() as OpenElement;
    const [first] = children;
    if (!first) this.add(leaf("string", name, this.text.slice(contentFrom, contentTo), contentFrom, contentTo));
    else if (children.length === 1 && first.key === TEXT_KEY)
      this.add(leaf("string", name, first.text, first.from, first.to));
    else this.add(branch("object", name, children, from, to));
  }

  private add(tree: Tree): void {
    this.open[this.open.length - 1].children.push(tree);
  }

  private find(mark: string, from: number, side: "before" | "after"): number {
    const at = this.text.indexOf(mark, from);
    if (at < 0) return this.text.length;
    return side === "after" ? at + mark.length : at;
  }
}

function readAttributes(text: string, offset: number): Tree[] {
  const attributes: Tree[] = [];
  if (text.length < 2) return attributes;
  for (const match of text.matchAll(ATTRIBUTE)) {
    if (match[1].startsWith("xmlns")) continue;
    const raw = match[2] ?? match[3];
    const to = offset + match.index + match[0].length - 1;
    attributes.push(leaf("string", `@${match[1]}`, unescapeXmlText(raw), to - raw.length, to));
  }
  return attributes;
}

/**
 * The tree is an object whose one child is the root element, as far as the text goes. An element that holds only text is a
 * string. Any other is an object of its attributes (`@name`, namespaces left out), elements and text (`#text`),
 * in which repeated elements are repeated keys.
 */
export function readXml(text: string): XmlReading | undefined {
  const start = text.search(/\S/);
  if (!/^<[A-Za-z_?!]/.test(text.slice(start, start + 2))) return undefined;
  const reading = new XmlParser(text).read(start);
  return reading.tree.children.length > 0 ? reading : undefined;
}
