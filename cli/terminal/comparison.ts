import { type Change, type Comparison, type Difference, SIDES } from "../../lib/compare/comparison";
import {
  ABSENT,
  ALIKE,
  describeDetail,
  describeLines,
  describeSide,
  leadHeading,
  SIDE_NAMES,
  wordingOf,
} from "../../lib/share/comparison/words";
import { firstOf } from "../../lib/share/describe";
import type { Screen, Style } from "./screen";
import { listed } from "./view";

const STYLES: Record<Change, Style> = { added: "green", removed: "red", changed: "yellow" };
const LIMITS = { differences: 30, details: 6, resources: 3 };

interface Looks {
  screen: Screen;
  verbose: boolean;
}

/** What the Compare screen shows, for a terminal. */
export function* comparisonText(comparison: Comparison, screen: Screen, verbose: boolean): Generator<string> {
  const { alike, differences, lead, caveats } = comparison;
  const looks = { screen, verbose };
  for (const side of SIDES) yield screen.line(0, ["bold", SIDE_NAMES[side].padEnd(6)], describeSide(comparison[side]));
  for (const version of differences.filter(({ kind }) => kind === "version")) yield headline(screen, version, 0);
  if (alike) yield `\n${screen.line(0, ALIKE)}`;

  if (lead)
    yield screen.heading(leadHeading(lead)) + screen.paragraph(2, lead.reason) + differenceText(looks, differences[0]);
  const others = differences.slice(lead ? 1 : 0).filter(({ kind }) => kind !== "version");
  if (others.length > 0) yield screen.heading(lead ? "Other differences" : "Time");
  yield* listed(looks, others, { limit: LIMITS.differences, indent: 2 }, (it) => differenceText(looks, it));
  if (caveats.length > 0) yield screen.heading("Limits of this comparison");
  for (const caveat of caveats) yield screen.paragraph(2, caveat);
}

function headline(screen: Screen, difference: Difference, indent: number): string {
  const { label, subject, note } = wordingOf(difference);
  const text = difference.kind === "finding" ? `${subject}: ${note}` : note ? `${subject} (${note})` : subject;
  return screen.paragraph(indent, text, [STYLES[difference.change], `${label}  `]);
}

function differenceText(looks: Looks, difference: Difference): string {
  const { screen, verbose } = looks;
  const details = listed(looks, difference.details, { limit: LIMITS.details, indent: 4 }, (detail) =>
    [
      screen.line(4, describeDetail(detail)),
      ...SIDES.map((side) => screen.paragraph(6, detail[side] ?? ABSENT, ["dim", side.padEnd(6)])),
    ].join(""),
  );
  const resources = verbose ? difference.resources : firstOf(difference.resources, LIMITS.resources);
  const lines = describeLines(difference);
  return [
    headline(screen, difference, 2),
    ...details,
    resources.length > 0 ? screen.paragraph(4, resources.join(", "), ["dim", "For "]) : "",
    lines && screen.line(4, ["dim", lines]),
  ].join("");
}
