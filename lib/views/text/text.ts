import { detach } from "../../source/source";

/** Characters of a text: the first, and the one after the last. */
export interface Mark {
  from: number;
  to: number;
}

/** Control characters but tab and newline, and those that reorder text, so could make it read as something else. */
const INVISIBLE = /[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]/g;
const CONTROL_PICTURES = 0x2400;

/** Of the same length, so marks stay where they are. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (it) => (it < " " ? String.fromCharCode(CONTROL_PICTURES + it.charCodeAt(0)) : "�"));
}

/** What the page may be given of a value of any length. */
export function clip(text: string, length: number): string {
  return detach(visible(text.length > length ? `${text.slice(0, length)}…` : text));
}

/** A part of a text that may be too long to draw at once. */
export interface TextPage {
  text: string;
  page: number;
  pages: number;
  /** Of the whole text. */
  length: number;
}

export const PAGE_CHARS = 10_000;

export function pageOf(text: string, wanted: number): TextPage {
  const pages = Math.max(Math.ceil(text.length / PAGE_CHARS), 1);
  const page = Math.min(Math.max(wanted, 0), pages - 1);
  return { text: visible(text.slice(page * PAGE_CHARS, (page + 1) * PAGE_CHARS)), page, pages, length: text.length };
}
