import { block, creation, diff, list, plan, THING, update } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const script = (...lines) => ["~ user_data = <<-EOT", ...lines.map((line) => `    ${line}`), "  EOT"].join("\n");

testRule("cosmetic-diff", {
  quiet: {
    "a number that gains a zero": update("~ ttl = 300 -> 3000"),
    "a version that loses one": update('~ engine_version = "1.10" -> "1.1"'),
    "a secret that differs in case": update('~ password = "Vk3-plum-Tree" -> "vk3-plum-tree"'),
    "indentation inside a script": update(script("  if true; then", "-   exit", "+ exit", "  fi")),
    "two values that a reporter typed over": update('~ owner = "xxx" -> "xxx"'),
    "another duration": update('~ period = "60m" -> "1h0m1s"'),
    "a create": creation('+ name = "Shop."'),
  },
  reports: {
    quotes: {
      input: update(String.raw`~ content = "\"v=spf1 -all\"" -> "v=spf1 -all"`),
      mentions: ["quotes"],
      resources: [THING],
      evidence: ["content"],
    },
    "case and a final dot together": {
      input: update('~ target = "edge.acme-shop.net." -> "Edge.acme-shop.net"'),
      mentions: ["a final dot and letter case"],
    },
    "a final slash": {
      input: update('~ url = "https://acme-shop.net/hook/" -> "https://acme-shop.net/hook"'),
      mentions: ["slash"],
    },
    "a duration": { input: update('~ period = "1h0m0s" -> "60m"'), mentions: ["duration"] },
    "an instant in another zone": {
      input: update('~ starts = "2024-05-01T10:00:00Z" -> "2024-05-01T12:00:00+02:00"'),
      mentions: ["instant"],
    },
    "an IPv6 address": { input: update('~ address = "2a01:4f8::1" -> "2a01:04f8:0:0:0:0:0:1"'), mentions: ["IPv6"] },
    "a boolean": { input: update('~ value = "1" -> "true"'), mentions: ["boolean"] },
    "a number": { input: update('~ threshold = "1.0" -> "1"'), mentions: ["number"] },
    "HTML escapes": { input: update('~ text = "tea &amp; cake" -> "tea & cake"'), mentions: ["HTML"] },
    "spaces around commas": { input: update('~ query = "sum(a,b)" -> "sum(a, b)"'), mentions: ["punctuation"] },
    "key order in JSON text": {
      input: update(String.raw`~ body = "{\"b\":1,\"a\":2}" -> "{\"a\": 2, \"b\": 1}"`),
      mentions: ["JSON"],
    },
    "Terraform's own mark on JSON": {
      input: update("~ policy = jsonencode( # whitespace changes\n      {\n          a = 1\n      }\n  )"),
      mentions: ["JSON"],
    },
    "a newline at a script's end": {
      input: update(String.raw`~ script = "set -e\nmake" -> "set -e\nmake\n"`),
      mentions: ["whitespace"],
    },
    "one element among real changes": {
      input: update(list("methods", '- "get"', '+ "GET"', '+ "PUT"')),
      mentions: ["real changes"],
    },
    "a set's block that is removed and added": {
      input: update(
        block("- rule", '- protocol = "tcp" -> null', "- port = 22 -> null"),
        block("+ rule", '+ protocol = "TCP"', "+ port = 22"),
      ),
      mentions: ["rule.protocol"],
    },
    "a set in a plan of Terraform 0.11": {
      input: `  ~ ${THING}\n      zones.1830392916: "eu." => ""\n      zones.2541437006: "" => "eu"\n`,
      mentions: ["zones"],
    },
    "case alone in a description": { input: update('~ description = "staff area" -> "Staff area"'), severity: "info" },
    "many resources, once": {
      input: plan(...[0, 1, 2].map((n) => diff("update", `${THING}[${n}]`, '~ mode = "fast" -> "FAST"'))),
      mentions: ["3 in all"],
    },
  },
});
