import { runToEnd } from "../base/steps";
import { compare } from "../compare/compare";
import type { Comparison, Side } from "../compare/comparison";
import { compareExtents, extentOfFiles } from "../engine/comparison";
import { diagnose } from "../rules/diagnose";
import { openTexts } from "./open";
import { pictureOf } from "./picture";

/** As they stand, without redaction. */
export function compareTexts(good: string, bad: string, numberedApart = false): Comparison {
  return runToEnd(compare({ good: sideOf(good), bad: sideOf(bad) }, numberedApart));
}

/** Redacted in one session, as the command does it. */
export async function compareFiles(good: readonly (string | Uint8Array)[], bad: typeof good): Promise<Comparison> {
  const session = await openTexts([...good, ...bad]);
  const files = [...good, ...bad].map((_, file) => file);
  return compareExtents(session, {
    good: extentOfFiles(session, files.slice(0, good.length)),
    bad: extentOfFiles(session, files.slice(good.length)),
  });
}

function sideOf(text: string): Side {
  const picture = pictureOf(text);
  const debug = picture.coverage.some(({ debugRecords }) => debugRecords > 0);
  return { ...picture, findings: runToEnd(diagnose(picture)), debug };
}
