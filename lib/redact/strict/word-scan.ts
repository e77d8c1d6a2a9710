import { detach } from "../../source/source";
import { byteLocator, type Cuts, rejoinedPassages } from "../cuts";
import { findValues } from "../edits";
import type { Claim } from "../ledger";
import { decode, encode } from "../match/bytes";
import { NO_SEARCH } from "../match/search";
import { lineCursor, type Placement, packPlacements } from "../placed";
import { CUT_WORD, type Layer, type RewritePlan, type WordPlan } from "../plan";
import type { Segment } from "../segment";
import { linesOf } from "../view";
import { visitTokens } from "./tokens";

export interface WordScanArgs {
  plan: RewritePlan & { words: WordPlan };
  cuts: Cuts;
}

export interface Words {
  claims: Claim[];
  /** Tokens across a cut, whose halves are not to be judged on their own. */
  cutTokens: Placement[];
}

export const UNKNOWN_WORD = "not known to be harmless";

/** Lists the words that the rewriter will meet and not know, so that they can be numbered. */
export function unknownWords({ plan, cuts }: WordScanArgs): (segment: Segment) => Words {
  const seen = new Set<string>();
  return (segment) => {
    const { input, source, blocks } = segment;
    const { claims, cutTokens } = wordsAcrossCuts(plan, segment, cuts);
    const halves: Layer = { search: NO_SEARCH, placed: packPlacements(cutTokens) };
    const withoutHalves = { ...plan, layers: [...plan.layers, halves] };
    for (let block = blocks[0]; block < blocks[1]; block++) {
      const bytes = source.bytes(block);
      const lines = linesOf(source, input, block);
      const lineAt = lineCursor(bytes, lines);
      visitTokens(plan.words, bytes, findValues(withoutHalves, bytes, lines), ({ unknown }) => {
        for (const { word, from } of unknown) {
          if (seen.has(word)) continue;
          const value = detach(word);
          seen.add(value);
          claims.push({ kind: "name", value, reason: UNKNOWN_WORD, global: false, input, line: lineAt(from) });
        }
      });
    }
    return { claims, cutTokens };
  };
}

function wordsAcrossCuts(plan: WordScanArgs["plan"], segment: Segment, cuts: Cuts): Words {
  const { input, source } = segment;
  const words: Words = { claims: [], cutTokens: [] };
  for (const passage of rejoinedPassages(source, segment, cuts)) {
    const bytes = encode(passage.text);
    const locate = byteLocator(passage, bytes);
    visitTokens(plan.words, bytes, findValues(plan, bytes), (token) => {
      const whole = locate(token.from, token.to);
      if (whole.length < 2) return;
      words.cutTokens.push({ input, spans: whole, entry: CUT_WORD, casing: "lower" });
      for (const { from, to } of token.unknown) {
        const [value, spans] = [decode(bytes, from, to), locate(from, to)];
        words.claims.push({
          kind: "name",
          value,
          reason: UNKNOWN_WORD,
          global: false,
          input,
          line: spans[0].line,
          spans,
        });
      }
    });
  }
  return words;
}
