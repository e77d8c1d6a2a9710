import { Problem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { pauser, runInSlices, type Steps } from "../base/steps";
import { compare } from "../compare/compare";
import type { Both, Comparison, Side, SideName } from "../compare/comparison";
import { resourcesNamedBy } from "../model/run/named-resources";
import { readPicture } from "../model/run/read";
import { diagnose } from "../rules/diagnose";
import { blockCount, type Place, type RedactedSource, type Source } from "../source/source";
import { TELLING_PLACEHOLDER } from "../text/placeholders";
import type { RunRow } from "./report";
import type { Session } from "./session";

/** The lines of one side of a comparison. */
export interface Extent {
  places: Place[];
  /** Only this Terragrunt unit, whose lines lie among those of others. */
  unit?: string;
}

/** Placeholders that a log may hold by chance. They count only where nothing is left to redact. */
const NAME_WITH_NUMBER = /\b(?:(?:account|org|user|bucket|host|id)\d|2[45]\d(?:\.\d+){3})/i;

/** `files` count the files as they were given, of which an archive is one. */
export function extentOfFiles({ inputs }: Pick<Session, "inputs">, files: readonly number[]): Extent {
  const whole = inputs.map(({ lines }, input): Place => ({ input, lines: [1, lines] }));
  return { places: whole.filter(({ input }) => files.includes(inputs[input].file)) };
}

export function extentOfRun({ place, output, unit }: RunRow): Extent {
  const places = output ? [place, output] : [place];
  return { places: places.sort((a, b) => a.lines[0] - b.lines[0]), unit: unit || undefined };
}

/** The last run that repeats a command, and the one before it that it repeats. Or else the last two. */
export function likeliestPair(runs: readonly RunRow[]): Both<RunRow> | undefined {
  const twinOf = (run: RunRow): RunRow | undefined =>
    runs.findLast(({ index, command, unit }) => index < run.index && command === run.command && unit === run.unit);
  const bad = runs.findLast((run) => run.command !== "init" && twinOf(run)) ?? runs.at(-1);
  const good = bad && (twinOf(bad) ?? runs.at(-2));
  return good && bad && { good, bad };
}

/** Each side is analysed by itself. The two share the session's placeholders, unless they came with their own. */
export function compareExtents(session: Session, extents: Both<Extent>, signal?: AbortSignal): Promise<Comparison> {
  return runInSlices(comparing(session.raw, session.sources, extents), pauser(signal));
}

function* comparing(
  raw: readonly Source[],
  sources: readonly RedactedSource[],
  extents: Both<Extent>,
): Steps<unknown, Comparison> {
  const good = yield* readSide(sources, extents.good, "good");
  const bad = yield* readSide(sources, extents.bad, "bad");
  const inputs = [extents.good, extents.bad].map(({ places }) => places.map(({ input }) => input));
  const unshared = inputs.flat().filter((input) => !inputs.every((side) => side.includes(input)));
  let numberedApart = false;
  for (const input of unshared) numberedApart ||= yield* wasRedacted(raw[input], sources[input]);
  return yield* compare({ good, bad }, numberedApart);
}

function* readSide(sources: readonly RedactedSource[], { places, unit }: Extent, name: SideName): Steps<unknown, Side> {
  const picture = yield* readPicture(sources, { read: places, keptChars: LIMITS.comparedTrafficChars });
  const runs = picture.runs.filter((run) => unit === undefined || run.unit === unit);
  if (runs.length === 0) {
    throw new Problem("empty", `The ${name} input holds no log, plan or error, so there is nothing to compare.`);
  }
  const named = new Set(unit === undefined ? [] : runs.flatMap(resourcesNamedBy));
  const findings = (yield* diagnose(picture)).filter(
    ({ resources }) => unit === undefined || resources.length === 0 || resources.some((it) => named.has(it)),
  );
  const { tool, providers, coverage } = picture;
  return { tool, providers, runs, findings, debug: coverage.some(({ debugRecords }) => debugRecords > 0) };
}

function* wasRedacted(raw: Source, redacted: RedactedSource): Steps<undefined, boolean> {
  let [isUnchanged, hasName] = [true, false];
  for (let block = 0; block < blockCount(raw); block++) {
    const text = raw.text(block);
    if (TELLING_PLACEHOLDER.test(text)) return true;
    isUnchanged &&= text === redacted.text(block);
    hasName ||= isUnchanged && NAME_WITH_NUMBER.test(text);
    yield;
  }
  return isUnchanged && hasName;
}
