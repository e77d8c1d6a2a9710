// What a reproduction takes from a session: the plan's JSON, and what the logs beside it show.
import { Problem } from "../base/errors";
import type { Report } from "../engine/report";
import type { Session } from "../engine/session";
import { buildReproduction, type Evidence, type Reproduction } from "../repro/build/build";
import { looksLikeSavedPlan, readSavedPlan } from "../repro/build/saved-plan";
import type { RecordedCall } from "../repro/calls";
import { blockCount, type RedactedSource, type Source } from "../source/source";
import { distinctErrors } from "./highlights";
import { type Material, materialWithout } from "./material";
import type { Selection } from "./request";
import { crashesOf, messagesOf } from "./rows";
import { sliceMaterial, subjectOf } from "./slice/slice";

const START_CHARS = 4096;

/** The inputs that are the output of `show -json` for a plan. */
export function savedPlansOf({ sources }: Session): number[] {
  return sources.flatMap((source, input) =>
    blockCount(source) > 0 && looksLikeSavedPlan(source.text(0).slice(0, START_CHARS)) ? [input] : [],
  );
}

/** `input` is the plan's JSON. No plan's JSON is in the material: it holds the whole state and every variable. */
export async function reproductionOf(
  session: Session,
  input: number,
  selection: Selection | undefined,
  signal: AbortSignal | undefined,
): Promise<{ material: Material; reproduction: Reproduction }> {
  if (!session.sources[input]) throw new Problem("bad-request", "There is no such input.");
  const plan = readSavedPlan(textOf(session.sources[input]));
  const withheld = [input, ...savedPlansOf(session)];
  const material = selection
    ? await sliceMaterial(session, selection, signal, { withheld, withStrays: true })
    : materialWithout(session, withheld, signal);
  const report = await session.analyse();
  const subject = selection && subjectOf(selection, report);
  const evidence = await evidenceOf(material, report);
  return { material, reproduction: buildReproduction(plan, evidence, subject && ((it) => subject.covers(it))) };
}

export function recordedCalls(report: Report, sources: readonly RedactedSource[]): RecordedCall[] {
  const run = plannedRunOf(report);
  return report.exchanges
    .filter(({ pasted }) => !pasted)
    .map((row) => {
      const { method, url, host, path, query, operation, status, provider, resource } = row;
      const facts = { method, url, host, path, query, operation, status, provider, resource };
      return { ...facts, isOfPlan: row.run === run, messages: () => messagesOf(row, sources) };
    });
}

function plannedRunOf({ runs, exchanges }: Report): number | undefined {
  const calling = runs.filter(({ index }) => exchanges.some(({ run }) => run === index));
  return (calling.findLast(({ command }) => command === "plan") ?? calling.at(-1))?.index;
}

/** The findings are those that the maintainer will see, unless only the plan's JSON shows a diff. */
async function evidenceOf(material: Material, whole: Report): Promise<Evidence> {
  const report = await material.analyse();
  const showsDiff = report.plans.length > 0;
  const { findings } = showsDiff ? report : whole;
  const run = plannedRunOf(report);
  const isOwn = (it: { run: number }): boolean => run === undefined || it.run === run;
  return {
    versions: new Map(report.overview.providers.map(({ name, version }) => [name, version])),
    calls: recordedCalls(report, material.sources).filter(({ isOfPlan }) => isOfPlan),
    showsDiff,
    packs: whole.overview.packs,
    cited: findings.flatMap(({ severity, resources }) => (severity === "info" ? [] : resources)),
    errors: distinctErrors({ ...report, diagnostics: report.diagnostics.filter(isOwn) }),
    crashes: (await crashesOf(material, report)).map(({ reason }) => reason),
  };
}

function textOf(source: Source): string {
  return Array.from({ length: blockCount(source) }, (_, block) => source.text(block)).join("");
}
