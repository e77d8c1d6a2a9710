import { distinct } from "../../base/lists";
import { assignmentsOf, debugSwitchOf } from "../../packs/providers";
import type { Facts } from "../run/facts";

/** What is worth repeating, likeliest to show the problem first. */
const COMMANDS = ["test", "apply", "destroy", "import", "refresh", "plan", "validate", "init"];

export function program({ tool }: Facts): string {
  return tool?.name === "opentofu" ? "tofu" : "terraform";
}

/** A provider's acceptance test, or `terraform test`. */
export function isTest({ goTest, commands }: Facts): boolean {
  return goTest !== undefined || commands.includes("test");
}

/** The shell command that repeats the run with all the logging that its providers need. */
export function captureCommand(facts: Facts, level = "DEBUG", more: readonly string[] = []): string {
  const own = facts.providers.flatMap(({ name }) => assignmentsOf(debugSwitchOf(name, facts.packs)));
  const switches = distinct([...own, ...more]);
  return [`TF_LOG=${level}`, ...switches, repeated(facts), "2>&1 | tee debug.log"].join(" ");
}

function repeated(facts: Facts): string {
  if (facts.goTest !== undefined) return `TF_ACC=1 go test ./... -v -run '^${facts.goTest}$'`;
  const command = COMMANDS.find((it) => facts.commands.includes(it)) ?? "plan";
  const rest = command === "test" ? " -verbose" : command === "import" ? " ADDRESS ID" : "";
  return `${program(facts)} ${command} -no-color${rest}`;
}
