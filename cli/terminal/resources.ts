import type { ExchangeRow } from "../../lib/engine/report";
import type { ResourceChange } from "../../lib/plan/plan";
import { type PrintedLine, printChange } from "../../lib/plan/print";
import { groupBy } from "../../lib/run/lists";
import type { Picture } from "../../lib/run/picture";
import { STOP_LABELS, type Trail, trailsOf } from "../../lib/run/trails";
import { clip } from "../../lib/share/clip";
import { describePlace } from "../../lib/share/describe";
import { changeAt } from "../../lib/share/rows";
import { type DiffVerdict, diffVerdict, judgeChanges } from "../../lib/views/diff-verdict";
import { type Resource, resourcesOf } from "../../lib/views/resources";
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
const RESOURCES_LISTED = 20;
const RESOURCES_IN_DETAIL = 3;
const LINE_CHARS = 300;
const STOP_WIDTH = 19;

/** Every planned change, and then for the resources with findings the diff, the trails and the calls. */
export async function* resourcesText(view: View): AsyncIterable<string> {
  const { screen, report } = view;
  const resources = resourcesOf(report).filter(({ findings, entries }) => findings.length + entries.length > 0);
  if (resources.length === 0) return;
  yield screen.heading("Resources");
  const shown = shownOf(view, resources, RESOURCES_LISTED);
  for (const resource of shown) yield resourceLine(view, resource, await plannedFor(view, resource));
  yield restLine(view, resources.length - shown.length, 2);

  const calls = groupBy(report.exchanges, ({ resource }) => resource?.address);
  const troubled = resources.filter((it) => it.findings.length > 0 && (it.entries.length > 0 || calls.has(it.address)));
  for (const resource of shownOf(view, troubled, RESOURCES_IN_DETAIL)) {
    yield* detailText(view, resource, await plannedFor(view, resource), calls.get(resource.address) ?? []);
  }
}

export function callLine({ screen, names }: View, row: ExchangeRow, indent: number): string {
  const { status, method, url, operation, pairing, request } = row;
  return screen.line(
    indent,
    [status === null || status >= 400 ? "red" : undefined, String(status ?? "---")],
    ` ${method} ${clip(url, LINE_CHARS)}${operation ? ` ${operation}` : ""}`,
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
  return view.screen.line(
    2,
    action.padEnd(9),
    address || HEADLESS,
    ["yellow", verdict ? VERDICTS[verdict] : ""],
    ["cyan", marksOf(view, findings)],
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
    yield* diffText(view, planned.change, resource.findings);
    const attributes = new Set(resource.findings.flatMap((index) => report.findings[index].attributes));
    const trails = trailsOf(planned.picture, planned.change).filter(({ attribute }) => attributes.has(attribute));
    const telling = trails.filter(({ stops }) => stops.some(({ kind }) => kind !== "old" && kind !== "planned"));
    yield* listed(view, telling, { limit: 3, indent: 2 }, (trail) => trailText(view, trail));
  }
  if (calls.length > 0) yield `${planned ? "\n" : ""}${screen.line(2, "Calls")}`;
  yield* listed(view, calls, { limit: 8, indent: 4 }, (row) => callLine(view, row, 4));
}

/** Each finding is pinned to the first changed line of its attribute. */
function diffText(view: View, change: ResourceChange, findings: readonly number[]): Iterable<string> {
  const pinned = new Set<string>();
  const pinsOf = ({ attribute, sign }: PrintedLine): number[] => {
    if (sign === "" || pinned.has(attribute)) return [];
    pinned.add(attribute);
    return findings.filter((index) => view.report.findings[index].attributes.includes(attribute));
  };
  return listed(view, printChange(change), { limit: 40, indent: 6 }, (line) =>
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
