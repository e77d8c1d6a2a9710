import fc from "fast-check";
import { Problem } from "../../lib/base/errors";
import { PROFILES, type Profile } from "../../lib/redact/settings";
import { openTexts } from "../../lib/testing/open";
import { madeUp, outputOf } from "../../lib/testing/redaction";
import { inputTexts, loadCases } from "../cases";
import { mutation, offsetIn, position, wrapping } from "./mutations";

export interface Trial {
  text: string;
  profile: Profile;
  blockBytes: number;
  /** Credentials in the text that nothing could fail to recognise. */
  secrets: string[];
}

const EXCERPT_CHARACTERS = 20_000;
/** Refusing an input is an answer, not a failure. */
const REFUSALS = ["empty", "not-text", "encoding", "state-file", "saved-plan"];
const PREFIXED_TOKEN = /(?<=[\s"'=:])(?:ghp_\w{36}|glpat-[\w-]{20}|AKIA[A-Z0-9]{16}|hvs\.[\w-]{24,})(?=[\s"'])/g;

const CARRIERS: ((secret: string) => string)[] = [
  (secret) => ` password=${secret} `,
  (secret) => ` "client_secret":"${secret}" `,
  (secret) => ` Authorization: Bearer ${secret}\n`,
  (secret) => ` postgres://app:${secret}@localhost/app `,
  (secret) => ` ghp_${secret} `,
];

const LOGS = loadCases().map((it) => inputTexts(it)[0]);

const excerpt = fc.tuple(fc.constantFrom(...LOGS), position).map(([log, at]) => {
  const start = log.lastIndexOf("\n", offsetIn({ length: Math.max(log.length - EXCERPT_CHARACTERS, 0) }, at)) + 1;
  return log.slice(start, start + EXCERPT_CHARACTERS);
});

/** A fresh secret, once with what gives it away and once bare, each anywhere at all. */
const planting = fc.tuple(fc.nat(), fc.constantFrom(...CARRIERS), position, position).map(([seed, carry, at, echo]) => {
  const secret = madeUp(36, seed % 1_000_000);
  const plant = (text: string): string => {
    const [first, second] = [offsetIn(text, Math.min(at, echo)), offsetIn(text, Math.max(at, echo))];
    const [one, other] = at < echo ? [carry(secret), secret] : [secret, carry(secret)];
    return text.slice(0, first) + one + text.slice(first, second) + other + text.slice(second);
  };
  return { secret, plant };
});

const trial: fc.Arbitrary<Trial> = fc
  .record({
    excerpt,
    mutations: fc.array(mutation, { maxLength: 8 }),
    planting,
    wrap: wrapping,
    profile: fc.constantFrom(...PROFILES),
    blockBytes: fc.constantFrom(500, 4000, 100_000),
  })
  .map(({ excerpt, mutations, planting, wrap, profile, blockBytes }) => {
    const text = wrap(planting.plant(mutations.reduce((it, mutate) => mutate(it), excerpt)));
    return { text, profile, blockBytes, secrets: [planting.secret, ...(text.match(PREFIXED_TOKEN) ?? [])] };
  });

/** The same for the same seed, as long as the corpus and the mutations are. */
export function trialOf(seed: number): Trial {
  return fc.sample(trial, { seed, numRuns: 1, unbiased: true })[0];
}

/** What went wrong in redacting and analysing it, if anything did. */
export async function failureOf({ text, profile, blockBytes, secrets }: Trial): Promise<string | undefined> {
  try {
    const session = await openTexts([text], { profile, blockBytes, segmentBytes: 2 * blockBytes });
    if (!session.redaction) return "nothing was redacted";
    const output = await outputOf(session.redaction);
    await session.analyse();
    await session.redaction.review.left();
    if (secrets.some((secret) => output.includes(secret))) return "a secret survives";
    return lineCount(output) === lineCount(text) ? undefined : "the number of lines changes";
  } catch (error) {
    if (error instanceof Problem && REFUSALS.includes(error.code)) return undefined;
    return error instanceof Error ? error.stack : String(error);
  }
}

function lineCount(text: string): number {
  return text.split("\n").length;
}
