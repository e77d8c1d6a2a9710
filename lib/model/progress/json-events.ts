import { fieldText, type LogRecord } from "../../parse/log/record";
import { decodeJson } from "../../parse/values/json";
import { descend, type Tree } from "../../parse/values/tree";
import { detach } from "../../source/source";
import { splitSummary } from "../diagnostics/diagnostics";
import type { Step } from "../run/picture";
import { toolNamed, type Versions } from "../versions/versions";
import { addStepMark } from "./console-lines";
import type { RunSequence } from "./draft";
import type { StepMark } from "./steps";

const EDGES = new Map<string, StepMark["edge"]>([
  ["refresh_start", "start"],
  ["refresh_complete", "completed"],
  ["apply_start", "start"],
  ["apply_progress", "going"],
  ["apply_complete", "completed"],
  ["apply_errored", "failed"],
]);
const KINDS: readonly Step["kind"][] = ["create", "update", "delete", "read"];

/** Reads one object of the `-json` interface. Planned changes are left to the plan's reader. */
export function readEvent(record: LogRecord, input: number, runs: RunSequence, versions: Versions): void {
  const type = fieldText(record, "type") ?? "";
  const edge = EDGES.get(type);
  if (edge) readHook(record, runs, edge, type.startsWith("refresh"));
  else if (type === "version") readVersion(record, runs, versions);
  else if (type === "diagnostic") readDiagnostic(record, input, runs);
  else if (type === "log" && /^\s*(?:Interrupt|Two interrupts) received/.test(record.message.text))
    runs.current.interruptedAt ??= record.first;
  else if (type === "change_summary") {
    const operation = textAt(objectField(record, "changes"), "operation");
    runs.current.reached = operation === "plan" ? "planned" : "done";
    runs.current.steps.endReads(record.first);
    runs.current.printed = true;
    runs.current.addLandmark(record.first);
    if (!runs.current.log.hasStart) runs.current.command = operation;
  }
}

function readVersion(record: LogRecord, runs: RunSequence, versions: Versions): void {
  const { hasEvents, log } = runs.current;
  const run = hasEvents || !log.hasStart ? runs.begin(record.first) : runs.current;
  const tofu = fieldText(record, "tofu");
  run.hasEvents = true;
  run.addLandmark(record.first);
  run.tool ??= toolNamed(tofu ? "tofu" : record.message.text, tofu ?? fieldText(record, "terraform"));
  versions.addTool(run.tool, "printed");
}

function readHook(record: LogRecord, runs: RunSequence, edge: StepMark["edge"], isRefresh: boolean): void {
  const hook = objectField(record, "hook");
  const address = textAt(hook, "resource", "addr");
  const kind = isRefresh ? "refresh" : KINDS.find((it) => it === textAt(hook, "action"));
  if (address && kind)
    addStepMark(runs, { address, kind, edge, id: textAt(hook, "id_value"), time: record.time }, record.first);
}

function readDiagnostic(record: LogRecord, input: number, runs: RunSequence): void {
  const diagnostic = objectField(record, "diagnostic");
  runs.current.mentions.push({
    teller: "console",
    severity: textAt(diagnostic, "severity") === "warning" ? "warning" : "error",
    ...splitSummary(textAt(diagnostic, "summary") ?? record.message.text, textAt(diagnostic, "detail")),
    address: textAt(diagnostic, "address"),
    place: { input, lines: [record.first, record.last] },
  });
}

function objectField(record: LogRecord, key: string): Tree | undefined {
  return decodeJson(fieldText(record, key) ?? "");
}

function textAt(tree: Tree | undefined, ...path: string[]): string | undefined {
  const text = descend(tree, path)?.text;
  return text ? detach(text) : undefined;
}
