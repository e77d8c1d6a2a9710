import { join, linePassage, type Passage, slice } from "../../source/passage";
import type { Line } from "./line";
import {
  CUT_MARK,
  goesOn,
  hasLostSpace,
  looksOverlong,
  looksWrapped,
  marginLength,
  WHOLE_MARK,
  type Wrap,
} from "./wraps";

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
  lostSpace: boolean;
}

/** Puts together the lines that a console or a CI runner has cut. */
export class Rejoiner {
  private readonly held: Held[] = [];

  constructor(
    private readonly wrap: Wrap,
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
    const lostSpace = cut === "by-length" && hasLostSpace(text, this.wrap);
    const earlier = gitlab ? this.continuedStream(gitlab[1], gitlab[2]) : this.wrappedLine(text);
    const start = gitlab ? gitlab[0].length : earlier ? marginLength(text, this.wrap) : leadingNoise(text);
    const piece = linePassage(start > 0 ? text.slice(start) : text, number, start);

    if (earlier) {
      earlier.pieces.push(earlier.lostSpace ? join([slice(piece, 0, 0), piece], " ") : piece);
      earlier.lostSpace = lostSpace;
      earlier.last = number;
      earlier.cut = cut;
      return;
    }
    this.release(gitlab ? GITLAB_LOOKBACK : 0);
    if (gitlab || cut)
      this.held.push({ pieces: [piece], first: number, last: number, stream: gitlab?.[1] ?? "", cut, lostSpace });
    else this.emit(newLine(piece, number, number, false));
  }

  finish(): void {
    this.release(0);
  }

  private looksCut(text: string): boolean {
    return looksWrapped(text, this.wrap) || looksOverlong(text);
  }

  private continuedStream(stream: string, flag: string): Held | undefined {
    return flag === "+" ? this.held.findLast((line) => line.stream === stream) : undefined;
  }

  private wrappedLine(next: string): Held | undefined {
    if (this.held.length === 0) return undefined;
    const previous = this.held[this.held.length - 1];
    // Redaction may have left nothing of a marked line's rest.
    const continues = previous.cut === "marked" || (previous.cut && this.wrap.wrapped && next !== "");
    return continues && goesOn(previous.pieces[previous.pieces.length - 1].text, next, this.wrap)
      ? previous
      : undefined;
  }

  private release(keep: number): void {
    while (this.held.length > keep) {
      const { pieces, first, last, cut } = this.held.shift() as Held;
      this.emit(newLine(join(pieces, ""), first, last, cut !== undefined && !this.wrap.wrapped));
    }
  }
}

function newLine(passage: Passage, first: number, last: number, overlong: boolean): Line {
  return {
    passage,
    first,
    last,
    unit: "",
    origin: "",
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
