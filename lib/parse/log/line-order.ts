/** Something that is being put together from lines, and may get more while it is open. */
export interface Draft {
  readonly first: number;
  last: number;
  open: boolean;
}

/** A draft that gets no line for this long is finished: its writer has gone quiet. */
const PATIENCE_LINES = 1000;

/** Hands drafts on in order of their first lines, although writers interleave and finish in any order. */
export class LineOrder<Item extends Draft> {
  private waiting: Item[] = [];
  private next = 0;

  constructor(
    private readonly close: (draft: Item) => void,
    private readonly emit: (draft: Item) => void,
  ) {}

  add(draft: Item): void {
    let at = this.waiting.length;
    while (at > this.next && this.waiting[at - 1].first > draft.first) at--;
    if (at === this.waiting.length) this.waiting.push(draft);
    else this.waiting.splice(at, 0, draft);
  }

  /** Hands on what is ready when the reading has reached `line`. */
  release(line: number): void {
    while (this.next < this.waiting.length) {
      const draft = this.waiting[this.next];
      if (draft.open) {
        if (line - draft.last <= PATIENCE_LINES) break;
        this.close(draft);
      }
      this.next++;
      this.emit(draft);
    }
    if (this.next >= 256 && this.next * 2 >= this.waiting.length) {
      this.waiting = this.waiting.slice(this.next);
      this.next = 0;
    }
  }
}
