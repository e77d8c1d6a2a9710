import type { Steps } from "../base/steps";
import type { Picture } from "../model/run/picture";
import { readPicture } from "../model/run/read";
import { diagnose } from "../rules/diagnose";
import type { Finding } from "../rules/rule";
import type { RedactedSource } from "../source/source";
import { type Part, startsWithin } from "./parts";

/** The live result for one part: bodies and plan trees can be asked for. */
export interface Analysis {
  picture: Picture;
  findings: Finding[];
}

/** Of one part, or of everything. Yields the lines read so far. */
export function* analyse(sources: readonly RedactedSource[], part?: Part): Steps<unknown, Analysis> {
  const picture = yield* readPicture(sources, part?.read);
  // A neighbouring part sees the runs at the edge too, and only one of the two may count what happened there.
  const counts = ({ evidence: [first] }: Finding): boolean => !part || !first || startsWithin(part.own, first);
  const findings = yield* diagnose(picture, { counts });
  return { picture, findings };
}
