import { log } from "../../testing/drawn-log";
import { list, read, THING, THING_ID, update, updating, write } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const config = (...lines) => `resource "acme_thing" "main" {\n  source_tags = ["web"]\n  ${lines.join("\n  ")}\n}\n`;
const sending = (kept, method = "PATCH") =>
  log`${updating(read({ id: THING_ID, ...kept }), update(list("source_tags", '+ "web"')), write(method, { id: THING_ID, sourceTags: ["web"], ...kept }))}`;
const open = sending({ sourceRanges: ["0.0.0.0/0"] });

testRule("unconfigured-value-kept", {
  quiet: {
    "no configuration": open,
    "a configured value": [open, config("source_ranges = var.ranges")],
    "a dynamic block": [open, config('dynamic "source_range" {', "  for_each = var.ranges", "  content {}", "}")],
    ignore_changes: [open, config("lifecycle {", "  ignore_changes = [source_ranges]", "}")],
    "a configuration with lines left out": [open, config("...")],
    "ids, etags and defaults": [
      sending({ etag: "a81f0c", projectId: "prj-7731", priority: 1000, direction: "INGRESS" }),
      config(),
    ],
    "a PUT of the whole object": [sending({ members: ["user:ann"] }, "PUT"), config()],
  },
  reports: {
    "an alternative to what changed": {
      input: [open, config()],
      mentions: ["source_ranges", "0.0.0.0/0"],
      resources: [THING],
      evidence: ["resource"],
    },
    "a list that grants access": { input: [sending({ members: ["user:ann"] }), config()] },
    "something harmless": { input: [sending({ description: "made by hand" }), config()], severity: "info" },
  },
});
