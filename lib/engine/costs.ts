// What the redaction costs the diagnosis: the findings that only the owner's own values would give.
import { oncePer } from "../base/once";
import { lastAtMost } from "../base/sorted";
import { keptEdits } from "../redact/rewrite/kept-edits";
import { lineCursor } from "../redact/rewrite/placed";
import { FATES, fateOf, type Replacements } from "../redact/rewrite/replacements";
import { linesOf } from "../redact/rewrite/view";
import type { Finding } from "../rules/rule";
import type { Place, RawSource } from "../source/source";
import type { Session } from "./session";

/** A finding that the redacted log does not give. */
export interface Cost {
  rule: string;
  place: Place;
  /** The entries to keep for it to come back. None if those on its own lines are not enough. */
  needs: number[];
  /** False if the log is too large to try: `needs` is then all that was removed from the finding's lines. */
  isTried: boolean;
}

/** Each trial analyses the whole log anew. These bound all the trials of one question. */
const MOST_TRIALS = 40;
const TRIAL_BYTES = 24 * 2 ** 20;

/** No decision changes what these are, so they are worked out once. */
const plainFindings = oncePer(async (session: Session): Promise<Finding[]> => {
  const replacements = session.subject.replacements as Replacements;
  const all = [...replacements.fates.keys()].filter((entry) => canBeKept(replacements, entry));
  return (await session.analyseUnder(keeping(replacements, all))).findings;
});

export async function findCosts(session: Session, signal?: AbortSignal): Promise<Cost[]> {
  const { replacements } = session.subject;
  if (!replacements?.fates.some((_, entry) => canBeKept(replacements, entry))) return [];
  const { findings } = await session.analyse();
  const lost = (await plainFindings(session)).filter((it) => it.evidence.length > 0 && !isAmong(it, findings));
  const bytes = session.inputs.reduce((sum, input) => sum + input.bytes, 0);
  let trials = Math.min(MOST_TRIALS, Math.floor(TRIAL_BYTES / bytes));

  const costs: Cost[] = [];
  for (const finding of lost) {
    const restores = async (entries: readonly number[]): Promise<boolean> =>
      trials-- > 0 && isAmong(finding, (await session.analyseUnder(keeping(replacements, entries), signal)).findings);
    const suspects = [...new Set(finding.evidence.flatMap((it) => replacedAt(it, session.raw, replacements)))];
    const isTried = trials > 0;
    const needs = !isTried ? suspects : (await restores(suspects)) ? await fewest(suspects, restores) : [];
    const [{ input, lines }] = finding.evidence;
    costs.push({ rule: finding.rule, place: { input, lines }, needs, isTried });
  }
  return costs;
}

/** A credential is never suggested. */
function canBeKept(replacements: Replacements, entry: number): boolean {
  return ["word", "identifier", "chosen"].includes(fateOf(replacements, entry));
}

function keeping(replacements: Replacements, entries: readonly number[]): Replacements {
  const fates = replacements.fates.slice();
  for (const entry of entries) fates[entry] = FATES.indexOf("kept");
  return { ...replacements, fates };
}

/** Line N is line N under any settings, so a finding is known by its rule and its evidence. */
function isAmong({ rule, evidence }: Finding, others: readonly Finding[]): boolean {
  const isCited = ({ input, lines }: Place): boolean =>
    evidence.some((it) => it.input === input && it.lines[0] <= lines[1] && lines[0] <= it.lines[1]);
  return others.some((other) => other.rule === rule && other.evidence.some(isCited));
}

function replacedAt(
  { input, lines: [first, last] }: Place,
  raw: readonly RawSource[],
  replacements: Replacements,
): number[] {
  const source = raw[input];
  const entries: number[] = [];
  for (let block = lastAtMost(source.firstLines, first); source.firstLines[block] <= last; block++) {
    const [bytes, lines] = [source.bytes(block), linesOf(source, input, block)];
    const lineAt = lineCursor(bytes, lines);
    for (const { entry, from } of keptEdits(replacements).of(bytes, lines)) {
      const line = lineAt(from);
      if (line >= first && line <= last && canBeKept(replacements, entry)) entries.push(entry);
    }
  }
  return entries;
}

/** Drops ever smaller shares of the entries, for as long as the rest is enough. */
async function fewest(entries: number[], isEnough: (entries: number[]) => Promise<boolean>): Promise<number[]> {
  let needed = entries;
  for (let share = needed.length; share > 1; ) {
    share = Math.ceil(share / 2);
    for (let at = 0; at < needed.length; ) {
      const rest = needed.toSpliced(at, share);
      if (rest.length > 0 && (await isEnough(rest))) needed = rest;
      else at += share;
    }
  }
  return needed;
}
