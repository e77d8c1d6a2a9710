import { groupBy } from "../../lib/base/group";
import type { ExchangeRow } from "../../lib/engine/report";
import type { Picture } from "../../lib/model/run/picture";
import { STOP_LABELS, type Trail, trailsOf } from "../../lib/model/trails/trails";
import type { ResourceChange } from "../../lib/parse/plan/plan";
import { type PrintedLine, printChange } from "../../lib/parse/plan/print";
import { clip } from "../../lib/share/clip";
import { describePlace, firstOf } from "../../lib/share/describe";
import { briefDiff, exchangesThatMatter } from "../../lib/share/highlights";
import { changeAt } from "../../lib/share/rows";
import { type DiffVerdict, diffVerdict, judgeChanges } from "../../lib/views/triage/diff-verdict";
import { type Resource, resourcesOf } from "../../lib/views/triage/resources";
import type { Style } from "./screen";
import { listed, restLine, shownOf, type View } from "./view";

/** A resource's entry in the last plan that has one. */
type Planned = { picture: Picture; change: ResourceChange } | undefined;

const SIGN_STYLES = new Map<string, Style>([
  ["+", "green"],
  ["-", "red"],
  ["~", "yellow"],
]);
const VERDICTS: Record<DiffVerdict, string> = { false: " (false diff)", mixed: " (partly a false diff)", real: "" };
const HEADLESS = "(a diff without a header)";
/** Resources are listed in groups that have the same findings. */
const GROUPS_LISTED = 12;
const ALIKE_LISTED = 3;
const OTHERS_LISTED = 15;
const CALLS_LISTED = 8;
const ACTION_WIDTH = 9;
const RESOURCES_IN_DETAIL = 3;
const LINE_CHARS = 300;
const METHOD_WIDTH = 6;
const STOP_WIDTH = 19;

/** Every planned change, and then for the resources with findings the diff, the trails and the calls. */
export async function* resourcesText(view: View): AsyncIterable<string> {
  const { screen, report } = view;
  const resources = resourcesOf(report).filter(({ findings, entries }) => findings.length + entries.length > 0);
  if (resources.length === 0) return;
  yield screen.heading("Resources");
  const groups = [...groupBy(resources, ({ findings }) => findings.join()).values()];
  const shownGroups = shownOf(view, groups, GROUPS_LISTED);
  for (const group of shownGroups) {
    const shown = shownOf(view, group, group[0].findings.length > 0 ? ALIKE_LISTED : OTHERS_LISTED);
    for (const resource of shown) yield resourceLine(view, resource, await plannedFor(view, resource));
    yield restLine(view, group.length - shown.length, 2 + ACTION_WIDTH);
  }
  yield restLine(view, groups.slice(shownGroups.length).flat().length, 2);

  const calls = groupBy(view.verbose ? report.exchanges : exchangesThatMatter(report), (it) => it.resource?.address);
  const hasDetail = ({ findings, entries, address }: Resource): boolean =>
    findings.length > 0 && (entries.length > 0 || calls.has(address));
  // Of the resources of one type with the same findings, one tells the story.
  const alike = groupBy(resources.filter(hasDetail), ({ findings, entries }) => `${findings} ${entries[0]?.type}`);
  const troubled = [...alike.values()].flatMap((group) => (view.verbose ? group : group[0]));
  for (const resource of shownOf(view, troubled, RESOURCES_IN_DETAIL)) {
    yield* detailText(view, resource, await plannedFor(view, resource), calls.get(resource.address) ?? []);
  }
}

export function callLine({ screen, names }: View, row: ExchangeRow, indent: number): string {
  const { status, method, url, operation, pairing, request } = row;
  return screen.line(
    indent,
    [status === null || status >= 400 ? "red" : undefined, String(status ?? "---")],
    ` ${method.padEnd(METHOD_WIDTH)} ${clip(url.replace(/^https:\/\//, ""), LINE_CHARS)}${operation ? ` ${operation}` : ""}`,
    ["dim", `  ${describePlace(request.place, names)}${pairing === "guess" ? ", pairing guessed" : ""}`],
  );
}

async function plannedFor({ session }: View, { entries }: Resource): Promise<Planned> {
  const entry = entries.findLast(({ drift }) => !drift);
  return entry && changeAt(session, entry);
}

function resourceLine(view: View, { address, entries, findings }: Resource, planned: Planned): string {
  const action = planned?.change.action ?? (entries.length > 0 ? "drifted" : "");
  const own = findings.map((index) => view.report.findings[index]);
  const verdict = planned && diffVerdict(judgeChanges(planned.picture, planned.change, own));
  const numbers = firstOf(
    findings.map((index) => String(index + 1)),
    5,
  ).join(", ");
  return view.screen.line(
    2,
    action.padEnd(ACTION_WIDTH),
    address || HEADLESS,
    ["yellow", verdict ? VERDICTS[verdict] : ""],
    ["cyan", findings.length > 0 ? `  <- ${findings.length > 1 ? "findings" : "finding"} ${numbers}` : ""],
  );
}

function* detailText(
  view: View,
  resource: Resource,
  planned: Planned,
  calls: readonly ExchangeRow[],
): Generator<string> {
  const { screen, report } = view;
  yield screen.heading(resource.address || HEADLESS);
  if (planned) {
    const { picture, change } = planned;
    const attributes = resource.findings.flatMap((index) => report.findings[index].attributes);
    yield* diffText(view, view.verbose ? printChange(change) : briefDiff(change, attributes), resource.findings);
    const trails = trailsOf(picture, change).filter(({ attribute }) => attributes.includes(attribute));
    const telling = trails.filter(({ stops }) => stops.some(({ kind }) => kind !== "old" && kind !== "planned"));
    yield* listed(view, telling, { limit: 3, indent: 2 }, (trail) => trailText(view, trail));
  }
  if (calls.length > 0) yield `${planned ? "\n" : ""}${screen.line(2, "Calls")}`;
  const shown = shownOf(view, calls, CALLS_LISTED);
  for (const row of shown.toSorted((a, b) => a.index - b.index)) yield callLine(view, row, 4);
  const all = report.exchanges.filter((row) => row.resource?.address === resource.address);
  yield restLine(view, all.length - shown.length, 4);
}

/** Each finding is pinned to the first changed line of its attribute. */
function diffText(view: View, lines: PrintedLine[], findings: readonly number[]): Iterable<string> {
  const pinned = new Set<string>();
  const pinsOf = ({ attribute, sign }: PrintedLine): number[] => {
    if (sign === "" || pinned.has(attribute)) return [];
    pinned.add(attribute);
    return findings.filter((index) => view.report.findings[index].attributes.includes(attribute));
  };
  return listed(view, lines, { limit: 40, indent: 6 }, (line) =>
    view.screen.line(
      0,
      [SIGN_STYLES.get(line.sign), clip(line.text, LINE_CHARS)],
      ["cyan", marksOf(view, pinsOf(line))],
    ),
  );
}

function trailText({ screen, names }: View, { attribute, stops }: Trail): string {
  const lines = stops.map(({ kind, value = "(absent)", place }) =>
    screen.line(4, ["dim", STOP_LABELS[kind].padEnd(STOP_WIDTH)], clip(value, LINE_CHARS), [
      "dim",
      `  ${describePlace(place, names)}`,
    ]),
  );
  return `\n${screen.line(2, "Trail of ", ["bold", attribute])}${lines.join("")}`;
}

function marksOf({ report }: View, findings: readonly number[]): string {
  const marks = findings.map((index) => `${index + 1}. ${report.findings[index].rule}`);
  return marks.length > 0 ? `  <- ${marks.join(", ")}` : "";
}
