import { describe, expect, it } from "vitest";
import { recordsOf } from "../../testing/records";
import { configuredAt, ignoresChanges } from "./config";
import { ConfigReader } from "./reader";

function resourcesOf(text, blockBytes?) {
  const reader = new ConfigReader(0);
  for (const record of recordsOf(text, blockBytes)) reader.add(record);
  return reader.finish();
}

const outline = (attributes) =>
  attributes.map(({ name, children }) => (children.length ? `${name}(${outline(children)})` : name)).join(" ");

const FILE = `variable "zone" { default = "a" }

resource "acme_thing" "web" {
  name  = "web-\${lookup(var.names, "}", "#")}" # a comment
  // ports = [80]
  /* size = 1
     kind = "x" */
  zones = [
    "a", # ]
    "b",
  ]
  script = <<-EOT
    resource "acme_other" "x" {
    }
  EOT
  limits { cpu = 2 }
  dynamic "rule" {
    for_each = var.rules
    content {
      port = rule.value
    }
  }
  lifecycle {
    ignore_changes = [tags["a"], size]
  }
}

data acme_zone main {}
`;

describe("ConfigReader", () => {
  it.each([undefined, 64])("finds what each resource sets, in blocks of %s bytes", (blockBytes) => {
    expect(resourcesOf(FILE, blockBytes).map((it) => [it.address, it.whole, outline(it.attributes)])).toEqual([
      ["acme_thing.web", true, "name zones script limits(cpu) rule(port) lifecycle(ignore_changes)"],
      ["data.acme_zone.main", true, ""],
    ]);
  });

  it("keeps each expression with its lines", () => {
    const [web] = resourcesOf(FILE);
    expect(configuredAt(web, ["limits", "cpu"])[0].expression).toBe("2");
    expect(configuredAt(web, ["zones", "inner"])[0].place.lines).toEqual([8, 11]);
    expect(["tags", "size", "name"].map((name) => ignoresChanges(web, name))).toEqual([true, true, false]);
  });

  it.each([
    ["lines are left out", "  ...\n}\n"],
    ["prose interrupts it", "and so on, as in the docs\n}\n"],
    ["its fence closes", "```\n}\n"],
    ["the input ends", ""],
  ])("does not call a block whole when %s", (_, rest) => {
    const [resource] = resourcesOf(`See:\n\`\`\`hcl\nresource "acme_thing" "a" {\n  size = 1\n${rest}`);
    expect([resource.whole, outline(resource.attributes)]).toEqual([false, "size"]);
  });

  it("does not take an import in a plan for a configuration", () => {
    expect(
      resourcesOf('  # acme_thing.a will be imported\n    resource "acme_thing" "a" {\n        size = 1\n    }\n'),
    ).toEqual([]);
  });
});
