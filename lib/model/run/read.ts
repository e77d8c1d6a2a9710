import { countUpTo } from "../../base/lists";
import type { ConfiguredResource } from "../../parse/hcl/config";
import { ConfigReader } from "../../parse/hcl/reader";
import type { Exchange } from "../../parse/http/exchange";
import { ExchangeReader } from "../../parse/http/reader";
import { isWrapperNote } from "../../parse/log/record";
import { readRecords } from "../../parse/log/records";
import { typeOfAddress } from "../../parse/plan/address";
import { PlanReader } from "../../parse/plan/reader";
import type { LineRange, Place, RedactedSource } from "../../source/source";
import { attribute } from "../attribution/attribution";
import type { RunDraft } from "../progress/draft";
import { RunReader } from "../progress/reader";
import { Versions } from "../versions/versions";
import { assembleRuns } from "./assemble";
import type { Coverage, Picture } from "./picture";
import { comparePlaces } from "./places";

const LINES_BETWEEN_PAUSES = 4000;

interface InputReading {
  drafts: RunDraft[];
  exchanges: Exchange[];
  config: ConfiguredResource[];
  coverage: Coverage;
}

interface ReadOptions {
  /** The lines to read, if not all. */
  read?: readonly Place[];
  /** Those of them that the coverage counts, if not all. */
  own?: readonly Place[];
  keptChars?: number;
}

/** Reads in one pass. It yields the number of lines read so far every few thousand lines, so that the caller can pause. */
export function* readPicture(
  sources: readonly RedactedSource[],
  options: ReadOptions = {},
): Generator<number, Picture> {
  const versions = new Versions();
  const readings: InputReading[] = [];
  let done = 0;
  for (const [input, source] of sources.entries()) {
    if (rangesIn(options.read, input)?.length === 0) continue;
    const reading = yield* readInput(source, input, options, versions, done);
    readings.push(reading);
    done += reading.coverage.lines;
  }
  const picture = assemble(readings, versions);
  yield done;
  attribute(picture);
  return picture;
}

function* readInput(
  source: RedactedSource,
  input: number,
  { read, own = read, keptChars }: ReadOptions,
  versions: Versions,
  doneBefore: number,
): Generator<number, InputReading> {
  const counted = rangesIn(own, input) ?? [[1, source.lineCount]];
  const runReader = new RunReader(input, versions, counted);
  const exchangeReader = new ExchangeReader(source, input, keptChars);
  const planReader = new PlanReader(input);
  const configReader = new ConfigReader(input);
  let done = doneBefore;
  for (const range of rangesIn(read, input) ?? [undefined]) {
    const [first, last] = range ?? [1, source.lineCount];
    let pauseAt = first + LINES_BETWEEN_PAUSES;
    for (const record of readRecords(source, range)) {
      if (isWrapperNote(record)) continue;
      runReader.add(record);
      exchangeReader.add(record);
      planReader.add(record);
      configReader.add(record);
      if (record.first < pauseAt) continue;
      pauseAt = record.first + LINES_BETWEEN_PAUSES;
      yield done + record.first - first;
    }
    done += last - first + 1;
  }

  const units = runReader.finish();
  const [exchanges, plans, config] = [exchangeReader.finish(), planReader.finish(), configReader.finish()];
  for (const it of exchanges) draftAt(units, it.unit, it.request.place)?.exchanges.push(it);
  for (const it of plans) draftAt(units, it.unit, it.place)?.plans.push(it);
  const notUnderstood = countOutside(runReader.unknownLines, () => [
    ...[...plans, ...config].map(({ place }) => place.lines),
    ...exchanges.flatMap(({ request, response }) => [request.place.lines, (response ?? request).place.lines]),
  ]);
  const lines = counted.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const coverage = { input, lines, notUnderstood, ...runReader.counts };
  return { drafts: [...units.values()].flat(), exchanges, config, coverage };
}

function rangesIn(places: readonly Place[] | undefined, input: number): LineRange[] | undefined {
  return places?.filter((place) => place.input === input).map((place) => place.lines);
}

function draftAt(units: Map<string, RunDraft[]>, unit: string, { lines }: Place): RunDraft | undefined {
  const drafts = units.get(unit) ?? [];
  return drafts[Math.max(countUpTo(drafts, lines[0], (draft) => draft.place.lines[0]) - 1, 0)];
}

/** How many of the lines in `ranges` lie in none of the known ranges. */
function countOutside(ranges: LineRange[], findKnown: () => LineRange[]): number {
  if (ranges.length === 0) return 0;
  const byStart = (a: LineRange, b: LineRange): number => a[0] - b[0];
  const known = findKnown().sort(byStart);
  let [count, next, knownUpTo] = [0, 0, 0];
  for (const [first, last] of ranges.toSorted(byStart)) {
    for (let line = first; line <= last; line++) {
      while (next < known.length && known[next][0] <= line) knownUpTo = Math.max(knownUpTo, known[next++][1]);
      if (line > knownUpTo) count++;
    }
  }
  return count;
}

function assemble(readings: InputReading[], versions: Versions): Picture {
  const runs = assembleRuns(readings.flatMap((it) => it.drafts));
  const exchanges = readings.flatMap((it) => it.exchanges);
  renumber(exchanges);
  readUserAgents(exchanges, versions);
  const inOrder = <Item extends { place: Place }>(items: Item[]): Item[] =>
    items.sort((a, b) => comparePlaces(a.place, b.place));
  const plans = inOrder(runs.flatMap((run) => run.plans));
  const steps = inOrder(runs.flatMap((run) => run.steps));
  const diagnostics = runs.flatMap((run) => run.diagnostics).sort((a, b) => comparePlaces(a.places[0], b.places[0]));
  const config = readings.flatMap((it) => it.config);
  const subjects = [...plans.flatMap((plan) => plan.changes), ...steps, ...diagnostics, ...config];
  for (const run of runs) run.tool ??= versions.tool;
  return {
    tool: versions.tool,
    providers: versions.providers(typesOf(subjects)),
    platform: versions.platform,
    runs,
    exchanges,
    plans,
    steps,
    diagnostics,
    crashes: runs.flatMap((run) => run.crashes),
    remarks: inOrder(runs.flatMap((run) => run.remarks)),
    config,
    coverage: readings.map((it) => it.coverage),
  };
}

function* typesOf(subjects: { address: string | undefined }[]): Generator<string> {
  for (const { address } of subjects) if (address) yield typeOfAddress(address);
}

/** Each input's reader counts from 0. */
function renumber(exchanges: Exchange[]): void {
  for (const [index, exchange] of exchanges.entries()) {
    const shift = index - exchange.index;
    if (shift === 0) continue;
    exchange.index = index;
    exchange.series &&= { ...exchange.series, first: exchange.series.first + shift };
  }
}

/** Where no line gave a version, the first request of each provider may. */
function readUserAgents(exchanges: Exchange[], versions: Versions): void {
  const seen = new Set<string | undefined>();
  for (const { provider, request } of exchanges) {
    if (seen.has(provider)) continue;
    seen.add(provider);
    if (versions.tool?.version && provider !== undefined && versions.knows(provider)) continue;
    versions.addUserAgent(request.headers.find(({ name }) => name === "user-agent")?.value ?? "");
  }
}
