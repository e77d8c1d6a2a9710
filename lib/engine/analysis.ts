import type { Steps } from "../base/steps";
import type { Picture } from "../model/run/picture";
import { addProjectConfig } from "../model/run/project-config";
import { readPicture } from "../model/run/read";
import type { ConfiguredResource } from "../parse/hcl/config";
import type { Replacements } from "../redact/rewrite/replacements";
import { diagnose } from "../rules/diagnose";
import type { Finding } from "../rules/rule";
import type { RedactedSource } from "../source/source";
import { type Part, startsWithin } from "./parts";

/** What an analysis reads beside the raw inputs. Plain data, so that it can be sent to a worker. */
export interface Subject {
  /** None for the user's own text. */
  replacements: Replacements | undefined;
  config: readonly ConfiguredResource[];
}

/** The live result for one part: bodies and plan trees can be asked for. */
export interface Analysis {
  picture: Picture;
  findings: Finding[];
}

/** Of one part, or of everything, with the configuration of the project's files. Yields the lines read so far. */
export function* analyse(
  sources: readonly RedactedSource[],
  part?: Part,
  config: readonly ConfiguredResource[] = [],
): Steps<unknown, Analysis> {
  const picture = yield* readPicture(sources, part);
  addProjectConfig(picture, config);
  // A neighbouring part sees the runs at the edge too, and only one of the two may count what happened there.
  const counts = ({ evidence: [first] }: Finding): boolean => !part || !first || startsWithin(part.own, first);
  const findings = yield* diagnose(picture, { counts });
  return { picture, findings };
}
