import type { ChangeRow, Report } from "../../engine/report";
import type { Crash, Diagnostic } from "../../model/run/picture";
import { uncheckedRules } from "../../rules/unchecked";
import { counted, formatCount } from "../../text/format";
import { clip } from "../clip";
import { describeRuns, describeUnchecked, firstOf } from "../describe";
import { briefDiff, distinctErrors, exchangesThatMatter } from "../highlights";
import type { Material } from "../material";
import { ISSUE_CHARS, NOTE_CHARS } from "../request";
import { changeAt, crashesOf } from "../rows";
import { VERSION } from "../version";
import { exchangeMarkdown } from "./exchange";
import { findingMarkdown, sentence } from "./finding";
import { Room, type Section } from "./room";
import { asWritten, blocks, bullets, code, fence, folded } from "./syntax";

/** Kept free for the last paragraph, which is written when it is known what was left out. */
const CLOSING_CHARS = 1500;
const VERSIONS_LISTED = 30;
const NOTICES_LISTED = 5;
const INPUTS_LISTED = 4;
/** Further changes are folded. */
const CHANGES_OPEN = 3;
const TITLE_CHARS = 200;
const CHANGE_CHARS = 5000;
const DIAGNOSTIC_CHARS = 2500;
const CRASH_CHARS = 6000;

/** An issue body that GitHub accepts. The note must be redacted. */
export async function issueMarkdown(material: Material, note: string): Promise<string> {
  const report = await material.analyse();
  const room = new Room(ISSUE_CHARS - CLOSING_CHARS);
  const parts = [room.take(openingOf(report, note))];
  for (const section of sectionsOf(material, report, await crashesOf(material, report)))
    parts.push(await room.fit(section));
  return `${blocks(...parts, closingOf(material, report, room.leftOut))}\n`;
}

function openingOf(report: Report, note: string): string {
  const { overview, findings } = report;
  const notices = overview.notices.slice(0, NOTICES_LISTED).map(({ message }) => sentence(clip(message, 300)));
  const runs = describeRuns(overview).map((line) => sentence(clip(line, 120)));
  return blocks(
    note && asWritten(clip(note, 2 * NOTE_CHARS)),
    "### Versions",
    bullets(runs.slice(0, VERSIONS_LISTED)),
    notices.join(" "),
    findings.length === 0 && blocks("### Findings", `No rule found anything. ${uncheckedOf(report)}`.trimEnd()),
  );
}

function uncheckedOf({ overview, findings }: Report): string {
  return describeUnchecked(uncheckedRules(overview, findings)).map(sentence).join(" ");
}

function sectionsOf(material: Material, report: Report, crashes: readonly Crash[]): Section[] {
  const { findings, exchanges } = report;
  const changes = changesByInterest(report);
  const errors = distinctErrors(report);
  const calls = exchangesThatMatter(report);
  const open = changesLeftOpen(changes, report);
  const attributes = findings.flatMap((finding) => finding.attributes);
  const { sources } = material;
  return [
    {
      title: "Findings",
      noun: "finding",
      total: findings.length,
      items: each(findings.keys(), (index) => findingMarkdown(findings, index, sources)),
      share: 0.3,
    },
    {
      title: "Stack trace",
      noun: "crash report",
      total: crashes.length,
      items: each(crashes, (crash) => fence(clip(printCrash(crash), CRASH_CHARS), "text")),
      share: 0.3,
    },
    {
      title: "Errors",
      noun: "error",
      total: errors.length,
      items: each(errors, (error) => fence(clip(printDiagnostic(error), DIAGNOSTIC_CHARS), "text")),
      share: 0.2,
    },
    {
      title: "Plan",
      noun: "planned change",
      total: changes.length,
      items: each(changes, async (change) => {
        const diff = await changeMarkdown(change, attributes, material);
        return open.has(change) ? diff : folded(clip(`${change.action} ${change.address}`, TITLE_CHARS), diff);
      }),
      share: exchanges.length > 0 ? 0.4 : 1,
    },
    {
      title: "Requests",
      noun: "request",
      total: exchanges.length,
      items: each(calls, (row) => exchangeMarkdown(row, sources)),
      share: 1,
      arrange: (fitting) =>
        [...fitting.keys()].sort((a, b) => calls[a].index - calls[b].index).map((position) => fitting[position]),
    },
  ];
}

/** Lazily: the items that do not fit are never made. */
async function* each<Item>(
  items: Iterable<Item>,
  spell: (item: Item) => string | Promise<string>,
): AsyncIterable<string> {
  for (const item of items) yield spell(item);
}

/** Those that a finding is about, and then the rest of the last plan. Each resource comes once. */
function changesByInterest({ plans, findings }: Report): ChangeRow[] {
  const latest = new Map(plans.flatMap((plan) => plan.changes).map((change) => [change.address, change]));
  // A finding's first resource stands for the others, which come after that of the next finding.
  const cited = [findings.flatMap((it) => it.resources.slice(0, 1)), findings.flatMap((it) => it.resources)].flat();
  const addresses = new Set([...cited, ...latest.keys()]);
  return [...addresses].flatMap((address) => latest.get(address) ?? []);
}

/** One resource stands for each finding. With no findings, the first few do. */
function changesLeftOpen(changes: readonly ChangeRow[], { findings }: Report): Set<ChangeRow> {
  const cited = new Set(findings.flatMap(({ resources }) => resources.slice(0, 1)));
  const open = changes.filter(({ address }) => cited.size === 0 || cited.has(address) || address === "");
  return new Set(open.slice(0, CHANGES_OPEN));
}

async function changeMarkdown(row: ChangeRow, attributes: readonly string[], material: Material): Promise<string> {
  const found = await changeAt(material, row);
  const lines = found
    ? briefDiff(found.change, attributes).map(({ text }) => clip(text, CHANGE_CHARS / 5))
    : [row.address];
  return fence(clip(lines.join("\n"), CHANGE_CHARS), "hcl");
}

function printDiagnostic({ summary, address, detail }: Diagnostic): string {
  return blocks(`Error: ${summary}`, address && `  with ${address},`, detail);
}

function printCrash({ reason, frames }: Crash): string {
  return blocks(reason, frames.map(({ name, file }) => `${name}\n\t${file}`).join("\n"));
}

/** Which file the line numbers count in. */
function linesOf(sources: Material["sources"], logName: string | undefined): string | undefined {
  if (logName === undefined) return undefined;
  const starts = sources
    .slice(1)
    .map(({ name, linesBefore = 0 }) => `${code(name)} from line ${formatCount(linesBefore + 1)}`);
  const holding = starts.length > 0 ? `, which holds ${firstOf(starts, INPUTS_LISTED).join(", ")}` : "";
  return `Line numbers are those of ${code(logName)}${holding}.`;
}

function closingOf(
  { redaction, slice, sources, logName }: Material,
  report: Report,
  leftOut: readonly string[],
): string {
  const { profile, removed } = redaction.summary();
  const sentences = [
    `Left out: ${[...leftOut, "the log's other lines"].join("; ")}.`,
    report.findings.length > 0 && uncheckedOf(report),
    slice && `This describes a slice of ${formatCount(slice.kept)} of the log's ${counted(slice.total, "line")}.`,
    linesOf(sources, logName),
    `Made with tfsift ${VERSION}, ${profile} profile, which put placeholders for ${counted(removed, "value")}.`,
  ];
  return blocks("---", sentences.filter(Boolean).join(" "));
}
