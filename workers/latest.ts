/** Work of which only the newest is wanted: starting one stops the one before. */
export class Latest {
  private controller = new AbortController();

  start(): AbortSignal {
    this.stop();
    this.controller = new AbortController();
    return this.controller.signal;
  }

  stop(): void {
    this.controller.abort();
  }
}

/** Shares one result among the calls that have the same keys. Other keys stop that work and start it anew. */
export class LatestResult<Result> {
  private readonly latest = new Latest();
  private held: { keys: readonly unknown[]; result: Promise<Result> } | undefined;

  get(keys: readonly unknown[], work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.held?.keys.every((key, index) => key === keys[index])) return this.held.result;
    const held = { keys, result: work(this.latest.start()) };
    this.held = held;
    // A failure is not kept, so that asking again tries again.
    held.result.catch(() => {
      if (this.held === held) this.held = undefined;
    });
    return held.result;
  }
}
