import { groupBy } from "../../../base/group";
import { isPlaceholder } from "../../../text/placeholders";
import {
  isCompoundWord,
  isEnglishWord,
  isPlainWord,
  isStructureWord,
  REGION,
  unknownParts,
} from "../../../text/vocabulary/vocabulary";
import { partsOf, runsOf } from "../../../text/words";
import { type Claim, UNVOUCHED } from "../../claim";
import type { Term } from "../findings";
import { holdsPlaceholder } from "../looks";
import { isVendorName } from "../values/vendors";
import * as EVIDENCE from "./evidence";

const { CHOICE, CODE, KEY, LABEL, LOOSE, MAYBE_TYPE, NAME, PATH, PROVIDER, SPOKEN, TYPE, WHOLE_NAME } = EVIDENCE;

/** A word or a name in any letter case, with all the evidence of it. `text` is its first spelling. */
export interface Tallied extends Term {
  spellings: string[];
  /** The parts of its spellings that the vocabulary lacks, once they have been asked for. */
  unknown?: string[];
}

const VENDOR_EVIDENCE = [KEY, PATH, CHOICE, CODE];
const SHORTEST_TELLING = 5;

/** Steps 4 and 5 of the policy: with the whole input read, tells the vendor's words from the owner's. */
export class Terms {
  private readonly all = new Map<string, Tallied>();
  /** Short words that several of the vendor's choices share, and that it puts in the names it makes up. */
  private readonly abbreviations = new Set<string>();

  add({ text, evidence, input, line }: Term): void {
    const key = text.toLowerCase();
    const known = this.all.get(key);
    if (!known) this.all.set(key, { text, evidence, input, line, spellings: [text] });
    else {
      known.evidence |= evidence;
      if (!known.spellings.includes(text)) known.spellings.push(text);
    }
  }

  /** Before `close`. */
  copy(): Terms {
    const copy = new Terms();
    for (const [key, term] of this.all) copy.all.set(key, { ...term, spellings: [...term.spellings] });
    return copy;
  }

  providers(): Set<string> {
    return new Set([...this.all].filter(([, { evidence }]) => evidence & PROVIDER).map(([name]) => name));
  }

  /** A provider's name, or a word of one of its resource types. */
  isType(text: string): boolean {
    return (this.evidenceOf(text) & TYPE) !== 0;
  }

  /** It was seen as a name, or as the vendor's. */
  isExplained(text: string): boolean {
    return (this.evidenceOf(text) & ~(LOOSE | SPOKEN)) !== 0;
  }

  /** Call it once, when all terms are in and before any word is judged. */
  close(): void {
    const choices = [...this.all].filter(
      ([text, { evidence }]) => evidence & CHOICE && /^[a-z\d]+(?:_[a-z\d]+)+$/.test(text),
    );
    for (const [word, uses] of groupBy(
      choices.flatMap(([text]) => runsOf(text)),
      (run) => run,
    )) {
      if (word.length <= 4 && uses.length >= 3) this.abbreviations.add(word);
    }
    for (const term of [...this.all.values()].filter(({ evidence }) => evidence & MAYBE_TYPE)) {
      const runs = runsOf(term.text);
      if (!(this.evidenceOf(runs[0]) & PROVIDER) && !isVendorName(runs[0])) continue;
      for (const text of runs) this.add({ ...term, text, evidence: TYPE });
    }
  }

  /** The words that go, and the names inside which further words go. What only `strict` removes comes last. */
  claims(): Claim[] {
    const terms = [...this.all.values()];
    const words = terms.filter(({ text }) => isWord(text) && !alwaysStays(text));
    const phrases = new Map(
      terms.filter((term) => !isWord(term.text) && isOwnPhrase(term)).map((term) => [term, this.wordsIn(term)]),
    );
    const standard = this.claimsUnder(words, phrases, false);
    const claimed = new Set(standard.map(({ value, reach }) => `${reach} ${value}`));
    const strict = this.claimsUnder(words, phrases, true).filter(
      ({ value, reach }) => !claimed.has(`${reach} ${value}`),
    );
    return [...standard, ...strict.map((claim): Claim => ({ ...claim, isStrict: true }))];
  }

  /** The words that were seen in the owner's slots, whether they go or stay. */
  inOwnersSlots(): Tallied[] {
    const isWorthALook = (term: Tallied): boolean =>
      (term.evidence & (/^\d+$/.test(term.text) ? NAME : NAME | LABEL)) !== 0 ||
      ((term.evidence & (LOOSE | CHOICE)) !== 0 && unknownOf(term).length > 0);
    return [...this.all.values()].filter((term) => isWord(term.text) && !alwaysStays(term.text) && isWorthALook(term));
  }

  private wordsIn({ text }: Tallied): Tallied[] {
    return runsOf(text).flatMap((run) => (goesInPhrase(run) && this.all.get(run.toLowerCase())) || []);
  }

  private claimsUnder(words: readonly Tallied[], phrases: ReadonlyMap<Tallied, Tallied[]>, isStrict: boolean): Claim[] {
    const going = new Set(words.filter((word) => this.goesEverywhere(word, isStrict)));
    // A key or a choice that was made from the owner's word is no less the owner's.
    const telling = new Set([...going].filter(isTelling).map(({ text }) => text.toLowerCase()));
    for (const word of words) {
      if (!going.has(word) && unknownOf(word).some((part) => telling.has(part))) going.add(word);
    }
    const claims: Claim[] = [];
    const inPhrases = new Set<Tallied>();
    for (const term of this.all.values()) {
      if (going.has(term)) claims.push(claimOf(term, "words"));
      const staying = phrases.get(term)?.filter((part) => !going.has(part)) ?? [];
      if (staying.length === 0) continue;
      claims.push({ ...claimOf(term, "words"), isPhrase: true });
      for (const part of staying) {
        if (!inPhrases.has(part)) claims.push({ ...claimOf(part, "phrases"), input: term.input, line: term.line });
        inPhrases.add(part);
      }
    }
    return claims;
  }

  private goesEverywhere(term: Tallied, isStrict: boolean): boolean {
    const { text, evidence } = term;
    const word = text.toLowerCase();
    if (evidence & EVIDENCE.ERROR_NUMBER && !(evidence & (NAME | LABEL))) return false;
    if (/^\d+$/.test(word)) return unknownOf(term).length > 0 || (word.length >= 5 && (evidence & WHOLE_NAME) !== 0);
    if (word.length <= 2 && /^[a-z\d]+$/.test(word)) return false;
    if (this.isVouchedFor(word, isStrict)) return false;
    if (
      unknownOf(term).some((part) => !this.isVouchedFor(part, isStrict) && !this.isEveryday(part, evidence, isStrict))
    )
      return true;
    // An ordinary word that is a name by itself, or also labels a block, cannot be told from that word elsewhere.
    const isOwn = evidence & WHOLE_NAME || (evidence & NAME && evidence & LABEL && !(evidence & SPOKEN));
    if (!isOwn || evidence & (KEY | PATH | CHOICE | CODE) || REGION.test(word)) return false;
    return !partsOf(text).every((part) => isStructureWord(part.toLowerCase()) || /^\d/.test(part));
  }

  private isEveryday(word: string, evidence: number, isStrict: boolean): boolean {
    if (isStrict) return false;
    if (!(evidence & NAME) && ((!(evidence & LABEL) && isCompoundWord(word)) || isVendorName(word))) return true;
    return ((evidence | this.evidenceOf(word)) & SPOKEN) !== 0 && isEnglishWord(word);
  }

  private isVouchedFor(word: string, isStrict: boolean): boolean {
    const evidence = this.evidenceOf(word);
    const witnesses = VENDOR_EVIDENCE.filter((bit) => evidence & bit).length;
    if (evidence & TYPE || witnesses >= 2 || this.abbreviations.has(word)) return true;
    const isOwners = evidence & NAME || (evidence & LABEL && evidence & PATH);
    return !isOwners && (isStrict ? (evidence & (KEY | CODE)) !== 0 : witnesses > 0);
  }

  private evidenceOf(text: string): number {
    return this.all.get(text.toLowerCase())?.evidence ?? 0;
  }
}

function isWord(text: string): boolean {
  return /^[\p{L}\p{N}\p{M}]+$/u.test(text);
}

function alwaysStays(word: string): boolean {
  return /^(?:[a-z\d]|x{3,})$/i.test(word) || isPlainWord(word.toLowerCase()) || isPlaceholder(word);
}

function goesInPhrase(word: string): boolean {
  return !alwaysStays(word) && !/^(?:\d{1,3}|v\d{1,2})$/i.test(word);
}

function unknownOf(term: Tallied): string[] {
  term.unknown ??= term.spellings.flatMap(unknownParts);
  return term.unknown;
}

function isTelling(term: Tallied): boolean {
  return (term.evidence & NAME) !== 0 && term.text.length >= SHORTEST_TELLING && unknownOf(term).length > 0;
}

function isOwnPhrase({ text, evidence }: Tallied): boolean {
  if (!(evidence & (NAME | LABEL)) || evidence & (KEY | CHOICE | TYPE | PATH)) return false;
  if (text.length < 5 || REGION.test(text) || holdsPlaceholder(text)) return false;
  // Where it may be a value of any kind, only what is spelled as people spell names.
  if (!(evidence & NAME) && !/^[\p{L}\d._]+(?:[ -]+[\p{L}\d._]+)+$/u.test(text)) return false;
  const runs = runsOf(text);
  const isConstant = /^[A-Z\d_]+$/.test(text) && runs.every((run) => unknownParts(run).length === 0);
  if (isConstant || (!(evidence & NAME) && isVendorName(runs[0]))) return false;
  return (
    ((evidence & NAME) !== 0 && runs.length > 2 && !text.includes(" ")) ||
    !runs.every((run) => isStructureWord(run.toLowerCase()) || /^\d/.test(run))
  );
}

function claimOf({ text, evidence, input, line }: Tallied, reach: Claim["reach"]): Claim {
  if (/^\d{6,}$/.test(text)) return { kind: "object-id", reason: "a long number", value: text, reach, input, line };
  const reason = evidence & (NAME | LABEL) ? "a word of a name or a description" : UNVOUCHED;
  return { kind: "name", reason, value: text, reach, input, line };
}
