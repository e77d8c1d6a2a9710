// Bundles and slices as their reader opens them.
import type { Session } from "../engine/session";
import { readSliceMark } from "../model/progress/slice-marks";
import { PROFILES, type Profile } from "../redact/settings";
import { type RedactedSource, readLines } from "../source/source";
import { openedBundles } from "./manifest";

/**
 * Switches to the profile that the inputs were made with, so that both sides see the same placeholders. That is done
 * only if tfsift made every one of them: a raw log beside them keeps the user's own profile. Tells whether it did.
 */
export async function adoptProfile(session: Session): Promise<boolean> {
  const { redaction, inputs, sources } = session;
  const bundles = openedBundles(session);
  const profiles = inputs.map(({ name, lines }, input) => {
    const bundle = bundles.find((it) => it.inputs.some((entry) => name.endsWith(entry.name) && lines === entry.lines));
    return bundle?.profile ?? profileOfSlice(sources[input]);
  });
  const profile = PROFILES.findLast((it) => profiles.includes(it));
  if (!redaction || !profile || profiles.includes(undefined)) return false;
  if (profile !== redaction.settings.profile) await session.update({ ...redaction.settings, profile });
  return true;
}

/** None if the text is no slice, or has more lines than its headings count. */
function profileOfSlice(source: RedactedSource): Profile | undefined {
  let profile: string | undefined;
  let expected = 0;
  for (const line of readLines(source)) {
    const mark = readSliceMark(line);
    if (mark?.kind === "slice") [profile, expected] = [mark.profile ?? "standard", mark.kept];
    else if (!mark && --expected < 0 && line !== "") return undefined;
  }
  return PROFILES.find((it) => it === profile);
}
