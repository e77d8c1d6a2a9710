import { addressParts, IDENTIFIER_CHARS } from "./address";
import { attributeName } from "./nodes";
import type { DiffNode, PlanValue, Remark, ResourceChange } from "./plan";

/** Offsets into a printed line's text; the end is exclusive. */
export type TextRange = [from: number, to: number];

export interface PrintedLine {
  /** The whole line, with its indentation and sign. */
  text: string;
  role: "header" | "entry" | "close" | "remark";
  /** As printed; "" for a line without one. */
  sign: string;
  /** Where it stands in the change's input. */
  line: number;
  /** For an entry and its closing line. */
  node?: DiffNode;
  /** The attribute's path with dots, as findings and trails name it; "" outside any. An element has its list's. */
  attribute: string;
  /** Where the old and the new value stand, quotes included. An unchanged value has neither. */
  before?: TextRange;
  after?: TextRange;
  forcesReplacement?: true;
}

interface Level {
  depth: number;
  path: readonly string[];
  parent: DiffNode | undefined;
}

const SIGNS = { add: "+", remove: "-", update: "~", keep: "" } as const;
const BRACKETS = {
  list: ["[", "]"],
  map: ["{", "}"],
  block: ["{", "}"],
  json: ["jsonencode(", ")"],
  heredoc: ["<<-EOT", "EOT"],
} as const;
const BARE_KEY = new RegExp(`^[${IDENTIFIER_CHARS}]+$`, "u");

/** Any change, whatever form it was read from, as a current Terraform prints it. */
export function printChange(change: ResourceChange): PrintedLine[] {
  const { address, headline, notes, sign, place, attributes, remarks, detail } = change;
  const [first, last] = place.lines;
  const header = (text: string, shown = ""): PrintedLine => {
    return { text, role: "header", sign: shown, line: first, attribute: "" };
  };
  const lines = address ? [`${address} ${headline}`, ...notes].map((text) => header(`  # ${text}`)) : [];
  if (detail === "none") return lines;
  const { mode, type, name } = addressParts(address);
  if (address) lines.push(header(`${sign.padStart(3)} ${mode} "${type}" "${name}" {`, sign));
  printSiblings(attributes, remarks, { depth: 1, path: [], parent: undefined }, lines);
  if (address) lines.push({ text: "    }", role: "close", sign: "", line: last, attribute: "" });
  return lines;
}

function printValue({ kind, text }: PlanValue): string {
  return kind === "string" ? JSON.stringify(text) : text;
}

function printSiblings(nodes: DiffNode[], remarks: Remark[] = [], level: Level, lines: PrintedLine[]): void {
  const shown = nodes.filter(({ hidden }) => !hidden);
  const width = shown.reduce((widest, it) => (it.shape === "block" ? widest : Math.max(widest, label(it).length)), 0);
  const remark = (text: string, line: number): void => {
    const attribute = attributeName(level.path);
    lines.push({ text: `${margin(level, "")}# ${text}`, role: "remark", sign: "", line, attribute });
  };
  let next = 0;
  for (let position = 0; position <= shown.length; position++) {
    for (; remarks[next]?.position === position; next++) remark(remarks[next].text, remarks[next].line);
    if (position < shown.length) printNode(shown[position], width, level, lines);
  }
  const hidden = nodes.length - shown.length;
  if (hidden > 0) remark(`(${hidden} unchanged attribute${hidden > 1 ? "s" : ""} hidden)`, nodes[0].lines[0]);
}

function printNode(node: DiffNode, width: number, level: Level, lines: PrintedLine[]): void {
  const path = node.name === "" ? level.path : [...level.path, node.name];
  const sign = level.parent?.shape === "heredoc" && level.parent.change !== "update" ? "" : SIGNS[node.change];
  const name = node.shape === "block" ? `${node.name} ` : label(node) && `${label(node).padEnd(width)} = `;
  const attribute = attributeName(path);
  const entry: PrintedLine = {
    text: margin(level, sign) + name,
    role: "entry",
    sign,
    line: node.lines[0],
    node,
    attribute,
  };
  lines.push(entry);

  let last = entry;
  if (node.shape === "scalar") printScalar(node, entry, level);
  else last = printCollection(node, entry, { depth: level.depth + 1, path, parent: node }, lines);
  const alone = level.parent?.change !== "remove" || level.parent.shape === "block";
  if (node.change === "remove" && name !== "" && node.shape !== "block" && alone) last.text += " -> null";
  if (level.parent?.shape === "list") last.text += ",";
  if (node.reformatted) entry.text += ` # whitespace changes${node.forcesReplacement ? " force replacement" : ""}`;
  else if (node.forcesReplacement) entry.text += " # forces replacement";
  if (node.forcesReplacement) entry.forcesReplacement = true;
}

function printScalar(node: DiffNode, entry: PrintedLine, { parent }: Level): void {
  const spell = (value: PlanValue): string => (parent?.shape === "heredoc" ? value.text : printValue(value));
  const { before, after, change } = node;
  if (change === "keep" || (before?.kind === "sensitive" && before.text === after?.text)) {
    entry.text += after ? spell(after) : "";
    return;
  }
  if (before) entry.before = append(entry, spell(before));
  if (before && after) entry.text += " -> ";
  if (after) entry.after = append(entry, spell(after));
}

/** Gives the line on which it ends. */
function printCollection(node: DiffNode, entry: PrintedLine, inner: Level, lines: PrintedLine[]): PrintedLine {
  const [open, close] = BRACKETS[node.shape as keyof typeof BRACKETS];
  const [before, after] = [node.before, node.after].map((value) =>
    node.shape === "heredoc" && value?.kind === "string" ? undefined : value,
  );
  const empty = node.children.length === 0 && !node.remarks;
  if (node.shape === "block" && empty && after) {
    entry.after = append(entry, printValue(after));
    return entry;
  }
  if (before) entry.before = append(entry, printValue(before));
  entry.text += `${before ? " -> " : ""}${open}`;
  let last = entry;
  if (!empty || node.shape === "heredoc") {
    printSiblings(node.children, node.remarks, inner, lines);
    const text = margin({ ...inner, depth: inner.depth - 1 }, "");
    last = { text, role: "close", sign: "", line: node.lines[1], node, attribute: entry.attribute };
    lines.push(last);
  }
  last.text += `${close}${after || node.becomes ? " -> " : ""}`;
  if (node.becomes) return printCollection(node.becomes, last, { ...inner, parent: node.becomes }, lines);
  if (after) last.after = append(last, printValue(after));
  return last;
}

function append(line: PrintedLine, text: string): TextRange {
  line.text += text;
  return [line.text.length - text.length, line.text.length];
}

function margin({ depth }: Level, sign: string): string {
  return `${sign} `.padStart(4 * depth + 4);
}

function label({ name, quoted }: DiffNode): string {
  return quoted || (name !== "" && !BARE_KEY.test(name)) ? JSON.stringify(name) : name;
}
