export const MEANINGS = {
  runs: "commands that succeeded",
  credentials: "credentials gone, standard profile",
  identifiers: "identifiers gone, standard profile",
  names: "names gone, standard profile",
  "credentials-profile": "credentials gone, credentials profile",
  strict: "credentials, identifiers and names gone, strict profile",
  kept: "harmless strings that survive",
  "kept-strict": "harmless strings that survive, strict profile",
  shapes: "URLs and JSON that keep their shape",
  equal: "equal values that stay equal",
  different: "stand-ins that stand for one value",
  lines: "outputs with the input's number of lines",
  idempotent: "outputs that a second redaction leaves alone",
  versions: "tool and provider versions read",
  exchanges: "exchanges found and rightly paired",
  "exchanges-real": "reported exchanges that happened",
  resources: "exchanges tied to the right resource",
  changes: "planned changes found",
  "changes-real": "reported changes that were planned",
  findings: "expected findings raised, with evidence",
  "findings-expected": "errors and warnings that the case names (another may still be right)",
  quiet: "healthy runs with no error or warning",
  "same-diagnosis": "analyses that redaction leaves unchanged",
  "same-diagnosis-strict": "the same, strict profile",
};

export type Figure = keyof typeof MEANINGS;

/** Counts one trial towards a figure. The detail is kept if it is a miss. */
export type Count = (figure: Figure, hit: boolean, detail: string) => void;

interface Tally {
  hits: number;
  misses: string[];
}

export class Figures {
  private readonly tallies = new Map<string, Tally>();

  counterFor(caseName: string): Count {
    return (figure, hit, detail) => {
      const tally = this.tallies.get(figure) ?? { hits: 0, misses: [] };
      this.tallies.set(figure, tally);
      if (hit) tally.hits++;
      else tally.misses.push(`${caseName}: ${detail}`);
    };
  }

  /** NaN if the figure was not measured. */
  percent(figure: string): number {
    const tally = this.tallies.get(figure);
    return tally ? (100 * tally.hits) / (tally.hits + tally.misses.length) : Number.NaN;
  }

  misses(figure: string): string[] {
    return [...new Set(this.tallies.get(figure)?.misses)].sort();
  }

  *table(withMisses: boolean): Generator<string> {
    for (const [figure, meaning] of Object.entries(MEANINGS)) {
      const tally = this.tallies.get(figure);
      if (!tally) continue;
      const share = `${tally.hits}/${tally.hits + tally.misses.length}`;
      yield `${figure.padEnd(22)}${this.percent(figure).toFixed(1).padStart(6)}%  ${share.padEnd(12)}${meaning}`;
      if (withMisses) for (const miss of this.misses(figure)) yield `    ${miss}`;
    }
  }
}
