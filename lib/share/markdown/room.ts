import { counted, formatCount } from "../../text/format";
import { blocks } from "./syntax";

export interface Section {
  title: string;
  /** What it lists, in the singular. */
  noun: string;
  /** How many there are in all, of which `items` gives those that matter, the most important first. */
  total: number;
  items: Iterable<string> | AsyncIterable<string>;
  /** The most that it may take of the room that is left. */
  share: number;
  /** Puts those that fit in the order in which they are best read. */
  arrange?(fitting: string[]): string[];
}

/** Fills a limited number of characters with sections, and keeps count of what did not fit. */
export class Room {
  /** Such as "3 of 12 findings". */
  readonly leftOut: string[] = [];

  constructor(private left: number) {}

  take(text: string): string {
    this.left -= costOf(text);
    return text;
  }

  async fit({ title, noun, total, items, share, arrange }: Section): Promise<string> {
    const heading = `### ${title}`;
    const fitting: string[] = [];
    let allowance = this.left * share - costOf(heading);
    for await (const item of items) {
      allowance -= costOf(item);
      if (allowance < 0) break;
      fitting.push(item);
    }
    if (fitting.length < total) this.leftOut.push(`${formatCount(total - fitting.length)} of ${counted(total, noun)}`);
    return fitting.length === 0 ? "" : this.take(blocks(heading, ...(arrange?.(fitting) ?? fitting)));
  }
}

/** A browser sends each line end of a form as two characters. Four more are for the empty line that follows. */
function costOf(text: string): number {
  return text.length + text.split("\n").length + 3;
}
