import { pauser } from "../base/steps";
import type { Session } from "../engine/session";
import { blockCount, type RedactedSource } from "../source/source";
import { PLACEHOLDER } from "../text/placeholders";
import { isEnglishWord, isKnownRun } from "../text/vocabulary/vocabulary";
import { runsOf } from "../text/words";
import { redactionOf } from "./material";

/** A note as it will leave. */
export interface NoteReview {
  text: string;
  /** Where it has uncommon words that the log lacks, and so that the review of the log did not show. */
  marks: { from: number; to: number }[];
}

/** About 20 MB of each input. A word that comes only after that is marked too, which errs on the safe side. */
const BLOCKS_SEARCHED = 300;
const CONTRACTION_PART = /^(?:(?:do|does|did|is|was|were|are|has|have|[cw]ould|should)n|ll|ve|re)$/;

export async function reviewNote(session: Session, note: string, signal?: AbortSignal): Promise<NoteReview> {
  const text = await redactionOf(session).redactText(note.trim());
  const blanked = text.replace(PLACEHOLDER, (placeholder) => " ".repeat(placeholder.length));
  let to = 0;
  const uncommon = runsOf(blanked).flatMap((run) => {
    to = blanked.indexOf(run, to) + run.length;
    return isUncommon(run) ? [{ word: run.toLowerCase(), from: to - run.length, to }] : [];
  });
  const own = await absentFrom(session.sources, new Set(uncommon.map(({ word }) => word)), signal);
  return { text, marks: uncommon.filter(({ word }) => own.has(word)).map(({ from, to }) => ({ from, to })) };
}

function isUncommon(run: string): boolean {
  const word = run.toLowerCase();
  return !isKnownRun(run) && !isEnglishWord(word) && !CONTRACTION_PART.test(word);
}

async function absentFrom(
  sources: readonly RedactedSource[],
  words: Set<string>,
  signal: AbortSignal | undefined,
): Promise<Set<string>> {
  const pause = pauser(signal);
  for (const source of sources) {
    for (let block = 0; block < Math.min(blockCount(source), BLOCKS_SEARCHED) && words.size > 0; block++) {
      for (const run of runsOf(source.text(block).toLowerCase())) words.delete(run);
      await pause();
    }
  }
  return words;
}

export function markedWords({ text, marks }: NoteReview): string[] {
  return [...new Set(marks.map(({ from, to }) => text.slice(from, to)))];
}
