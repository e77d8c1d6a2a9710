import type { ChangeRow, Report } from "../../engine/report";
import { printChange } from "../../plan/print";
import { uncheckedRules } from "../../rules/unchecked";
import type { Diagnostic } from "../../run/picture";
import { counted, formatCount } from "../../words";
import { clip } from "../clip";
import { describeRuns, describeUnchecked } from "../describe";
import type { Material } from "../material";
import { ISSUE_CHARS, NOTE_CHARS } from "../request";
import { changeAt } from "../rows";
import { VERSION } from "../version";
import { exchangeMarkdown, exchangesThatMatter } from "./exchange";
import { findingMarkdown, sentence } from "./finding";
import { Room, type Section } from "./room";
import { blocks, bullets, fence, quote } from "./syntax";

/** Kept free for the last paragraph, which is written when it is known what was left out. */
const CLOSING_CHARS = 1500;
const VERSIONS_LISTED = 30;
const CHANGE_CHARS = 5000;
const DIAGNOSTIC_CHARS = 2500;

/** An issue body that GitHub accepts. The note must be redacted. */
export async function issueMarkdown(material: Material, note: string): Promise<string> {
  const report = await material.analyse();
  const room = new Room(ISSUE_CHARS - CLOSING_CHARS);
  const parts = [room.take(openingOf(report, note))];
  for (const section of sectionsOf(material, report)) parts.push(await room.fit(section));
  return `${blocks(...parts, closingOf(material, room.leftOut))}\n`;
}

function openingOf({ overview, findings }: Report, note: string): string {
  const unchecked = describeUnchecked(uncheckedRules(overview, findings));
  const remarks = [...(findings.length === 0 ? ["No rule found anything."] : []), ...unchecked];
  const runs = describeRuns(overview).map((line) => sentence(clip(line, 120)));
  return blocks(
    note && quote(clip(note, 2 * NOTE_CHARS)),
    "### Versions",
    bullets(runs.slice(0, VERSIONS_LISTED)),
    remarks.map(sentence).join(" "),
  );
}

function sectionsOf(material: Material, report: Report): Section[] {
  const { findings, exchanges } = report;
  const changes = changesByInterest(report);
  const errors = distinctErrors(report);
  const { sources } = material;
  return [
    {
      title: "Findings",
      noun: "finding",
      total: findings.length,
      items: each(findings, (finding) => findingMarkdown(finding, sources)),
      share: 0.3,
    },
    {
      title: "Errors",
      noun: "error",
      total: errors.length,
      items: each(errors, (error) => fence(clip(error, DIAGNOSTIC_CHARS), "text")),
      share: 0.2,
    },
    {
      title: "Plan",
      noun: "planned change",
      total: changes.length,
      items: each(changes, (change) => changeMarkdown(change, material)),
      share: exchanges.length > 0 ? 0.4 : 1,
    },
    {
      title: "Requests",
      noun: "request",
      total: exchanges.length,
      items: each(exchangesThatMatter(report), (row) => exchangeMarkdown(row, sources)),
      share: 1,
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
  // A finding's first resources stand for the others, which come after those of the next finding.
  const cited = [findings.flatMap((it) => it.resources.slice(0, 3)), findings.flatMap((it) => it.resources)].flat();
  const addresses = new Set([...cited, ...latest.keys()]);
  return [...addresses].flatMap((address) => latest.get(address) ?? []);
}

async function changeMarkdown(row: ChangeRow, material: Material): Promise<string> {
  const found = await changeAt(material, row);
  const lines = found ? printChange(found.change).map(({ text }) => clip(text, CHANGE_CHARS / 5)) : [row.address];
  return fence(clip(lines.join("\n"), CHANGE_CHARS), "hcl");
}

function distinctErrors({ diagnostics }: Report): string[] {
  return [...new Set(diagnostics.filter(({ severity }) => severity === "error").map(printDiagnostic))];
}

function printDiagnostic({ summary, address, detail }: Diagnostic): string {
  return blocks(`Error: ${summary}`, address && `  with ${address},`, detail);
}

function closingOf({ redaction, slice }: Material, leftOut: readonly string[]): string {
  const { profile, removed } = redaction.summary();
  const sentences = [
    `Left out: ${[...leftOut, "the log's other lines"].join("; ")}.`,
    slice && `This describes a slice of ${formatCount(slice.kept)} of the log's ${counted(slice.total, "line")}.`,
    `Made with tfsift ${VERSION}, ${profile} profile, which put placeholders for ${counted(removed, "value")}.`,
  ];
  return blocks("---", sentences.filter(Boolean).join(" "));
}
