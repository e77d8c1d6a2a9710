import { block, creation, diff, replacement, THING, update } from "../../testing/plans";
import { testRule } from "../../testing/rules";

testRule("empty-vs-null-diff", {
  quiet: {
    "a create": creation('+ note = ""'),
    "a replacement's nulls": replacement("- labels = {} -> null", '~ zone = "a" -> "b" # forces replacement'),
    "false beside a real change": update("- locked = false -> null", "~ size = 1 -> 2"),
    "a value that is cleared": update('~ note = "old" -> ""'),
    "one empty block for another": update("- allow {}", "+ deny {}"),
    "an empty member of a new block": update(block("+ rule", '+ note = ""', "+ port = 22")),
    drift: `Note: Objects have changed outside of Terraform\n\n${diff("update", THING, "+ tags = {}").replace("will be updated in-place", "has changed")}`,
    "an import that changes nothing": update().replace("in-place\n", 'in-place\n  # (imported from "t-4821")\n'),
    "an update whose lines were left out": update("..."),
  },
  reports: {
    "null to an empty string": { input: update('+ kind = ""'), mentions: ["kind"], resources: [THING] },
    "an empty list to null, beside unknowns": {
      input: update("- tags = [] -> null", '~ etag = "a1" -> (known after apply)'),
    },
    "a nested one": { input: update(block("~ settings", "+ labels = {}")), mentions: ["settings.labels"] },
    "false as the sole change": { input: update("- locked = false -> null") },
    "one beside a real change": { input: update("+ tags = []", "~ size = 1 -> 2"), severity: "info" },
    "an update that shows nothing": { input: update("# (7 unchanged attributes hidden)") },
  },
});
