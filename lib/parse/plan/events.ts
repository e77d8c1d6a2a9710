// The `-json` interface. Its changes carry no attribute values, but for those of `terraform test -verbose`.

import { detach } from "../../source/source";
import { fieldText, type LogRecord } from "../log/record";
import { decodeJson } from "../values/json";
import { descend } from "../values/tree";
import { addNote, noteImport, resourceChange } from "./header";
import type { Action, ResourceChange } from "./plan";
import type { PlanList } from "./plans";
import { readJsonPlan } from "./show-json";

const ACTIONS = new Map<string, Action>([
  ...(["create", "update", "replace", "delete", "read", "import", "move", "forget"] as const).map(
    (it) => [it, it] as const,
  ),
  ["remove", "forget"],
]);
const REASONS = new Map<string, ResourceChange["reason"]>([
  ["tainted", "tainted"],
  ["requested", "requested"],
  ["replace_triggered_by", "triggered"],
]);

export function readEvent(record: LogRecord, input: number, plans: PlanList): void {
  const type = fieldText(record, "type");
  if (type === "planned_change" || type === "resource_drift") {
    const change = readChange(record, input);
    if (change) plans.add(change, type === "planned_change" ? "changes" : "drift");
  } else if (type === "change_summary") {
    const text = reader(record, "changes");
    const totals = { add: Number(text("add")), change: Number(text("change")), destroy: Number(text("remove")) };
    if (text("operation") === "plan") plans.conclude(record.first, totals);
    else plans.close();
  } else if (type === "test_plan") {
    const plan = record.fields.find(({ key }) => key === "test_plan");
    if (plan) readJsonPlan(plan.value, input, plans);
  } else if (type === "version" || type === "apply_start") plans.close();
}

function readChange(record: LogRecord, input: number): ResourceChange | undefined {
  const text = reader(record, "change");
  const [address, movedFrom] = [text("resource", "addr"), text("previous_resource", "addr")];
  const importing = descend(decodeJson(fieldText(record, "change") ?? ""), ["importing"]);
  const action = ACTIONS.get(text("action")) ?? (importing ? "import" : movedFrom ? "move" : undefined);
  if (!address || !action) return undefined;
  const change = resourceChange(address, action, { input, lines: [record.first, record.last] });
  change.detail = "none";
  if (REASONS.has(text("reason"))) change.reason = REASONS.get(text("reason"));
  if (importing) noteImport(change, text("importing", "id"));
  if (movedFrom) addNote(change, `(moved from ${movedFrom})`);
  return change;
}

function reader(record: LogRecord, field: string): (...path: string[]) => string {
  const tree = decodeJson(fieldText(record, field) ?? "");
  return (...path) => detach(descend(tree, path)?.text ?? "");
}
