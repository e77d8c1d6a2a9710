import { replace } from "../../../source/passage";
import type { Line } from "../line";

// A web page or a word processor replaces spaces and quotes. A value may hold such characters by right, so they are
// only undone in a line where they stand in place of syntax, or in an input that is full of such lines.

/** What is undone in every line of an input. */
export interface Typography {
  spaces: boolean;
  quotes: boolean;
}

/** Without the no-break space, the search of a Latin-1 text ends at once. */
const FANCY = /[\u2007\u202f‘’“”„]/;
const SPACES = /[\u00a0\u2007\u202f]/g;
const QUOTES = /[‘’“”„]/g;
const STRING = /"[^"\\]*(?:\\.[^"\\]*){0,999}"?/g;
const QUOTE_AS_SYNTAX = /(?:[={[]|resource|data)\s?\\?[“”„]|=\s?[‘’]|[“”]:\s?\\?[“”"{[\d]/;
const QUOTE_ENDS_KEY = /[“”]:\s?\\?[“”"{[]/;

/** A quick test for a line or a whole block. */
export function mayHaveTypography(text: string): boolean {
  return text.includes("\u00a0") || FANCY.test(text);
}

export function inferTypography(sample: readonly Line[]): Typography {
  const texts = sample.map(({ passage }) => passage.text);
  const fancy = texts.filter(mayHaveTypography);
  const isUsual = (count: number, others: number): boolean => count >= 2 && count * 5 >= others;
  const straight = texts.filter((text) => text.includes('"')).length;
  return {
    spaces: isUsual(fancy.filter(hasSpacesAsSyntax).length, texts.length),
    quotes:
      straight === 0
        ? fancy.some((text) => text.includes("”"))
        : isUsual(fancy.filter(hasQuotesAsSyntax).length, 5 * straight),
  };
}

/** Whether `undoTypography` may change a line of the text. */
export function hasTypography(text: string, { spaces, quotes }: Typography): boolean {
  const isAsSyntax = (line: string): boolean =>
    mayHaveTypography(line) && (hasSpacesAsSyntax(line) || hasQuotesAsSyntax(line));
  return mayHaveTypography(text) && (spaces || quotes || text.split("\n").some(isAsSyntax));
}

export function undoTypography(line: Line, typography: Typography): void {
  const { passage } = line;
  if (!mayHaveTypography(passage.text)) return;
  if (typography.spaces || hasSpacesAsSyntax(passage.text)) line.passage = replace(line.passage, SPACES, () => " ");
  if (typography.quotes || hasQuotesAsSyntax(passage.text)) {
    line.passage = replace(line.passage, QUOTES, (quote) => (quote === "‘" || quote === "’" ? "'" : '"'));
  }
  line.rejoined ||= line.passage !== passage;
}

function hasSpacesAsSyntax(text: string): boolean {
  return text.search(SPACES) >= 0 && text.replace(STRING, "").search(SPACES) >= 0;
}

function hasQuotesAsSyntax(text: string): boolean {
  return (text.includes('"') ? QUOTE_ENDS_KEY : QUOTE_AS_SYNTAX).test(text);
}
