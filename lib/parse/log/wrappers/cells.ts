export interface Cell {
  /** Without its quotes. */
  from: number;
  to: number;
  quoted: boolean;
}

export interface Cells {
  cells: Cell[];
  /** The last one goes on in the next line. */
  open: boolean;
}

export interface Dialect {
  separator: string;
  /** Whether a cell may be quoted. If not, quotes are text. */
  quotes: boolean;
}

/**
 * The cells of one line of CSV, with their positions, which no library gives. `inside` says that the line starts
 * in a quoted cell. Undefined if its quotes do not fit.
 */
export function splitCells(text: string, { separator, quotes }: Dialect, inside: boolean): Cells | undefined {
  const cells: Cell[] = [];
  for (let at = 0, isOpen = inside; ; isOpen = false) {
    const quoted = isOpen || (quotes && text[at] === '"');
    const from = quoted && !isOpen ? at + 1 : at;
    const end = quoted ? closingQuote(text, from) : text.indexOf(separator, from);
    const to = end < 0 ? text.length : end;
    if (quotes && !quoted && text.slice(from, to).includes('"')) return undefined;
    cells.push({ from, to, quoted });
    if (end < 0) return { cells, open: quoted };
    at = quoted ? end + 1 : end;
    if (at === text.length) return { cells, open: false };
    if (!text.startsWith(separator, at)) return undefined;
    at += separator.length;
  }
}

function closingQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}
