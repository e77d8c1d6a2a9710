import { log, printedError } from "../../testing/drawn-log";
import {
  appliedThen,
  creation,
  MODIFIED,
  MODIFYING,
  REFRESHING,
  read,
  replacement,
  THING,
  update,
  updating,
  write,
} from "../../testing/plans";
import { testRule } from "../../testing/rules";

const change = update('~ tier = "basic" -> "premium"');
const swap = replacement('~ zone = "east" -> "west" # forces replacement');
const withReread = (tier) =>
  log`${updating(read({ tier: "basic" }), change, write("PUT", { tier: "premium" }), read({ tier }))}` +
  `$ terraform plan\n${REFRESHING}\n${change}`;

testRule("perpetual-diff", {
  quiet: {
    "two plans with no apply": `$ terraform plan\n${change}\n$ terraform plan\n${change}`,
    "a failed apply": [change, MODIFYING, printedError("refused", THING), "$ terraform plan", change].join("\n"),
    "another change": appliedThen(change, update('~ tier = "premium" -> "gold"')),
    "a timestamp": appliedThen(
      update('~ stamp = "a" -> (known after apply)'),
      update('~ stamp = "a" -> (known after apply)'),
    ),
    "one log given twice": log`
      [INFO] Terraform version: 1.9.8
      ${[change, MODIFYING, MODIFIED].join("\n")}`.repeat(2),
  },
  reports: {
    "a value that the create had set": {
      input: appliedThen(creation('+ tier = "premium"'), change),
      severity: "info",
      mentions: ["tier"],
    },
    "an object that is created again": {
      input: appliedThen(creation('+ tier = "basic"'), creation('+ tier = "basic"')),
      severity: "info",
    },
    "an update": {
      input: appliedThen(change, change),
      mentions: ["tier"],
      resources: [THING],
      evidence: ["Modifications complete"],
    },
    "a replacement": { input: appliedThen(swap, swap), severity: "error" },
    "a saved plan, its apply and the next plan": {
      input: [
        `$ terraform plan -out p\n${change}`,
        `$ terraform apply p\n${MODIFYING}\n${MODIFIED}`,
        `$ terraform plan\n${change}`,
      ],
    },
    "a paste without lines of progress": {
      input: `$ terraform apply\n${change}\nApply complete! Resources: 0 added, 1 changed, 0 destroyed.\n$ terraform plan\n${change}`,
    },
    "the read as the culprit": { input: withReread("premium"), mentions: ["read is at fault"] },
    "the update as the culprit": { input: withReread("basic"), mentions: ["update did not take"] },
    "an acceptance test": {
      input: `=== RUN   TestAccThing\n    thing_test.go:21: Step 1/2 error: After applying this test step, the plan was not empty.\n        stdout:\n${change.replace(/^/gm, "        ")}\n--- FAIL: TestAccThing (4.20s)\n`,
    },
  },
});
