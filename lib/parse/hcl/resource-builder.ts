import { LIMITS } from "../../base/limits";
import { IDENTIFIER_CHARS } from "../plan/address";
import type { ConfiguredAttribute, ConfiguredResource } from "./config";
import { ExpressionScanner } from "./expression";

const ATTRIBUTE = new RegExp(String.raw`^"?([${IDENTIFIER_CHARS}]+)"?\s*=(?!=)\s*`, "u");
const BLOCK = /^([\w-]+)(?:\s+"?([\w-]+)"?)?\s*\{/;
const ELISION = /^(?:#|\/\/)?\s*(?:\.{3}|…|<?snip)/;
/** What only a plan prints: the block is that of an import or a move, or a diff that lost its first sign. */
const PLAN_ONLY = /^(?:[-+~] +[\w"]|# \(\d+ unchanged )/;

/** Reads the body of one `resource` or `data` block, line by line. */
export class ResourceBuilder {
  state: "open" | "closed" | "broken" | "plan" = "open";
  private readonly blocks: ConfiguredAttribute[] = [];
  private expression: { attribute: ConfiguredAttribute; scanner: ExpressionScanner } | undefined;
  private inComment = false;

  constructor(readonly resource: ConfiguredResource) {}

  get inHeredoc(): boolean {
    return this.expression?.scanner.inHeredoc ?? false;
  }

  add(text: string, line: number): void {
    let rest = this.expression ? this.continueExpression(text, line) : text;
    for (rest = rest.trim(); rest !== "" && this.state === "open"; rest = rest.trimStart())
      rest = this.step(rest, line);
    if (this.state !== "broken") this.resource.place.lines[1] = line;
  }

  /** Reads one item, and gives what is left of the line. */
  private step(text: string, line: number): string {
    if (this.inComment || text.startsWith("/*")) {
      const end = text.indexOf("*/");
      this.inComment = end < 0;
      return end < 0 ? "" : text.slice(end + 2);
    }
    if (text[0] === "}") return this.closeBlock(text, line);
    const attribute = ATTRIBUTE.exec(text);
    if (attribute) {
      this.expression = { attribute: this.append(attribute[1], line), scanner: new ExpressionScanner() };
      return this.continueExpression(text.slice(attribute[0].length), line);
    }
    const block = this.blocks.length < LIMITS.nesting ? BLOCK.exec(text) : null;
    if (block) {
      this.blocks.push(this.append(block[1] === "dynamic" ? (block[2] ?? "") : block[1], line));
      return text.slice(block[0].length);
    }
    if (PLAN_ONLY.test(text)) this.state = "plan";
    else if (ELISION.test(text)) this.resource.whole = false;
    else if (text[0] !== "#" && !text.startsWith("//")) this.state = "broken";
    return "";
  }

  private continueExpression(text: string, line: number): string {
    if (!this.expression) return text;
    const { attribute, scanner } = this.expression;
    const end = scanner.scan(text);
    attribute.expression += (attribute.expression === "" ? "" : "\n") + text.slice(0, end).trimEnd();
    attribute.place.lines[1] = line;
    if (scanner.done && attribute.expression !== "") this.expression = undefined;
    return text[end] === "}" ? text.slice(end) : "";
  }

  private closeBlock(text: string, line: number): string {
    const block = this.blocks.pop();
    if (!block) this.state = "closed";
    else {
      block.place.lines[1] = line;
      const isDynamic = block.children.some(({ name }) => name === "for_each");
      if (isDynamic) block.children = block.children.find(({ name }) => name === "content")?.children ?? block.children;
    }
    return text.slice(1);
  }

  private append(name: string, line: number): ConfiguredAttribute {
    const place = { input: this.resource.place.input, lines: [line, line] as [number, number] };
    const attribute = { name, expression: "", children: [], place };
    (this.blocks.at(-1)?.children ?? this.resource.attributes).push(attribute);
    return attribute;
  }
}
