import { appliedThen, block, list, THING, update } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const rules = update(list("rules", '- "deny"', '"allow"', '+ "deny"'));

testRule("order-only-diff", {
  quiet: {
    "hosts that swap priorities": update(list("records", '- "10 a"', '- "20 b"', '+ "10 b"', '+ "20 a"')),
    "a move beside an addition": update(list("events", '- "push"', '"fork"', '+ "push"', '+ "star"')),
    "blocks that swap one value and keep another": update(
      block("~ member", '~ role = "admin" -> "viewer"', '  name = "ann"'),
      block("~ member", '~ role = "viewer" -> "admin"', '  name = "bob"'),
    ),
    "sensitive elements": update(list("keys", "- (sensitive value)", "+ (sensitive value)")),
    "elements that a reporter typed over": update(list("users", '- "xxx"', '"ops"', '+ "xxx"')),
    "a sensitive block that is removed and added": update(
      block("- auth", "# At least one attribute in this block is (or was) sensitive,"),
      block("+ auth", "# At least one attribute in this block is (or was) sensitive,"),
    ),
  },
  reports: {
    "an element that moves": {
      input: update(list("events", '- "push"', '"fork"', '+ "push"')),
      mentions: ["events"],
      resources: [THING],
    },
    "edits in place": { input: update('~ scopes = [\n    ~ "read" -> "write",\n    ~ "write" -> "read",\n  ]') },
    "blocks that are edited into each other": {
      input: update(
        block("~ target", '  id = "one"', '~ zone = "east" -> "west"', "~ port = 80 -> 81"),
        block("~ target", '  id = "two"', '~ zone = "west" -> "east"', "~ port = 81 -> 80"),
      ),
    },
    "three blocks that rotate, with a value hidden in one": {
      input: update(
        block("~ target", '~ zone = "a" -> "b"'),
        block("~ target", '~ zone = "b" -> "c"', "~ port = 1 -> 2"),
        block("~ target", '~ zone = "c" -> "a"', "~ port = 2 -> 1"),
      ),
    },
    "a block whose inner list is reordered": {
      input: update(
        block("- grant", '- actions = [\n    - "get",\n    - "put",\n  ] -> null'),
        block("+ grant", '+ actions = [\n    + "put",\n    + "get",\n  ]'),
      ),
    },
    "indices in a plan of Terraform 0.11": {
      input: `  ~ ${THING}\n      zones.0: "b" => "a"\n      zones.1: "a" => "b"\n`,
    },
    "rules, whose order may be meant": { input: rules, severity: "info" },
    "rules that come back": { input: appliedThen(rules, rules) },
  },
});
