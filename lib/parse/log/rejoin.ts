import { join, linePassage, type Passage } from "../../source/passage";
import type { Line } from "./line";
import { startsAfresh } from "./shapes";
import type { Traits } from "./traits";
import { CUT_MARK, looksOverlong, looksWrapped, WHOLE_MARK } from "./wraps";

// The last character is a space, or "+" to go on with that stream's previous line.
const GITLAB_PREFIX = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}Z ([0-9a-f]{2}[OE])([ +]|$)/;
const POWERSHELL_EMPTY_LINE = "System.Management.Automation.RemoteException";
/** How many lines of other streams may come between two pieces of a GitLab line. */
const GITLAB_LOOKBACK = 16;

interface Held {
  pieces: Passage[];
  first: number;
  last: number;
  /** GitLab's stream, or "". */
  stream: string;
  cut: "marked" | "by-length" | undefined;
}

/** Puts together the lines that a console or a CI runner has cut. */
export class Rejoiner {
  private readonly held: Held[] = [];

  constructor(
    private readonly traits: Traits,
    private readonly emit: (line: Line) => void,
  ) {}

  get holdsLines(): boolean {
    return this.held.length > 0;
  }

  add(physical: string, number: number): void {
    const mark = physical[physical.length - 1];
    const marked = mark === CUT_MARK || mark === WHOLE_MARK;
    const text = marked ? physical.slice(0, -1) : physical === POWERSHELL_EMPTY_LINE ? "" : physical;
    const gitlab = text[26] === "Z" ? GITLAB_PREFIX.exec(text) : null;
    const cut = mark === CUT_MARK ? "marked" : !marked && this.looksCut(text) ? "by-length" : undefined;
    const start = gitlab ? gitlab[0].length : leadingNoise(text);
    const piece = linePassage(start > 0 ? text.slice(start) : text, number, start);

    const earlier = gitlab ? this.continuedStream(gitlab[1], gitlab[2]) : this.wrappedLine(text);
    if (earlier) {
      earlier.pieces.push(piece);
      earlier.last = number;
      earlier.cut = cut;
      return;
    }
    this.release(gitlab ? GITLAB_LOOKBACK : 0);
    if (gitlab || cut) this.held.push({ pieces: [piece], first: number, last: number, stream: gitlab?.[1] ?? "", cut });
    else this.emit(newLine(piece, number, number, false));
  }

  finish(): void {
    this.release(0);
  }

  private looksCut(text: string): boolean {
    return looksWrapped(text, this.traits) || looksOverlong(text);
  }

  private continuedStream(stream: string, flag: string): Held | undefined {
    return flag === "+" ? this.held.findLast((line) => line.stream === stream) : undefined;
  }

  private wrappedLine(next: string): Held | undefined {
    if (this.held.length === 0) return undefined;
    const previous = this.held[this.held.length - 1];
    // Redaction may have left nothing of a marked line's rest.
    const continues = previous.cut === "marked" || (previous.cut && this.traits.wrapped && next !== "");
    return continues && !startsAfresh(next) ? previous : undefined;
  }

  private release(keep: number): void {
    while (this.held.length > keep) {
      const { pieces, first, last, cut } = this.held.shift() as Held;
      this.emit(newLine(join(pieces, ""), first, last, cut !== undefined && !this.traits.wrapped));
    }
  }
}

function newLine(passage: Passage, first: number, last: number, overlong: boolean): Line {
  return {
    passage,
    first,
    last,
    unit: "",
    stdout: false,
    head: undefined,
    extra: undefined,
    rejoined: last > first,
    overlong,
  };
}

/** A BOM, where files were concatenated, and NULs, where one was truncated while it was written. */
function leadingNoise(text: string): number {
  let length = 0;
  while (text[length] === "\0" || text[length] === "\ufeff") length++;
  return length;
}
