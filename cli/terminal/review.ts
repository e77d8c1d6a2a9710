import { groupBy } from "../../lib/base/group";
import type { ListedValue, Listing } from "../../lib/engine/review-listing";
import { KIND_INFO } from "../../lib/redact/kinds";
import { costLead, NOT_LISTED, PLACE_NAMES } from "../../lib/redact/review/wording";
import { counted, formatCount } from "../../lib/text/format";
import type { Screen } from "./screen";

interface ReviewView {
  screen: Screen;
  verbose: boolean;
  /** How many there are. With several, a place names its input. */
  inputs: number;
}

/** Of one kind of credential or identifier. Words are always listed whole. */
const VALUES_SHOWN = 10;
const TEXT_WIDTH = 28;

export function* reviewText(listing: Listing, view: ReviewView): Generator<string> {
  const { screen } = view;
  const { profile, left, removed, kept, costs } = listing;
  yield screen.line(
    0,
    `${counted(removed.length, "value")} removed under the ${profile} profile, ${counted(left.length, "word")} left`,
  );
  yield* valuesText("Removed", removed, view);
  yield* valuesText("Found, but not removed", kept, view);
  if (costs.length > 0) yield screen.heading("Findings that the redaction hides");
  for (const cost of costs) {
    yield screen.line(2, ["yellow", cost.rule], ["dim", `  ${placeText(cost.input, cost.lines[0], view)}`]);
    yield screen.paragraph(4, `${costLead(cost)} ${cost.needs.join(", ")}`.trim());
  }
  // Last, since it is what must be read, and a terminal shows the end.
  yield* leftText(listing, view);
}

function* valuesText(title: string, values: readonly ListedValue[], view: ReviewView): Generator<string> {
  const { screen, verbose } = view;
  if (values.length > 0) yield screen.heading(title);
  for (const [kind, all] of groupBy(values, ({ kind }) => kind)) {
    const { label, group } = KIND_INFO[kind];
    const shown = verbose || group === "name" || group === "custom" ? all : all.slice(0, VALUES_SHOWN);
    yield screen.line(2, `${label} (${formatCount(all.length)})`);
    for (const { text, placeholder, count, stays, input, line } of shown) {
      const fate = [
        count > 0 && `${formatCount(count)}× as ${placeholder}`,
        stays > 0 && `stays ${formatCount(stays)}×`,
      ];
      const told = fate.filter(Boolean).join(", ") || "only inside other values";
      yield screen.line(4, (text ?? "(hidden)").padEnd(TEXT_WIDTH), `  ${told}`, [
        "dim",
        `  ${placeText(input, line, view)}`,
      ]);
    }
    if (shown.length < all.length)
      yield screen.line(4, ["dim", `and ${formatCount(all.length - shown.length)} more, which --verbose lists`]);
  }
}

function* leftText({ left, leftHidden }: Listing, view: ReviewView): Generator<string> {
  const { screen } = view;
  yield screen.heading(`What is left: ${counted(left.length, "word")}`);
  for (const [place, words] of groupBy(left, ({ place }) => place)) {
    yield screen.line(2, `${PLACE_NAMES[place]} (${formatCount(words.length)})`);
    for (const { text, count, input, line } of words) {
      yield screen.line(4, text.padEnd(TEXT_WIDTH), `${formatCount(count)}×`.padStart(8), [
        "dim",
        `  ${placeText(input, line, view)}`,
      ]);
    }
  }
  yield screen.paragraph(2, NOT_LISTED);
  if (leftHidden > 0) yield screen.line(2, `Nor ${counted(leftHidden, "word")} that a credential is spelled like.`);
  if (left.length === 0) return;
  yield `\n${screen.paragraph(0, "If a word tells whose log this is, put it in a file for --config:")}`;
  yield screen.line(2, '{"format": 1, "decisions": [{"action": "remove", "text": "WORD"}]}');
}

function placeText(input: number, line: number, { inputs }: ReviewView): string {
  return `${inputs > 1 ? `input ${input + 1}, ` : ""}line ${line}`;
}
