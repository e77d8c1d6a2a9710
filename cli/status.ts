import type { Progress } from "../lib/engine/host";
import { printable } from "../lib/share/printable";
import { formatBytes } from "../lib/text/format";

/** Work that is over sooner shows no progress at all. */
const FIRST_DRAW_MS = 400;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\u001b[K";

let drawn = false;

/** To be called before anything else is written to the terminal. */
export function eraseProgress(): void {
  if (drawn) process.stderr.write(ERASE_LINE);
  drawn = false;
}

/** Standard error: a line of progress on a terminal, and notes everywhere. */
export class Status {
  private readonly live: boolean;
  private nextDraw = performance.now() + FIRST_DRAW_MS;

  constructor(readonly quiet = false) {
    this.live = !quiet && process.stderr.isTTY && process.env.TERM !== "dumb";
  }

  readonly progress = ({ phase, done, total }: Progress): void => {
    if (this.live) this.show(`${phase}: ${Math.floor((100 * done) / (total || 1))}% of ${formatBytes(total)}`);
  };

  show(text: string): void {
    if (!this.live || performance.now() < this.nextDraw) return;
    this.nextDraw = performance.now() + REDRAW_MS;
    drawn = true;
    process.stderr.write(ERASE_LINE + printable(text).slice(0, (process.stderr.columns || 80) - 1));
  }

  note(text: string): void {
    eraseProgress();
    if (!this.quiet) process.stderr.write(`tfsift: ${printable(text)}\n`);
  }
}
