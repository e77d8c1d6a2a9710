import { formatDuration } from "../../text/format";
import { ACTIVITIES, ACTIVITY_OF, type Activity } from "./shares";
import type { Owner } from "./tasks";
import type { Timeline } from "./timeline";

export const ACTIVITY_NAMES: Record<Activity, string> = {
  calls: "waiting for answers",
  retries: "pauses before retries",
  polls: "pauses between polls",
  providers: "starting providers and reading their schemas",
  resources: "work on resources outside any logged call",
  other: "Terraform itself, or what the log does not show",
};

/** A smaller share of the run is not worth a word. */
const LEAST_SHARE = 0.1;

export function ownerName({ kind, name }: Owner): string {
  if (kind === "gaps") return "Terraform, or not logged";
  if (kind === "untied") return name ? `other calls of ${name}` : "other calls";
  return kind === "provider" ? `provider ${name}` : name;
}

export function percentOf(part: number, whole: number): string {
  return `${Math.round((100 * part) / whole)}%`;
}

/** Where the time went, in a sentence or two. */
export function describeTime(timeline: Timeline): string {
  const { duration, spent, firstCall = 0 } = timeline;
  const share = (activity: Activity): string =>
    `${formatDuration(spent[activity])} (${percentOf(spent[activity], duration)})`;
  const [most, next] = ACTIVITIES.toSorted((a, b) => spent[b] - spent[a]);
  const owner = mainOwner(timeline, most);
  return [
    `Of ${formatDuration(duration)}, ${share(most)} went to ${ACTIVITY_NAMES[most]}`,
    owner ? `, mostly for ${ownerName(owner)}` : "",
    spent[next] >= duration * LEAST_SHARE ? `, and ${share(next)} to ${ACTIVITY_NAMES[next]}.` : ".",
    firstCall > duration / 2 ? ` The first request came only after ${formatDuration(firstCall)}.` : "",
  ].join("");
}

/** The provider or resource that has more than half of all such work, counting what overlaps. */
function mainOwner({ lanes }: Timeline, activity: Activity): Owner | undefined {
  const totals = lanes.map(({ spans }) =>
    spans.reduce((sum, { kind, start, end }) => sum + (ACTIVITY_OF[kind] === activity ? end - start : 0), 0),
  );
  const all = totals.reduce((sum, total) => sum + total, 0);
  return lanes.find(({ kind }, at) => (kind === "provider" || kind === "resource") && totals[at] > all / 2);
}
