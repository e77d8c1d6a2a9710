import { listingOf } from "../../lib/engine/review-listing";
import type { Session } from "../../lib/engine/session";
import { jsonText } from "../../lib/share/json";
import { openedBundles } from "../../lib/share/manifest";
import { redactionOf } from "../../lib/share/material";
import { adoptProfile } from "../../lib/share/received";
import { configOf } from "../config";
import { inputPaths } from "../inputs";
import type { ReviewOptions } from "../options";
import { guardDestination, print, STDOUT } from "../output";
import { filesRead, withSession } from "../session";
import { Status } from "../status";
import { reviewText } from "../terminal/review";
import { Screen } from "../terminal/screen";

export async function review(given: string[], options: ReviewOptions): Promise<void> {
  const paths = inputPaths(given);
  guardDestination(STDOUT, filesRead(paths, options));
  const status = new Status(options.quiet);
  const list = async (session: Session): Promise<void> => {
    if (!(await configOf(options)).isChosen) await adoptProfile(session, paths.length);
    const listing = await listingOf(session, redactionOf(session));
    const view = {
      screen: new Screen(process.stdout, process.env),
      verbose: options.verbose === true,
      inputs: session.inputs.length,
    };
    await print(options.json ? jsonText(listing) : reviewText(listing, view));
    if (listing.removed.some(({ text }) => text !== null))
      status.note("Keep this output private: it shows what was removed.");
    if (listing.removed.length > 0 && openedBundles(session).length > 0)
      status.note("The bundle was read like a log. What is listed as removed is still in it, so read that too.");
  };
  await withSession(paths, options, status, list, { withReproductions: true });
}
