import type { KnownIssueMatch } from "../../lib/engine/report";
import { describeEvidence, firstOf } from "../../lib/share/describe";
import { describeFix } from "../../lib/share/known-issues";
import { isAboutRun } from "../../lib/share/runs";
import { joined } from "../../lib/text/format";
import type { Screen } from "./screen";
import type { View } from "./view";

const LABEL_WIDTH = 12;
const LISTED = 3;

export function* knownIssuesText({ report, run, screen, names }: View): Generator<string> {
  const own = report.knownIssues.filter((issue) => !run || isAboutRun(issue, run));
  for (const [position, issue] of own.entries()) {
    const { findings, resources, evidence } = issue;
    const places = evidence.map((place) => ({ ...place, label: "what it matches" }));
    yield position === 0 ? screen.heading("Known issues") : "\n";
    yield packText(screen, issue);
    if (resources.length > 0) yield fact(screen, "Resources", firstOf(resources, LISTED).join(", "));
    if (findings.length > 0)
      yield fact(
        screen,
        "Findings",
        joined(
          firstOf(
            findings.map((it) => `${it + 1}`),
            LISTED,
          ),
        ),
      );
    yield fact(screen, "Evidence", describeEvidence(places, names, LISTED)[0]);
  }
}

/** The lines that hold the pack's own words. */
export function packText(screen: Screen, issue: KnownIssueMatch): string {
  return [
    screen.paragraph(2, issue.title),
    fact(screen, "Link", issue.link),
    fact(screen, "Version", describeFix(issue)),
    issue.workaround ? fact(screen, "Workaround", issue.workaround) : "",
    fact(screen, "Pack", issue.pack),
  ].join("");
}

function fact(screen: Screen, label: string, text: string): string {
  return screen.paragraph(5, text, ["dim", label.padEnd(LABEL_WIDTH)]);
}
