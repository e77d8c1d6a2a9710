import { Problem } from "../../base/errors";
import { distinct } from "../../base/lists";
import { pauser, runInSlices } from "../../base/steps";
import type { Report } from "../../engine/report";
import type { Session } from "../../engine/session";
import type { Picture } from "../../model/run/picture";
import { diagnose } from "../../rules/diagnose";
import type { Place } from "../../source/source";
import { type Material, materialOf, wholeMaterial } from "../material";
import type { Selection } from "../request";
import { choosePlaces, type Reach } from "./choose";
import { cutSources } from "./cut";
import { enclosingAddresses, Subject } from "./subject";

const WIDENED: Partial<Record<Reach, string>> = {
  related: "The slice also holds some other resources: without them, its findings would differ from the log's.",
  all: "The slice holds every resource of some runs: with less, its findings would differ from the log's.",
  whole: "The slice holds every line of some runs: with less, its findings would differ from the log's.",
};

interface SliceOptions {
  /** Inputs of which nothing goes in. */
  withheld?: readonly number[];
  /** Keeps the requests that belong to no resource, such as a provider's sign-in. */
  withStrays?: boolean;
}

export async function sliceMaterial(
  session: Session,
  selection: Selection,
  signal?: AbortSignal,
  { withheld = [], withStrays = false }: SliceOptions = {},
): Promise<Material> {
  const { sources: inputs, redaction } = wholeMaterial(session);
  const subject = subjectOf(selection, await session.analyse());
  const pause = pauser(signal);
  const unseen = new Set([...selection.resources, ...selection.providers]);
  const choices: { places: Place[]; reach: Reach }[] = [];
  for (const own of session.parts) {
    const { picture, findings: counted } = await session.analysisAt(own[0]);
    // A part's own findings leave out what its neighbours count, but each try at a slice is judged as a whole.
    const findings = session.parts.length > 1 ? await runInSlices(diagnose(picture), pause) : counted;
    for (const name of namesIn(picture)) unseen.delete(name);
    const part = { sources: inputs, ranges: linesRead(own, picture), picture, findings };
    choices.push(await runInSlices(choosePlaces(part, subject, withStrays), pause));
  }
  const sources = cutSources(
    inputs,
    choices.flatMap(({ places }) => places).filter(({ input }) => !withheld.includes(input)),
    redaction.settings.profile,
  );
  if (unseen.size > 0 || sources.length === 0) throw nothingAbout(selection, unseen);

  return {
    ...materialOf(sources, redaction, signal),
    slice: {
      resources: selection.resources,
      providers: selection.providers,
      findings: distinct(subject.findings.map(({ rule }) => rule)),
      kept: sources.reduce((sum, { kept }) => sum + kept, 0),
      total: inputs.reduce((sum, { lineCount }, input) => sum + (withheld.includes(input) ? 0 : lineCount), 0),
    },
    notices: distinct(choices.map(({ reach }) => WIDENED[reach])),
  };
}

export function subjectOf({ resources, providers, findings }: Selection, report: Report): Subject {
  if (resources.length + providers.length + findings.length === 0) {
    throw new Problem("bad-request", "Choose a resource, a provider or a finding for the slice.");
  }
  const chosen = findings.map((index) => report.findings[index]);
  if (chosen.every(Boolean)) return new Subject(resources, providers, chosen);
  throw new Problem("bad-request", "A finding that was chosen is no longer there. Choose again.");
}

/** Every name by which something in the picture can be chosen. */
function namesIn({ plans, steps, diagnostics, exchanges, providers }: Picture): string[] {
  const named = [...plans.flatMap(({ changes, drift }) => [...changes, ...drift]), ...steps, ...diagnostics];
  const addresses = [...named.map(({ address }) => address), ...exchanges.map(({ resource }) => resource?.address)];
  return [
    ...distinct(addresses).flatMap(enclosingAddresses),
    ...distinct([...providers.map(({ name }) => name), ...exchanges.map(({ provider }) => provider)]),
  ];
}

/** A part is analysed together with the runs next to it. */
function linesRead(own: readonly Place[], { runs }: Picture): Place[] {
  return own.map(({ input, lines }) => {
    let [first, last] = lines;
    for (const { place } of runs) {
      if (place.input === input) [first, last] = [Math.min(first, place.lines[0]), Math.max(last, place.lines[1])];
    }
    return { input, lines: [first, last] };
  });
}

/** The name is the user's own text, which may be private, so it is told by its position. */
function nothingAbout({ resources, providers }: Selection, unseen: ReadonlySet<string>): Problem {
  const missing = Object.entries({ resource: resources, provider: providers }).flatMap(([noun, names]) =>
    names.flatMap((name, index) => {
      if (!unseen.has(name)) return [];
      return names.length > 1 ? `${noun} ${index + 1} of the ${names.length} given` : `that ${noun}`;
    }),
  );
  const what = missing.join(" or ") || "what was chosen";
  return new Problem("bad-request", `The log holds nothing about ${what}. Spell it as the analysis does.`);
}
