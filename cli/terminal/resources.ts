import type { ChangeRow, ExchangeRow } from "../../lib/engine/report";
import type { ResourceChange } from "../../lib/plan/plan";
import { type PrintedLine, printChange } from "../../lib/plan/print";
import { append, groupBy } from "../../lib/run/lists";
import { STOP_LABELS, type Trail, trailsOf } from "../../lib/run/trails";
import { clip } from "../../lib/share/clip";
import { describePlace } from "../../lib/share/describe";
import { changeAt } from "../../lib/share/rows";
import type { Style } from "./screen";
import { listed, type View } from "./view";

interface Resource {
  address: string;
  change: ChangeRow | undefined;
  /** Indices into the report's findings. */
  findings: number[];
  calls: ExchangeRow[];
}

const SIGN_STYLES = new Map<string, Style>([
  ["+", "green"],
  ["-", "red"],
  ["~", "yellow"],
]);
const RESOURCES_IN_DETAIL = 3;
const LINE_CHARS = 300;
const STOP_WIDTH = 19;

/** Every planned change, and then for the resources with findings the diff, the trails and the calls. */
export async function* resourcesText(view: View): AsyncIterable<string> {
  const resources = resourcesOf(view);
  if (resources.length === 0) return;
  yield view.screen.heading("Resources");
  yield* listed(view, resources, { limit: 20, indent: 2 }, (resource) => resourceLine(view, resource));
  const troubled = resources.filter(
    ({ findings, change, calls }) => findings.length > 0 && (change || calls.length > 0),
  );
  for (const resource of view.verbose ? troubled : troubled.slice(0, RESOURCES_IN_DETAIL)) {
    yield* detailText(view, resource);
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

/** Those with findings come first, in the findings' order. */
function resourcesOf({ report }: View): Resource[] {
  const changes = new Map(report.plans.flatMap((plan) => plan.changes).map((change) => [change.address, change]));
  const calls = groupBy(report.exchanges, ({ resource }) => resource?.address);
  const findings = new Map<string, number[]>();
  for (const [index, { resources }] of report.findings.entries()) {
    for (const address of resources) append(findings, address, index);
  }
  return Array.from(new Set([...findings.keys(), ...changes.keys()]), (address) => ({
    address,
    change: changes.get(address),
    findings: findings.get(address) ?? [],
    calls: calls.get(address) ?? [],
  }));
}

function resourceLine(view: View, { address, change, findings }: Resource): string {
  const action = (change?.action ?? "").padEnd(9);
  return view.screen.line(2, action, address || "(a diff without a header)", ["cyan", marksOf(view, findings)]);
}

async function* detailText(view: View, resource: Resource): AsyncIterable<string> {
  const { screen, report } = view;
  yield screen.heading(resource.address);
  const found = resource.change && (await changeAt(view.session, resource.change));
  if (found) {
    yield* diffText(view, found.change, resource.findings);
    const attributes = new Set(resource.findings.flatMap((index) => report.findings[index].attributes));
    const trails = trailsOf(found.picture, found.change).filter(({ attribute }) => attributes.has(attribute));
    const telling = trails.filter(({ stops }) => stops.some(({ kind }) => kind !== "old" && kind !== "planned"));
    yield* listed(view, telling, { limit: 3, indent: 2 }, (trail) => trailText(view, trail));
  }
  if (resource.calls.length > 0) yield `${found ? "\n" : ""}${screen.line(2, "Calls")}`;
  yield* listed(view, resource.calls, { limit: 8, indent: 4 }, (row) => callLine(view, row, 4));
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
