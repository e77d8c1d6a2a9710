import { LIMITS } from "../../base/limits";
import { type DiffLine, readDiffLine, turnInto } from "./diff-line";
import { type DiffNode, diffNode, holding, type PlanValue, type Remark, type ResourceChange } from "./plan";

interface Frame {
  node: DiffNode;
  closer: string;
  column: number;
  /** The attribute whose new value this is, if it changes its type. */
  owner?: DiffNode;
}

/** The last entry, kept in case the next line is its wrapped rest. */
interface Wrappable {
  text: string;
  line: number;
  unfinished: boolean;
  pieces: number;
}

const HEREDOC_INDENT = 4;
const MAX_WRAPPED_PIECES = 40;
const WRAPPED_REST = /^\s*(?:->|(?:# *)?(?:forces )?replacement\s*$|(?:\(known )?(?:after )?apply\)|value\))/;
const BROKEN_PHRASE = /\((?:known|known after|sensitive)$/;
const STARTS_ENTRY = /^\s*(?:[-+~!] +[\w"{[]|[\]})],?$|\w+ += )/;

/** Builds the attributes of one change from its lines. Brackets give the structure, since mail eats indentation. */
export class DiffBuilder {
  /** The resource's own closing brace was read. */
  closed = false;
  private readonly open: Frame[] = [];
  /** Levels past the nesting limit, whose lines are kept as text. */
  private excess = 0;
  private last: Wrappable | undefined;

  constructor(private readonly change: ResourceChange) {}

  get inHeredoc(): boolean {
    return this.open.at(-1)?.node.shape === "heredoc";
  }

  /** Whether a line is too far left to belong to the heredoc that is open, which must then have been cut. */
  outdents(text: string): boolean {
    const { column } = this.open[this.open.length - 1];
    return column <= 2 || text.search(/\S/) < column;
  }

  /** False if the line is no part of a diff. */
  add(text: string, line: number): boolean {
    const understood = this.inHeredoc ? this.addToHeredoc(text, line) : this.addLine(text, line);
    if (understood) this.change.place.lines[1] = line;
    return understood;
  }

  finish(): void {
    while (this.open.length > 0) this.pop(this.change.place.lines[1]);
  }

  private addLine(text: string, line: number): boolean {
    if (this.rejoin(text, line)) return true;
    const broken = BROKEN_PHRASE.exec(text);
    const parsed = readDiffLine(broken ? text.slice(0, broken.index) : text, line);
    this.last = undefined;
    if (!parsed) return false;
    if (this.excess > 0) this.addBeyondLimit(parsed, text, line);
    else if (parsed.kind === "remark") this.addRemark(parsed.text, line);
    else if (parsed.kind === "close") this.close(parsed, line);
    else return this.addEntry(parsed, { text, line, unfinished: parsed.unfinished, pieces: 1 });
    return true;
  }

  private rejoin(text: string, line: number): boolean {
    const { last } = this;
    if (!last || last.pieces > MAX_WRAPPED_PIECES) return false;
    if (last.unfinished ? STARTS_ENTRY.test(text) : !WRAPPED_REST.test(text)) return false;
    const joined = `${last.text.trimEnd()} ${text.trim()}`;
    const parsed = readDiffLine(joined, last.line);
    if (parsed?.kind !== "entry") return false;
    this.siblings().pop();
    parsed.node.lines[1] = line;
    return this.addEntry(parsed, { ...last, text: joined, unfinished: parsed.unfinished, pieces: last.pieces + 1 });
  }

  private addEntry({ node, closer, column }: DiffLine & { kind: "entry" }, source: Wrappable): boolean {
    const parent = this.open.at(-1)?.node;
    const takesElements = parent ? parent.shape === "list" || parent.shape === "json" : this.change.address === "";
    if (node.name === "" && !node.quoted && !takesElements) return false;
    if (node.change === "keep" && (parent?.change === "add" || parent?.change === "remove"))
      inherit(node, parent.change);
    this.siblings().push(node);
    this.last = closer ? undefined : source;
    if (closer && this.open.length >= LIMITS.nesting) this.excess = 1;
    else if (closer) this.enter(node, closer, column);
    return true;
  }

  private enter(node: DiffNode, closer: string, column: number): void {
    this.open.push(node.becomes ? { node: node.becomes, closer, column, owner: node } : { node, closer, column });
  }

  private addBeyondLimit(parsed: DiffLine, text: string, line: number): void {
    if (parsed.kind === "close" && !parsed.becomes?.closer) this.excess--;
    else if (parsed.kind === "entry" && parsed.closer) this.excess++;
    const change = parsed.kind === "entry" ? parsed.node.change : "keep";
    this.siblings().push(holding(diffNode("", "scalar", change, line), { kind: "string", text: text.trim() }));
  }

  private addRemark(text: string, line: number): void {
    const owner: { remarks?: Remark[] } = this.open.at(-1)?.node ?? this.change;
    owner.remarks ??= [];
    owner.remarks.push({ text, line, position: this.siblings().length });
  }

  private close(parsed: DiffLine & { kind: "close" }, line: number): void {
    const depth = this.open.findLastIndex(({ closer }) => closer === parsed.bracket);
    if (depth >= 0) this.closeAt(depth, parsed, line);
    else this.closed = parsed.bracket === "}" && this.change.address !== "";
  }

  private closeAt(depth: number, { becomes, forcesReplacement }: DiffLine & { kind: "close" }, line: number): void {
    const { node, owner = node, column } = this.open[depth];
    while (this.open.length > depth) this.pop(line);
    owner.forcesReplacement ||= forcesReplacement;
    if (becomes) turnInto(owner, becomes, line);
    if (becomes?.closer) this.enter(owner, becomes.closer, column);
  }

  private addToHeredoc(text: string, line: number): true {
    const { node, closer, column } = this.open[this.open.length - 1];
    const trimmed = text.trimStart();
    const indent = text.length - trimmed.length;
    const closing =
      indent < column + HEREDOC_INDENT && trimmed.startsWith(closer) && `]${trimmed.slice(closer.length)}`;
    const parsed = closing ? readDiffLine(closing, line) : undefined;
    if (parsed?.kind === "close") this.closeAt(this.open.length - 1, parsed, line);
    else node.children.push(heredocLine(text, line, node, column + HEREDOC_INDENT));
    return true;
  }

  private pop(line: number): void {
    const { node, owner = node } = this.open.pop() as Frame;
    node.lines[1] = line;
    owner.lines[1] = line;
    if (node.shape === "heredoc") {
      if (node.change !== "add") node.before ??= heredocText(node, "before");
      if (node.change !== "remove") node.after = heredocText(node, "after");
    }
    // A paste may have lost the sign of a collection while its elements kept theirs.
    if (node.change === "keep" && node.children.some(({ change }) => change !== "keep")) node.change = "update";
  }

  private siblings(): DiffNode[] {
    return this.open.at(-1)?.node.children ?? this.change.attributes;
  }
}

/** Inside what is added or removed as a whole, Terraform sometimes prints no signs. */
function inherit(node: DiffNode, change: "add" | "remove"): void {
  node.change = change;
  if (change === "add") delete node.before;
  else delete node.after;
}

/** Only the column tells a sign from a line that starts with a dash. */
function heredocLine(text: string, line: number, heredoc: DiffNode, contentColumn: number): DiffNode {
  const margin = text.slice(0, contentColumn);
  const aligned = contentColumn > HEREDOC_INDENT + 2 && /^ *[-+~!]? *$/.test(margin);
  const prefix = aligned ? margin : heredoc.change === "update" ? (/^\s*[-+](?: |$)/.exec(text)?.[0] ?? "") : "";
  const unsigned = heredoc.change === "update" ? "keep" : heredoc.change;
  const change = prefix.includes("+") ? "add" : prefix.includes("-") ? "remove" : unsigned;
  return holding(diffNode("", "scalar", change, line), { kind: "string", text: text.slice(prefix.length) });
}

function heredocText({ children }: DiffNode, side: "before" | "after"): PlanValue {
  return { kind: "string", text: children.flatMap((line) => line[side]?.text ?? []).join("\n") };
}
