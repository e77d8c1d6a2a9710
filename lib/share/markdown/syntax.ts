// The only ways for a log's text to get into Markdown. There are no tables, so there is no cell to break out of.
import { printable } from "../printable";

const VALUE = String.raw`"(?:[^"\\]|\\.)*"|\[[^\]]*\]|\{[^}]*\}`;
/** Values as a plan prints them: alone, assigned, or one turning into another. */
const EXPRESSION = String.raw`(?:[\w.]+ = )?(?:${VALUE})(?: -> (?:${VALUE}))?`;
/** A stretch in backticks or quotation marks, an expression, or else one word, with the punctuation around it. */
const PHRASE = new RegExp(String.raw`(\(?)(?:\x60([^\x60]+)\x60|“([^”]+)”|(${EXPRESSION}))([),.;:]*)(?!\S)|\S+`, "g");
const PUNCTUATED = /^([("'“]*)(.*?(?:\(\))?)([)"'”…,.;:?!]{0,4})$/s;
/** Letters and numbers mean nothing to Markdown, nor to GitHub's mentions, references, emoji and links. */
const PLAIN_WORD = /^(?!.*gh-\d)(?:[\p{L}\p{N}]+(?:['’,-][\p{L}\p{N}]+){0,8}|[\d.]+%?|[…→—]|)$/iu;
/** GitHub's parser counts no further than 255, so a longer run would close any fence. */
const ENDLESS_BACKTICKS = /`{100,}/g;
const FENCE_LINE = /^( {0,3})(`{3,}(?!.*`)|~{3,})(.*)/;
const FOLDS_CLOSED = 10;

/** Prose on one line. Whatever is not a plain word goes into a code span, where nothing is interpreted. */
export function prose(text: string): string {
  const phrases = Array.from(text.matchAll(PHRASE), ([phrase, before, ticked, quoted, expression, after]) =>
    before === undefined ? word(phrase) : before + code(ticked ?? quoted ?? expression) + after,
  );
  return phrases.join(" ");
}

function word(text: string): string {
  const [, before, core, after] = PUNCTUATED.exec(text) ?? ["", "", text, ""];
  return PLAIN_WORD.test(core) ? text : before + code(core) + after;
}

export function code(text: string): string {
  const content = tame(text).replaceAll("\n", "\\n");
  const ticks = backticksFor(content, 1);
  const padding = /^[` ]|[` ]$|^$/.test(content) ? " " : "";
  return ticks + padding + content + padding + ticks;
}

export function fence(text: string, language: "hcl" | "http" | "sh" | "text"): string {
  const content = tame(text);
  const ticks = backticksFor(content, 3);
  return `${ticks}${language}\n${content}\n${ticks}`;
}

/** Folded under a one-line title. The body is Markdown. */
export function folded(title: string, body: string): string {
  const escaped = tame(title).replace(/[&<>\n`]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<details><summary><code>${escaped}</code></summary>\n\n${body}\n\n</details>`;
}

/** Markdown that a person wrote. What it leaves open is closed, or it would swallow the text that follows. */
export function asWritten(markdown: string): string {
  const text = printable(markdown.replace(/\r\n?/g, "\n"));
  let opening: string | undefined;
  let outside = "";
  for (const line of text.split("\n")) {
    const [, indent, marks, rest] = FENCE_LINE.exec(line) ?? [];
    if (opening === undefined && marks) opening = indent + marks;
    else if (opening === undefined) outside += `${line.replace(/`[^`]*`/g, "")}\n`;
    else if (marks?.startsWith(opening.trim()) && rest.trim() === "") opening = undefined;
  }
  const isInComment = outside.lastIndexOf("<!--") > outside.lastIndexOf("-->");
  const folds = outside.split(/<details\b/i).length - outside.split(/<\/details>/i).length;
  const closings = [opening, isInComment && "-->", "\n</details>".repeat(Math.min(Math.max(folds, 0), FOLDS_CLOSED))];
  return [text, ...closings.filter(Boolean)].join("\n");
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** Blocks with an empty line between them. Those that are empty are left out. */
export function blocks(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function tame(text: string): string {
  return printable(text).replace(ENDLESS_BACKTICKS, (run) => `[${run.length} backticks]`);
}

function backticksFor(content: string, least: number): string {
  let length = least;
  for (const [run] of content.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return "`".repeat(length);
}
