import { diagnose } from "../rules/diagnose";
import type { Finding } from "../rules/rule";
import type { Picture } from "../run/picture";
import { readPicture } from "../run/read";
import type { Place, RedactedSource } from "../source/source";
import type { Steps } from "../steps";

/** The live result for one part: bodies and plan trees can be asked for. */
export interface Analysis {
  picture: Picture;
  findings: Finding[];
}

/** Yields the lines read so far. */
export function* analyse(sources: readonly RedactedSource[], ranges?: readonly Place[]): Steps<unknown, Analysis> {
  const picture = yield* readPicture(sources, ranges);
  const findings = yield* diagnose(picture);
  return { picture, findings };
}
