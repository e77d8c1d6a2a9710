import { log } from "../../testing/drawn-log";
import {
  appliedThen,
  block,
  CREATED,
  CREATING,
  call,
  creation,
  REFRESHING,
  replacement,
  THING,
  THING_ID,
  update,
} from "../../testing/plans";
import { testRule } from "../../testing/rules";

const removal = update('- timezone = "UTC" -> null');
const created = (answer) => log`${[CREATING, call('POST /things {"name":"shop"}', answer, 201), CREATED].join("\n")}`;

testRule("server-default-removed", {
  quiet: {
    "a single plan": removal,
    "a value that the create set": appliedThen(creation('+ timezone = "UTC"'), removal),
    "a replacement": appliedThen(
      creation(),
      replacement('- timezone = "UTC" -> null', '~ zone = "a" -> "b" # forces replacement'),
    ),
    "one of the create's blocks": appliedThen(
      creation(block("+ rule", "+ port = 22")),
      update(block("- rule", "- port = 22 -> null")),
    ),
    "a value that somebody added after the create": [
      created({ id: THING_ID, name: "shop" }),
      `$ terraform plan\n${REFRESHING}\n${removal}`,
    ],
  },
  reports: {
    "an attribute that the create's plan lacked": {
      input: appliedThen(creation('+ name = "shop"'), removal),
      mentions: ["timezone", "UTC"],
      resources: [THING],
    },
    "a block": {
      input: appliedThen(creation(), update(block("- retry", "- attempts = 3 -> null", "- delay = 5 -> null"))),
      mentions: ["retry"],
    },
    "one that the create's request lacked": {
      input: [created({ id: THING_ID, timezone: "UTC" }), `$ terraform plan\n${REFRESHING}\n${removal}`],
      evidence: ["POST"],
    },
    "a removal that comes back": { input: appliedThen(removal, removal) },
    "one that only the configuration lacks": {
      input: [removal, 'resource "acme_thing" "main" {\n  name = "shop"\n}\n'],
      severity: "info",
    },
  },
});
