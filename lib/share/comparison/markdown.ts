import { type Comparison, type Detail, type Difference, SIDES } from "../../compare/comparison";
import { counted } from "../../text/format";
import { firstOf } from "../describe";
import { blocks, bullets, code, prose } from "../markdown/syntax";
import { ALIKE, describeDetail, describeLines, describeSide, leadHeading, SIDE_NAMES, wordingOf } from "./words";

// It has to fit into a comment. The JSON has all the rest.
const MOST_CHARS = 60_000;
const DETAILS_LISTED = 8;
const RESOURCES_LISTED = 3;

export function comparisonMarkdown(comparison: Comparison): string {
  const { alike, differences, lead, caveats } = comparison;
  const versions = differences.filter(({ kind }) => kind === "version").map(headline);
  const others = differences.slice(lead ? 1 : 0).filter(({ kind }) => kind !== "version");
  let room = MOST_CHARS;
  const items = others.map(item).filter((text) => {
    room -= text.length;
    return room > 0;
  });
  return `${blocks(
    "### What changed",
    bullets([...SIDES.map((side) => `**${SIDE_NAMES[side]}:** ${prose(describeSide(comparison[side]))}`), ...versions]),
    alike && ALIKE,
    lead && blocks(`#### ${leadHeading(lead)}`, prose(lead.reason), bullets([item(differences[0])])),
    items.length > 0 && blocks(lead && "#### Other differences", bullets(items)),
    items.length < others.length && `And ${counted(others.length - items.length, "more difference")}.`,
    caveats.length > 0 && blocks("#### Limits of this comparison", bullets(caveats.map(prose))),
  )}\n`;
}

function headline(difference: Difference): string {
  const { label, subject, note } = wordingOf(difference);
  return `**${label}:** ${code(subject)}${note && ` — ${prose(note)}`}`;
}

function item(difference: Difference): string {
  const { details, resources } = difference;
  const shown = resources.slice(0, RESOURCES_LISTED).map(code);
  const more = resources.length > shown.length ? ` and ${counted(resources.length - shown.length, "other")}` : "";
  const facts = [
    ...firstOf(details.map(detailLine), DETAILS_LISTED),
    shown.length > 0 && `For ${shown.join(", ")}${more}`,
    describeLines(difference),
  ];
  return [headline(difference), ...facts.filter(Boolean)].join("\n  - ");
}

function detailLine(detail: Detail): string {
  const [good, bad] = SIDES.map((side) => (detail[side] === undefined ? "absent" : code(detail[side])));
  return `${code(describeDetail(detail))}: ${good} in good, ${bad} in bad`;
}
