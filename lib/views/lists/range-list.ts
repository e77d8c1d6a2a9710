import { lastAtMost } from "../../base/sorted";

/** A rising sequence of numbers, kept as runs: millions of shown lines are mostly a few long stretches. */
export class RangeList {
  private readonly starts: number[] = [];
  /** The position in the sequence of each run's start. */
  private readonly positions: number[] = [];
  private next = Number.NaN;
  length = 0;

  /** `first` must be above everything added before. */
  add(first: number, last: number = first): void {
    if (last < first) return;
    if (first !== this.next) {
      this.starts.push(first);
      this.positions.push(this.length);
    }
    this.length += last - first + 1;
    this.next = last + 1;
  }

  at(position: number): number {
    const run = lastAtMost(this.positions, position);
    return this.starts[run] + position - this.positions[run];
  }

  slice(from: number, to: number): number[] {
    return Array.from({ length: Math.max(Math.min(to, this.length) - from, 0) }, (_, index) => this.at(from + index));
  }

  /** The position of the first number that is not below `value`; `length` if there is none. */
  positionOf(value: number): number {
    if (this.length === 0 || value <= this.starts[0]) return 0;
    const run = lastAtMost(this.starts, value);
    return Math.min(this.positions[run] + value - this.starts[run], this.positions[run + 1] ?? this.length);
  }
}
