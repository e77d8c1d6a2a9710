import { Problem } from "../base/errors";
import { pauser, runInSlices } from "../base/steps";
import { type Analysis, analyse, type Subject } from "../engine/analysis";
import { type Report, reportOf } from "../engine/report";
import type { Session } from "../engine/session";
import type { Redaction } from "../redact/redaction";
import type { Place, RedactedSource } from "../source/source";
import { checkedBytes } from "./checked";
import { renamed } from "./derived";
import { safeNames } from "./names";

export interface SliceFacts {
  resources: string[];
  providers: string[];
  /** The rules of the findings that were chosen. */
  findings: string[];
  /** In lines, of all inputs. */
  kept: number;
  total: number;
}

/**
 * What every format is made from: the redacted inputs, or slices of them. A slice is analysed as a log of its own,
 * so nothing that it leaves out can get into a summary, and line numbers are the slice's.
 */
export interface Material {
  /** Under the names that may leave. */
  sources: readonly (RedactedSource & { linesBefore?: number })[];
  /** The one file that holds the sources one after another, if lines are cited by it. */
  logName?: string;
  redaction: Redaction;
  slice?: SliceFacts;
  notices: string[];
  /** The bytes of one source, through the final check. */
  checkedBytes(input: number): AsyncIterable<Uint8Array>;
  analyse(): Promise<Report>;
  analysisAt(place: Place): Promise<Analysis>;
}

export function wholeMaterial(session: Session, signal?: AbortSignal): Material {
  const redaction = redactionOf(session);
  const names = safeNames(session.inputs, redaction);
  return {
    sources: session.sources.map((source, input) => renamed(source, names[input])),
    redaction,
    notices: [],
    checkedBytes: (input) => redaction.checkedBytes(input, signal),
    analyse: () => session.analyse(),
    analysisAt: (place) => session.analysisAt(place),
  };
}

export function materialWithout(session: Session, withheld: readonly number[], signal?: AbortSignal): Material {
  const whole = wholeMaterial(session, signal);
  if (withheld.length === 0) return whole;
  const kept = [...whole.sources.keys()].filter((input) => !withheld.includes(input));
  if (kept.length === 0) throw new Problem("bad-request", "The plan's JSON needs the plan's debug log beside it.");
  const sources = kept.map((input) => whole.sources[input]);
  const material = materialOf(sources, whole.redaction, signal, session.subject.config);
  return { ...material, checkedBytes: (input) => whole.checkedBytes(kept[input]) };
}

/** Of sources that are not the session's own, and so are analysed anew. */
export function materialOf(
  sources: readonly RedactedSource[],
  redaction: Redaction,
  signal?: AbortSignal,
  config?: Subject["config"],
): Material {
  const everyLine = sources.map(({ lineCount }, input): Place => ({ input, lines: [1, lineCount] }));
  let analysis: Promise<Analysis> | undefined;
  const analysisAt = (): Promise<Analysis> => {
    analysis ??= runInSlices(analyse(sources, undefined, config), pauser(signal));
    return analysis;
  };
  return {
    sources,
    redaction,
    notices: [],
    checkedBytes: (input) => checkedBytes(sources[input], redaction, signal),
    analyse: async () => reportOf(await analysisAt(), everyLine),
    analysisAt,
  };
}

/** For a text that leaves on its own, beside the log as one file. */
export function citingLog(material: Material, logName: string): Material {
  let lines = 0;
  const sources = material.sources.map((source) => {
    const linesBefore = lines;
    lines += source.lineCount;
    return { ...renamed(source, source.name), linesBefore };
  });
  return { ...material, sources, logName };
}

export function redactionOf({ redaction }: Session): Redaction {
  if (redaction) return redaction;
  throw new Problem("bad-request", "This log was opened without redaction, so nothing of it can be shared.");
}
