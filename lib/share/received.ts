// Bundles and slices as their reader opens them.
import type { Session } from "../engine/session";
import { readSliceMark } from "../model/progress/slice-marks";
import { UNVOUCHED } from "../redact/claim";
import type { Remainder } from "../redact/review/types";
import { PROFILES, type Profile } from "../redact/settings";
import { type RedactedSource, readLines } from "../source/source";
import { openedBundles } from "./manifest";
import { redactionOf } from "./material";

/**
 * Switches to the profile that the inputs were made with, so that both sides see the same placeholders. That is done
 * only if tfsift made every one of them: a raw log beside them keeps the user's own profile. Tells whether it did.
 * Only the first `files` count.
 */
export async function adoptProfile(session: Session, files = Number.POSITIVE_INFINITY): Promise<boolean> {
  const { redaction } = session;
  const profiles = profilesMadeWith(session).filter((_, input) => session.inputs[input].file < files);
  const profile = PROFILES.findLast((it) => profiles.includes(it));
  if (!redaction || !profile || profiles.includes(undefined)) return false;
  if (profile !== redaction.settings.profile) await session.update({ ...redaction.settings, profile });
  return true;
}

/**
 * What the redaction would still remove. In a bundle or a slice, a word that nothing vouches for does not count: it was
 * judged beside the lines, the plan or the schema that were then left out.
 */
export async function leftToRemove(session: Session): Promise<Remainder[]> {
  const redaction = redactionOf(session);
  const asStrict = PROFILES.slice(PROFILES.indexOf(redaction.settings.profile));
  const remainders = await redaction.remainders();
  const isJudged = profilesMadeWith(session).every((profile) => profile && asStrict.includes(profile));
  return isJudged ? remainders.filter(({ reason }) => reason !== UNVOUCHED) : remainders;
}

/** For each input. None unless it is a bundle's or a slice. */
function profilesMadeWith(session: Session): (Profile | undefined)[] {
  const bundles = openedBundles(session);
  return session.inputs.map(({ name, lines }, input) => {
    const bundle = bundles.find((it) => it.inputs.some((entry) => name.endsWith(entry.name) && lines === entry.lines));
    return bundle?.profile ?? profileOfSlice(session.sources[input]);
  });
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
