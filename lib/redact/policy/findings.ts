import type { Passage } from "../../source/passage";
import { detach } from "../../source/source";
import { takenBy } from "../../text/placeholders";
import type { Cause, Claim, Reach } from "../claim";

/** A word or a name, with one thing that its place tells of whose it is: bits of `evidence.ts`. */
export interface Term {
  text: string;
  evidence: number;
  input: number;
  line: number;
}

/** What a stretch of an input adds to what the same worker has reported before. */
export interface Found {
  claims: Claim[];
  terms: Term[];
  /** Placeholders that the input holds already, in lower case. */
  taken: string[];
}

const MOST_REPORTED = 500_000;

/** Collects what the policy finds. It reports a value or a term once, and every place that a search would miss. */
export class Findings {
  input = 0;
  /** How many claims were bound to a place. A text that adds to it must be read wherever it stands. */
  placements = 0;
  private found: Found = { claims: [], terms: [], taken: [] };
  private readonly values = new Map<string, Claim[]>();
  private readonly terms = new Map<string, number>();

  /** `readHidden` looks into a text that goes whole, since what it holds may stand elsewhere in the clear. */
  constructor(readonly readHidden: (text: string, at: Passage) => void) {}

  /** The value goes wherever a search finds it. */
  claim(cause: Cause, at: Passage, reach: Reach, value = at.text): void {
    const earlier = this.values.get(value);
    if (earlier?.some((it) => it.kind === cause.kind && it.isGuess === cause.isGuess && it.reach === reach)) return;
    if (this.values.size >= MOST_REPORTED) this.values.clear();
    const claim = this.claimOf(cause, value, reach, at.lineAt(0));
    this.values.set(claim.value, [...(earlier ?? []), claim]);
    this.found.claims.push(claim);
  }

  /** The value goes from this very place, and as far beyond it as `reach` says. */
  place(cause: Cause, at: Passage, reach: Reach = "placed", value = at.text): void {
    const spans = at.locate(0, at.text.length);
    this.placements++;
    if (spans.length > 0) this.found.claims.push({ ...this.claimOf(cause, value, reach, spans[0].line), spans });
    else if (reach !== "placed") this.claim(cause, at, reach, value);
  }

  term(text: string, evidence: number, at: Passage): void {
    const known = this.terms.get(text) ?? 0;
    if ((known | evidence) === known) return;
    if (this.terms.size >= MOST_REPORTED) this.terms.clear();
    const own = detach(text);
    this.terms.set(own, known | evidence);
    this.found.terms.push({ text: own, evidence, input: this.input, line: at.lineAt(0) });
  }

  reservePlaceholders(text: string): void {
    for (const placeholder of takenBy(text)) this.found.taken.push(detach(placeholder));
  }

  /** All since the last call. */
  take(): Found {
    const { found } = this;
    this.found = { claims: [], terms: [], taken: [] };
    return { ...found, taken: [...new Set(found.taken)] };
  }

  private claimOf({ kind, reason, isGuess }: Cause, value: string, reach: Reach, line: number): Claim {
    const claim: Claim = { kind, reason, value: detach(value), reach, input: this.input, line };
    if (isGuess) claim.isGuess = true;
    return claim;
  }
}
