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
  ["labels in emphasis", "__OpenTofu version:__ `1.7.1`\n_acme provider version_: 1.4.0", "opentofu 1.7.1, acme 1.4.0"],
  ["a source address under a question", "Provider version\n----\nvendor/acme v4.8.0", "acme 4.8.0"],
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
  [
    "headings that do not say version",
    "### Terraform\n\n1.8.2\n\n### Terraform Provider\n\nv2.8.1\n\n### Server\n\n1.0.2\n\nacme_thing.a: Creating...\nrandom_id.a: Creating...",
    "terraform 1.8.2, acme 2.8.1, random null",
  ],
  [
    "bold labels",
    "**Acme Provider Version**\n\n<!-- such as the latest -->\n0.40.0\n\n**OpenTofu Version:**\n```\nv1.6.2.\n```",
    "opentofu 1.6.2, acme 0.40.0",
  ],
  ["labels on one line", "**Terraform:** 1.5.7\n**acme provider**: `2.0.1`", "terraform 1.5.7, acme 2.0.1"],
  ["a table's columns", "| Terraform | Acme provider |\n|---|---|\n| 1.5.7 | 2.0.1 |", "terraform 1.5.7, acme 2.0.1"],
  ["a quotation", "> Terraform v1.7.5\n> + provider registry.example/a/acme v1.81.90", "terraform 1.7.5, acme 1.81.90"],
  [
    "a User-Agent that an error quotes",
    "│ Error: no\n│ > * User-Agent: acme-tf-provider/1.64.1 acme-sdk-go/0.55.0 go/1.23.4 terraform/1.9.6",
    "terraform 1.9.6, acme 1.64.1",
  ],
  ["a vendor's name for its provider", "User-Agent: acme-sdk/2.0.0 acme-terraform/1.16.0", "acme 1.16.0"],
  [
    "a User-Agent that gives the plugin SDK's version too",
    "User-Agent: terraform-provider-acme/3.1.0 (terraform 1.17.2; terraform-cli 1.5.7)",
    "terraform 1.5.7, acme 3.1.0",
  ],
  [
    "a User-Agent that links to the registry",
    "User-Agent: Terraform/1.5.2 terraform-provider-acme/5.7.0 (+https://registry.example/providers/a/acme)",
    "terraform 1.5.2, acme 5.7.0",
  ],
  ["labels in HTML", "<b>Terraform version</b>: 1.4.6<br><b>Acme provider</b>: 0.9.1", "terraform 1.4.6, acme 0.9.1"],
  [
    "a list under a heading on providers",
    "### CLI and Provider Versions\n\nTerraform 1.7.4, acme 2.3.0, Go 1.22.1\n\nacme_thing.a: Creating...",
    "terraform 1.7.4, acme 2.3.0",
  ],
  [
    "a source address in a list, but not from the server's name",
    "## Versions\n* Acme 16.1.0\n* vendor/acme: 3.85.0\n\nacme_thing.a: Creating...",
    "acme 3.85.0",
  ],
  ["no download's address", "Fetching https://releases.example/terraform/1.5.7/a.zip", ""],
  [
    "a warning of core",
    log`[WARN] ValidateProviderConfig from "provider[\"registry.example/a/acme\"]" changed the config value`,
    "acme null",
  ],
])("reads versions from %s", (_, text, expected) => {
  expect(versionsIn(text)).toBe(expected);
});
