import type { Claim } from "../claim";
import { compilePattern } from "../policy/settings/patterns";
import type { Cuts } from "../rewrite/cuts";
import type { RedactScan } from "../scans";
import { type Decision, decided, type Settings } from "../settings";
import type { Ledger, Recorded } from "./ledger";

/** A decision, with what it removes from this log. */
export interface Applied {
  decision: Decision;
  recorded: Recorded | undefined;
}

/** Throws a `bad-settings` Problem before any work is done. */
export function validatePatterns(settings: Settings): void {
  for (const pattern of decided(settings, "remove-pattern")) compilePattern(pattern);
}

function keyOf({ action, text }: Decision): string {
  return `${action} ${text}`;
}

/** Remembers what each decision found, so that only a new key or expression costs a pass over the log. */
export class Decisions {
  private readonly recorded = new Map<string, Recorded>();

  constructor(
    private readonly ledger: Ledger,
    private readonly runScan: RedactScan,
    private readonly cuts: Cuts,
  ) {}

  async apply(decisions: readonly Decision[]): Promise<Applied[]> {
    const applied: Applied[] = [];
    for (const decision of decisions) {
      applied.push({
        decision,
        recorded: decision.action.startsWith("remove") ? await this.record(decision) : undefined,
      });
    }
    this.ledger.numberChosen([...new Set(applied.flatMap(({ recorded }) => [...(recorded?.reaches.keys() ?? [])]))]);
    return applied;
  }

  /** For decisions that have been applied before. */
  recall(decisions: readonly Decision[]): Applied[] {
    return decisions.map((decision) => ({ decision, recorded: this.recorded.get(keyOf(decision)) }));
  }

  private async record(decision: Decision): Promise<Recorded> {
    const key = keyOf(decision);
    const recorded = this.recorded.get(key) ?? this.ledger.record(await this.claimsOf(decision), "settings");
    this.recorded.set(key, recorded);
    return recorded;
  }

  private async claimsOf({ action, text }: Decision): Promise<Claim[]> {
    if (action === "remove") {
      return text.split("\n").map((line) => {
        return { kind: "custom", value: line.trim(), reason: "you chose it", reach: "anywhere", input: 0, line: 0 };
      });
    }
    const options = { phase: "searching" } as const;
    const scan =
      action === "remove-key"
        ? this.runScan("valuesUnder", { key: text }, options)
        : this.runScan("patternMatches", { pattern: text, cuts: this.cuts }, options);
    const claims: Claim[][] = [];
    for await (const found of scan) claims.push(found);
    return claims.flat();
  }
}
