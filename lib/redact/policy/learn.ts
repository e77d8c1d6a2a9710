import { remembered } from "../../base/once";
import type { Pack } from "../../packs/pack";
import type { LineRange } from "../../source/source";
import type { Claim } from "../claim";
import { type Cuts, segmentKey } from "../rewrite/cuts";
import type { RunScan, ScanTable } from "../segment";
import { type SegmentMarks, sensitiveMarks, sensitiveNames } from "./context/marks";
import { Conversations } from "./context/stores";
import { hasSecretKeys } from "./settings/pack-secrets";
import { type SparedClaim, settleWithPacks } from "./settings/pack-sparing";
import { revisit, survey, valuesUnder, valuesUnderPackKeys } from "./survey";
import { type TeachingFile, taught, taughtMarks } from "./teaching";
import { type Tallied, Terms } from "./words/owner-words";

export const POLICY_SCANS = {
  sensitiveMarks: () => sensitiveMarks,
  survey,
  revisit,
  valuesUnder,
  valuesUnderPackKeys,
} satisfies ScanTable;

type Run = RunScan<typeof POLICY_SCANS>;

export interface Learnt {
  /** Everything private in the inputs, under any profile. */
  claims: Claim[];
  spared: SparedClaim[];
  /** The words in the owner's slots, for the review. */
  words: Tallied[];
  cuts: Cuts;
  /** Placeholders that the input already holds, in lower case. */
  taken: Set<string>;
}

const shared = remembered((text) => text);

/** A claim that comes from a worker has its own copy of each text, and a huge log has very many claims. */
function compact(claim: Claim): Claim {
  const { kind, reason, reach, value } = claim;
  return Object.assign(claim, {
    kind: shared(kind),
    reason: shared(reason),
    reach: shared(reach),
    value: shared(value),
  });
}

/** The result is the same however the work was shared out. */
export async function learn(runScan: Run, teaching: readonly TeachingFile[], packs: readonly Pack[]): Promise<Learnt> {
  const marks: SegmentMarks[] = [];
  for await (const found of runScan("sensitiveMarks", undefined as never, { phase: "indexing" })) marks.push(found);
  const names = sensitiveNames([...marks, ...teaching.map(taughtMarks)]);

  const claims: Claim[] = [];
  const terms = new Terms();
  const conversations = new Conversations();
  const cuts = new Map<string, LineRange[]>();
  const taken = new Set<string>();
  for await (const found of runScan("survey", { names, packs })) {
    for (const claim of found.claims) claims.push(compact(claim));
    for (const term of found.terms) terms.add(term);
    for (const turn of found.turns) conversations.add(turn, found.key);
    for (const placeholder of found.taken) taken.add(placeholder);
    if (found.cuts.length > 0) cuts.set(found.key, found.cuts);
  }

  for (const found of teaching.map((file) => taught(file, names))) {
    for (const claim of found.claims) claims.push(claim);
    for (const term of found.terms) terms.add(term);
  }

  const { revisits } = conversations;
  if (revisits.bySegment.size > 0) {
    const where = (input: number, lines: LineRange): boolean => revisits.bySegment.has(segmentKey(input, lines));
    for await (const found of runScan("revisit", { revisits, names }, { where }))
      for (const it of found) claims.push(compact(it));
  }
  if (packs.some(hasSecretKeys)) {
    for await (const found of runScan("valuesUnderPackKeys", { packs })) for (const it of found) claims.push(it);
  }
  return { ...settleWithPacks(claims, terms, packs), words: terms.inOwnersSlots(), cuts, taken };
}
