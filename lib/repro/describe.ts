import { counted } from "../text/format";
import type { ReproFacts } from "./build/build";

/** What a reporter should know before sharing it, in sentences. */
export function describeRepro({ resources, outcome, missing, caveats }: ReproFacts): string[] {
  const verdict = missing.length === 0 ? "The log has all that a replay needs." : "A replay will probably fail.";
  return [
    `The reproduction holds ${counted(resources.length, "resource")}, whose plan ${outcome}. ${verdict}`,
    ...missing,
    ...caveats,
  ];
}
