import { groupBy } from "../../lib/base/group";
import type { ExchangeRow } from "../../lib/engine/exchange-rows";
import { spellValue } from "../../lib/model/changes/new-values";
import { STOP_LABELS, type Trail } from "../../lib/model/trails/trails";
import { type PrintedLine, printChange } from "../../lib/parse/plan/print";
import { clip } from "../../lib/share/clip";
import { describePlace, firstOf } from "../../lib/share/describe";
import { briefDiff, exchangesThatMatter } from "../../lib/share/highlights";
import { counted } from "../../lib/text/format";
import { type DiffKind, judgeDiff } from "../../lib/views/triage/diff/diff-kind";
import { entryChange, plannedChange } from "../../lib/views/triage/diff/entry-change";
import { type ChangeEntry, describeApplied, type Resource, resourcesOf } from "../../lib/views/triage/resources";
import type { Style } from "./screen";
import { listed, ofRun, restLine, shownOf, type View } from "./view";

const SIGN_STYLES = new Map<string, Style>([
  ["+", "green"],
  ["-", "red"],
  ["~", "yellow"],
]);
const DIFF_KINDS: Record<DiffKind, string> = { false: " (false diff)", mixed: " (partly a false diff)", real: "" };
const OUTCOMES = { completed: "", failed: " (failed)", unknown: " (not seen to finish)" };
const HEADLESS = "(a diff without a header)";
/** Resources are listed in groups that have the same findings. */
const GROUPS_LISTED = 12;
const ALIKE_LISTED = 3;
const OTHERS_LISTED = 30;
const REWRITTEN_LISTED = 12;
const CALLS_LISTED = 8;
const ACTION_WIDTH = 9;
const RESOURCES_IN_DETAIL = 3;
const LINE_CHARS = 300;
const METHOD_WIDTH = 6;
const STOP_WIDTH = 20;

/** Every resource with its change, the values that came back otherwise, and for those with findings the details. */
export async function* resourcesText(view: View): AsyncIterable<string> {
  const { screen, report } = view;
  const all = resourcesOf(report, view.run?.index);
  const isEventful = ({ findings, entries, diagnostics }: Resource): boolean =>
    findings.length + entries.length + diagnostics.length > 0;
  const resources = all.filter(isEventful);
  const idle = all.filter((it) => !isEventful(it));
  if (all.length === 0) return;
  yield screen.heading("Resources");
  const applied = describeApplied(all);
  if (applied) yield screen.paragraph(2, `Seen in the log, without a plan: ${applied}.`);
  const groups = [...groupBy(resources, ({ findings }) => findings.join()).values()];
  const shownGroups = shownOf(view, groups, GROUPS_LISTED);
  for (const group of shownGroups) {
    const shown = shownOf(view, group, group[0].findings.length > 0 ? ALIKE_LISTED : OTHERS_LISTED);
    for (const resource of shown) yield await resourceLine(view, resource);
    yield restLine(view, group.length - shown.length, 2 + ACTION_WIDTH);
  }
  yield restLine(view, groups.slice(shownGroups.length).flat().length, 2);
  if (idle.length > 0) yield screen.line(2, ["dim", `No change is shown for ${counted(idle.length, "resource")}:`]);
  const indent = 2 + ACTION_WIDTH;
  const limit = resources.length > 0 ? ALIKE_LISTED : OTHERS_LISTED;
  yield* listed(view, idle, { limit, indent }, ({ address }) => screen.line(indent, address));
  yield* rewrittenText(view);

  const exchanges = ofRun(view, view.verbose ? report.exchanges : exchangesThatMatter(report));
  const calls = groupBy(exchanges, (it) => it.resource?.address);
  const hasDetail = ({ findings, entries, address }: Resource): boolean =>
    (findings.length > 0 || (view.verbose && entries.some(({ plan }) => plan === undefined))) &&
    (entries.length > 0 || calls.has(address));
  // Of the resources of one type with the same findings, one tells the story.
  const alike = groupBy(resources.filter(hasDetail), ({ findings, entries }) => `${findings} ${entries[0]?.type}`);
  const troubled = [...alike.values()].flatMap((group) => (view.verbose ? group : group[0]));
  for (const resource of shownOf(view, troubled, RESOURCES_IN_DETAIL)) {
    yield* detailText(view, resource, calls.get(resource.address) ?? []);
  }
}

function* rewrittenText(view: View): Generator<string> {
  const { screen, names, report } = view;
  const rewritten = ofRun(view, report.loggedChanges).flatMap(({ address, drift, newValues }) =>
    newValues.flatMap(({ values, ...said }) => (values && !drift ? { address, ...said, ...values } : [])),
  );
  if (rewritten.length > 0) yield screen.heading(`Saved otherwise than planned: ${counted(rewritten.length, "value")}`);
  yield* listed(
    view,
    rewritten,
    { limit: REWRITTEN_LISTED, indent: 2 },
    ({ address, attribute, expected, actual, place }) =>
      screen.line(2, address, ["dim", `  ${describePlace(place, names)}`]) +
      screen.line(4, [
        "yellow",
        `${attribute} = ${clip(spellValue(expected), LINE_CHARS)} -> ${clip(spellValue(actual), LINE_CHARS)}`,
      ]),
  );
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

/** Its entry in the last plan that has one, or else the last change that the log shows. */
function entryOf({ entries }: Resource): ChangeEntry | undefined {
  const changes = entries.filter(({ drift }) => !drift);
  return changes.findLast(({ plan }) => plan !== undefined) ?? changes.at(-1) ?? entries.at(-1);
}

async function diffKindOf(
  { session, report }: View,
  entry: ChangeEntry,
  { findings }: Resource,
): Promise<DiffKind | undefined> {
  if (entry.plan === undefined || entry.drift) return undefined;
  const { picture } = await session.analysisAt(entry.place);
  const change = plannedChange(picture, entry);
  return (
    change &&
    judgeDiff(
      picture,
      change,
      findings.map((index) => report.findings[index]),
    ).kind
  );
}

async function resourceLine(view: View, resource: Resource): Promise<string> {
  const { address, findings } = resource;
  const entry = entryOf(resource);
  const action = entry?.drift ? "drifted" : (entry?.action ?? "");
  const diffKind = entry && (await diffKindOf(view, entry, resource));
  const numbers = firstOf(
    findings.map((index) => String(index + 1)),
    5,
  ).join(", ");
  return view.screen.line(
    2,
    action.padEnd(ACTION_WIDTH),
    address || HEADLESS,
    ["yellow", diffKind ? DIFF_KINDS[diffKind] : ""],
    ["red", OUTCOMES[entry?.outcome ?? "completed"]],
    ["cyan", findings.length > 0 ? `  <- ${findings.length > 1 ? "findings" : "finding"} ${numbers}` : ""],
  );
}

async function* detailText(view: View, resource: Resource, calls: readonly ExchangeRow[]): AsyncIterable<string> {
  const { screen, report, session } = view;
  const entry = entryOf(resource);
  const found = entry && entryChange((await session.analysisAt(entry.place)).picture, entry);
  yield screen.heading(resource.address || HEADLESS);
  if (found) {
    const { change, logged, rewritten } = found;
    const attributes = resource.findings.flatMap((index) => report.findings[index].attributes);
    if (logged) yield screen.line(2, ["dim", "Seen in the log, not a plan: what was read, and what was sent."]);
    yield* diffText(view, view.verbose ? printChange(change) : briefDiff(change, attributes), resource.findings);
    const cameBack = new Set(logged ? rewritten.map(({ attribute }) => attribute) : []);
    const trails = found.trails.filter(({ attribute }) => attributes.includes(attribute) && !cameBack.has(attribute));
    const telling = trails.filter(({ stops }) => stops.some(({ kind }) => kind !== "old" && kind !== "planned"));
    const all = [...telling, ...(logged ? rewritten.map(({ trail }) => trail) : [])];
    yield* listed(view, all, { limit: 3, indent: 2 }, (trail) => trailText(view, trail));
  }
  if (calls.length > 0) yield `${found ? "\n" : ""}${screen.line(2, "Calls")}`;
  const shown = shownOf(view, calls, CALLS_LISTED);
  for (const row of shown.toSorted((a, b) => a.index - b.index)) yield callLine(view, row, 4);
  const all = ofRun(view, report.exchanges).filter((row) => row.resource?.address === resource.address);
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
