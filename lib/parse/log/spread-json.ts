import { LIMITS } from "../../base/limits";
import { join } from "../../source/passage";
import type { Line } from "./line";

const OPENING = /^[ \t]{0,8}\{$/;
const FIRST_MEMBER = /^[ \t]{1,16}"@\w+": /;

/** Makes one line again of each `TF_LOG=JSON` record that `jq` or an editor has spread over many. */
export class SpreadJson {
  private readonly held: Line[] = [];
  private chars = 0;

  constructor(private readonly emit: (line: Line) => void) {}

  add(line: Line): void {
    const { text } = line.passage;
    if (this.held.length > 0 && !this.goesOn(line)) this.finish();
    if (this.held.length === 0 && !(text.length < 10 && OPENING.test(text))) {
      this.emit(line);
      return;
    }
    this.held.push(line);
    this.chars += text.length;
    if (text.startsWith(this.held[0].passage.text.replace("{", "}"))) this.emitWhole();
  }

  /** Hands on, as they are, lines that were not a record after all. */
  finish(): void {
    if (this.held.length > 0) for (const line of this.take()) this.emit(line);
  }

  private goesOn({ head, unit, passage }: Line): boolean {
    if (head || unit !== this.held[0].unit || this.chars > LIMITS.recordChars) return false;
    return this.held.length > 1 ? /^[ \t}]/.test(passage.text) : FIRST_MEMBER.test(passage.text);
  }

  private emitWhole(): void {
    const lines = this.take();
    const passages = lines.map(({ passage }) => passage);
    const { last } = lines[lines.length - 1];
    this.emit({ ...lines[0], passage: join(passages, "\n"), last, rejoined: lines.some((it) => it.rejoined) });
  }

  private take(): Line[] {
    this.chars = 0;
    return this.held.splice(0);
  }
}
