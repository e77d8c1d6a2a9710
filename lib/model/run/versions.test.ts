import { expect, it } from "vitest";
import { log } from "../../testing/drawn-log";
import { pictureOf } from "../../testing/picture";

function versionsIn(text) {
  const { tool, providers, platform } = pictureOf(text);
  const named = providers.map(({ name, version, development }) => `${name} ${version}${development ? " (dev)" : ""}`);
  return [tool && `${tool.name} ${tool.version}`, ...named, platform].filter(Boolean).join(", ");
}

it.each([
  [
    "a plugin's path",
    log`[DEBUG] provider: starting plugin: path=.terraform/providers/registry.example/a/big-ip/2.0.1/darwin_arm64/terraform-provider-big-ip args=[]`,
    "big-ip 2.0.1, darwin_arm64",
  ],
  ["a logger's name", log`P [DEBUG] hello`, "acme 1.2.3"],
  ["a build of the tool", log`[INFO] OpenTofu version: 1.8.5 dev`, "opentofu 1.8.5-dev"],
  [
    "the version command",
    "Terraform v1.5.7\non linux_386\n+ provider registry.example/a/acme v2.0.0-beta1",
    "terraform 1.5.7, acme 2.0.0-beta1, linux_386",
  ],
  ["the old version command", "Terraform v0.11.11\n+ provider.acme v1.20.0", "terraform 0.11.11, acme 1.20.0"],
  ["init", "- Installing a/acme v3.1.0...\n- Installed a/acme v3.1.0 (signed)", "acme 3.1.0"],
  [
    "an override",
    "│ Warning: Provider development overrides are in effect\n│\n│  - a/acme in /go/bin",
    "acme null (dev)",
  ],
  [
    "a sentence",
    "I run Terraform 1.6.2 with the acme provider v4.1.0, and 4.0.0 worked.",
    "terraform 1.6.2, acme 4.1.0",
  ],
  [
    "a sentence the other way round",
    "Seen in version 4.1.0 of the acme provider on OpenTofu v1.7.0.",
    "opentofu 1.7.0, acme 4.1.0",
  ],
  [
    "an issue form",
    "### Terraform Core Version\n\n1.9.0\n\n### Acme Provider Version\n\n5.3.1\n",
    "terraform 1.9.0, acme 5.3.1",
  ],
  ["a list", "- Terraform Version: 1.5.7\n- Terraform acme provider Version: 1.21.0", "terraform 1.5.7, acme 1.21.0"],
  [
    "a table",
    "See terraform-provider-acme.\n| provider | 0.6.0 |\n| OpenTofu | 1.12.2 |\n| Server | 4.22.1.0 |",
    "opentofu 1.12.2, acme 0.6.0",
  ],
  [
    "a pinned requirement",
    'acme = {\n  source  = "a/acme"\n  version = "1.4.0"\n}\nb = {\n  source = "a/b"\n  version = "~> 5.0"\n}',
    "acme 1.4.0",
  ],
  ["what was printed, before what someone says", "Did Terraform 1.4.0 work?\nTerraform v1.8.5", "terraform 1.8.5"],
  [
    "a User-Agent",
    "GET /a HTTP/1.1\nHost: api.acme.dev\nUser-Agent: Terraform/1.3.2 terraform-provider-acme/2.2.0\n",
    "terraform 1.3.2, acme 2.2.0",
  ],
])("reads versions from %s", (_, text, expected) => {
  expect(versionsIn(text)).toBe(expected);
});
