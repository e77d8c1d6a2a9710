import { type Head, readInnerHead, readTornHead } from "./head";
import type { Line } from "./line";
import { CONSOLE, PROGRESS } from "./shapes";

/** Below TRACE, the level filter of Terraform up to 0.14 tears the start off some lines. This gives them a head. */
export class TornLines {
  /** The latest head of an old provider. */
  private head: Head | undefined;
  private previous: Line | undefined;
  /** How many lines in a row that provider has written. */
  private streak = 0;

  /** The line's own head, or the one that it has lost. */
  headOf(line: Line): Head | undefined {
    const head = line.head ?? this.lostHead(line.passage.text);
    const isOld = line.head !== undefined && (line.head === this.head || isOldProvider(line.head.logger));
    if (isOld) this.head = line.head;
    this.streak = isOld ? this.streak + 1 : 0;
    this.previous = line;
    return head;
  }

  skip(head: Head): void {
    const isOld = head === this.head || isOldProvider(head.logger);
    if (isOld) this.head = head;
    this.streak = isOld ? 1 : 0;
  }

  private lostHead(text: string): Head | undefined {
    if (!this.head || text === "" || (text[0] === " " && text[1] === " ")) return undefined;
    const isPartOfDump = (): boolean => this.isInsideDump() && !CONSOLE.test(text) && !PROGRESS.test(text);
    return readTornHead(text, this.head) ?? (isPartOfDump() ? { ...this.head, length: 0 } : undefined);
  }

  /** Whether the line before was a later line of a write that has a head on each line. */
  private isInsideDump(): boolean {
    if (this.streak < 2 || !this.previous?.head) return false;
    const text = this.previous.passage.text.slice(this.previous.head.length);
    return readInnerHead(text) === undefined && !/:\s*$|timestamp=|^-{53}/.test(text);
  }
}

/** `plugin.…`, as against `provider.…`. */
function isOldProvider(logger: string): boolean {
  return logger.length > "plugin.stdio".length && logger[1] === "l";
}
