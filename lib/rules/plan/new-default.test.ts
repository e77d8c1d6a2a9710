import { block, diff, plan, update } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const config = (...lines) => ['resource "acme_thing" "main" {', '  name = "shop"', ...lines, "}", ""].join("\n");
const adding = (address) => diff("update", address, 'id = "t-1"', '+ tier = "basic"');

testRule("new-default", {
  quiet: {
    "an attribute that the configuration sets": [update('+ tier = "basic"'), config('  tier = "basic"')],
    "one keyword, with no configuration": update('+ tier = "basic"'),
    "text that somebody wrote": update('+ note = "ask the night shift"', '+ owner = "the night shift"'),
    "tags that the provider's block may set": [update(block("~ tags =", '+ "team" = "web"')), config()],
    "additions beside a real change": update("~ size = 1 -> 2", "+ retries = 3", "+ strict = true"),
  },
  reports: {
    "an attribute that the configuration lacks": {
      input: [update('+ tier = "basic"'), config()],
      mentions: ['tier = "basic"'],
      confidence: "likely",
    },
    "several switches, with no configuration": {
      input: update("+ retries = 3", "+ strict = true"),
      severity: "info",
      fault: "unknown",
    },
    "the same keyword in two resources": {
      input: plan(adding("acme_thing.a"), adding("acme_thing.b")),
      severity: "info",
      resources: ["acme_thing.a", "acme_thing.b"],
    },
  },
});
