// A plan of Terraform 1.15.5 with four providers, recorded against mocks. Everything in it is made up.
// The mock trims a role's description and lower-cases a label's colour, which gives six false diffs.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

function fixture(name: string): string {
  return fileURLToPath(new URL(`../repro/fixtures/tenants-${name}`, import.meta.url));
}

export const TENANTS = { log: fixture("plan.log.gz"), console: fixture("plan.txt.gz"), plan: fixture("plan.json.gz") };

/** Its configuration, variables and state. Three of the variables are sensitive. */
export const TENANTS_PROJECT = fixture("project");

export function privateWordsIn(text: string): string[] {
  const words = readFileSync(fixture("private-words.txt"), "utf8").trim().split("\n");
  return words.filter((word) => text.toLowerCase().includes(word.toLowerCase()));
}

/** The same plan with aws 6.46.0 in place of 5.100.0, with the console's output mixed in. */
export const TENANTS_UPGRADED = fileURLToPath(
  new URL("../compare/fixtures/tenants-plan-aws-6.log.gz", import.meta.url),
);
