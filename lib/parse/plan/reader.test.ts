import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../../base/limits";
import { recordsOf } from "../../testing/records";
import { attributesOf } from "./attributes";
import { printChange } from "./print";
import { PlanReader } from "./reader";
import { showValue } from "./value";

function plansOf(text, blockBytes?) {
  const reader = new PlanReader(0);
  for (const record of recordsOf(text, blockBytes)) reader.add(record);
  return reader.finish();
}

const heads = (text) => plansOf(text).map(({ changes }) => changes.map((it) => `${it.action} ${it.address}`));
const edits = (text) =>
  plansOf(text)
    .flatMap(({ changes }) => changes.flatMap(attributesOf))
    .filter(({ changed }) => changed)
    .map(
      ({ name, before, after, forces }) => `${name}: ${showValue(before)} -> ${showValue(after)}${forces ? " !" : ""}`,
    );

const CHANGE = String.raw`  # module.a["x y"].acme_thing.web must be replaced
  # (moved from acme_thing.old)
+/- resource "acme_thing" "web" {
      ~ arn    = "x" -> (known after apply)
        id     = "t-81"
      - note   = "a -> b # \"c\"" -> null
      ~ policy = jsonencode(
          ~ {
              ~ Version = "1" -> "2"
            }
        )
      ~ ports  = [ # forces replacement
          - 80,
            443,
          + -1,
            # (2 unchanged elements hidden)
        ]
      ~ script = <<-EOT
            - a line that starts with a dash
          - old line
          + new line
        EOT
      ~ secret = (sensitive value)
      ~ tags   = {
          + "a.b c" = "d"
        }
      ~ zones  = [
          - "a",
        ] -> (known after apply)
        # (3 unchanged attributes hidden)
      ~ rule {
          ~ port = 0 -> 22
        }
    }`;
const EDITS = [
  'arn: "x" -> (known after apply)',
  String.raw`note: "a -> b # \"c\"" -> null`,
  'policy.Version: "1" -> "2"',
  "ports: [80, 443] -> [443, -1] !",
  String.raw`script: "- a line that starts with a dash\nold line" -> "- a line that starts with a dash\nnew line"`,
  "secret: (sensitive value) -> (sensitive value)",
  'tags.a.b c: null -> "d"',
  'zones: ["a"] -> (known after apply)',
  "rule.port: 0 -> 22",
];
const small = (address, words = "will be updated in-place") =>
  `  # ${address} ${words}\n  ~ resource "acme_thing" "a" {\n      ~ size = 1 -> 2\n    }\n`;
const withoutScript = (lines) => lines.filter((it) => !it.startsWith("script"));

describe("a printed plan", () => {
  it("gives each attribute's old and new value", () => {
    expect(edits(CHANGE)).toEqual(EDITS);
  });

  it("is printed again as it was read", () => {
    const lines = printChange(plansOf(CHANGE)[0].changes[0]);
    expect(lines.map(({ text }) => text).join("\n")).toBe(CHANGE);
    const { text, before, after, line } = lines.find(({ attribute }) => attribute === "rule.port");
    expect([text.slice(...before), text.slice(...after), line]).toEqual(["0", "22", 32]);
  });

  it.each([
    ["will be created", "create acme_thing.a"],
    ["will be destroyed", "delete acme_thing.a"],
    ["(deposed object 1a2b3c4d) will be destroyed", "delete acme_thing.a"],
    ["is tainted, so must be replaced", "replace acme_thing.a"],
    ["will be replaced, as requested", "replace acme_thing.a"],
    ["will be replaced due to changes in replace_triggered_by", "replace acme_thing.a"],
    ["will be read during apply", "read acme_thing.a"],
    ["will be imported", "import acme_thing.a"],
    ["has moved to acme_thing.café", "move acme_thing.café"],
    ["will no longer be managed by Terraform, but will not be destroyed", "forget acme_thing.a"],
    ["will be removed from the OpenTofu state but will not be destroyed", "forget acme_thing.a"],
  ])("reads the header '%s'", (words, expected) => {
    expect(heads(small("acme_thing.a", words))).toEqual([[expected]]);
  });

  it("keeps drift, deferred changes and outputs apart from the changes", () => {
    const [plan, ...others] = plansOf(
      [
        "Note: Objects have changed outside of Terraform",
        small("acme_thing.a", "has changed"),
        "Terraform will perform the following actions:",
        small("acme_thing.a"),
        small("acme_thing.b", "was deferred"),
        "Plan: 0 to add, 1 to change, 0 to destroy.",
        'Changes to Outputs:\n  ~ url = "a" -> "b"\n',
      ].join("\n"),
    );
    expect([plan.drift.length, plan.changes.length, plan.totals.change, others.length]).toEqual([1, 1, 1, 0]);
  });

  it("counts a plan with no changes, and starts another where an address repeats", () => {
    const none = "No changes. Your infrastructure matches the configuration.\n";
    expect(heads(none + small("acme_thing.a").repeat(2))).toEqual([
      [],
      ["update acme_thing.a"],
      ["update acme_thing.a"],
    ]);
  });

  it("reads on across log records, in blocks of any size", () => {
    const torn = CHANGE.replace(
      "      ~ ports",
      "2024-03-04T09:10:11.123Z [DEBUG] provider: plugin exited\n      ~ ports",
    );
    expect(edits(torn)).toEqual(EDITS);
    expect(plansOf(torn, 64)).toEqual(plansOf(torn));
  });

  it("keeps what lies beyond the nesting limit as text", () => {
    const depth = LIMITS.nesting * 20;
    const [{ changes }] = plansOf(
      small("acme_thing.a").replace("      ~ size", `${"~ a {\n".repeat(depth)}${"}\n".repeat(depth)}~ size`),
    );
    expect(changes[0].attributes.map(({ name }) => name)).toEqual(["a", "size"]);
    expect(printChange(changes[0]).length).toBeGreaterThan(depth);
  });

  it("takes any jumble of a plan's lines without throwing", () => {
    const jumble = fc.array(fc.constantFrom(...CHANGE.split("\n"), "```", "  ~ acme_thing.b", 'a.#: "1" => "2"'), {
      maxLength: 40,
    });
    const readsAll = (lines) => {
      for (const change of plansOf(`${lines.join("\n")}\n.`).flatMap(({ changes }) => changes)) {
        expect(printChange(change).length + attributesOf(change).length).toBeGreaterThan(0);
      }
    };
    fc.assert(fc.property(jumble, readsAll), { seed: 1, numRuns: 300 });
  });
});

describe("a pasted plan", () => {
  it.each([
    ["Markdown ate its #", CHANGE.replace(/^( *)# /gm, "$1")],
    ["it stands in a fence", `Here:\n\`\`\`diff\n${CHANGE}\n\`\`\`\nThanks`],
    [
      "Atlantis moved its signs",
      CHANGE.replace(/^( +)([-+~]) (?!a line)/gm, (_, indent, sign) => `${sign.replace("~", "!")}${indent} `),
    ],
    ["a test indented it", CHANGE.replace(/^/gm, "        ")],
    ["a reply quotes it", CHANGE.replace(/^/gm, "> ")],
    ["its spaces are no-break ones", CHANGE.replace(/^ +/gm, (spaces) => "\u00a0".repeat(spaces.length))],
    [
      "mail wrapped it",
      CHANGE.replace("must be ", "must\nbe ")
        .replace('"x" -> (known ', '"x" -> (known\n')
        .replace("port = 0", "port =\n0")
        .replace('"a -> b', '"a ->\nb'),
    ],
    [
      "Atlantis cut it into two comments",
      CHANGE.replace(
        "      ~ secret",
        "```\n</details>\n\n**Warning**: Output length greater than max comment size. Continued in next comment.\n\nContinued plan output from previous comment.\n<details>\n\n```diff\n      ~ secret",
      ),
    ],
  ])("is the same when %s", (_, text) => {
    expect(heads(text)).toEqual([['replace module.a["x y"].acme_thing.web']]);
    expect(edits(text)).toEqual(EDITS);
  });

  it("keeps its structure without indentation", () => {
    expect(withoutScript(edits(CHANGE.replace(/^ +/gm, "")))).toEqual(withoutScript(EDITS));
  });

  it("takes its address from the resource line if the header is missing", () => {
    expect(heads(CHANGE.split("\n").slice(2).join("\n"))).toEqual([["replace acme_thing.web"]]);
  });

  it("takes a scrap with no resource line, and values that were typed over", () => {
    const scrap = "I see:\n  ~ owner = <redacted> -> xxx # forces replacement\n  ...\n  + size = 2\nWhy?";
    expect(heads(scrap)).toEqual([["replace "]]);
    expect(edits(scrap)).toEqual(['owner: "<redacted>" -> "xxx" !', "size: null -> 2"]);
  });

  it.each([
    ["a sentence", "acme_thing.a must be replaced\nEvery time I plan."],
    ["a heading", "# acme_thing.a must be replaced after the upgrade\n"],
    ["a list of resources", "- acme_thing.a\n- acme_thing.b\n+ provider.acme v1.2.0\n"],
    ["a patch to a configuration", '+ resource "acme_thing" "a" {\n+   size = 2\n+ }\n- name = "x"\n'],
    ["a configuration", 'resource "acme_thing" "a" {\n  size = 2\n}\n'],
  ])("is not found in %s", (_, text) => {
    expect(plansOf(text)).toEqual([]);
  });
});

describe("a plan of Terraform 0.11", () => {
  const OLD = `Terraform will perform the following actions:

-/+ module.a.acme_thing.web[0] (new resource required)
      id:                 "t-81" => <computed> (forces new resource)
      ranges.#:           "1" => "1"
      ranges.1080289494:  "10.0.0.0/8" => "" (forces new resource)
      ranges.2080289494:  "" => "10.1.0.0/16" (forces new resource)
      disk.0.size:        "10" => "20"
      tags.%:             "0" => "1"
      tags.k8s.io/role:   "" => "node"
      password:           <sensitive> => <sensitive> (attribute changed)

  - acme_thing.old

 <= data.acme_zone.a
      id: <computed>

Plan: 1 to add, 0 to change, 2 to destroy.
acme_thing.web: Creating...
  name: "" => "web"
`;

  it("gives the same trees as a newer one", () => {
    expect(heads(OLD)).toEqual([
      ["replace module.a.acme_thing.web[0]", "delete acme_thing.old", "read data.acme_zone.a"],
    ]);
    expect(edits(OLD)).toEqual([
      'id: "t-81" -> (known after apply)',
      'ranges: ["10.0.0.0/8"] -> ["10.1.0.0/16"] !',
      'disk.size: "10" -> "20"',
      'tags.k8s.io/role: null -> "node"',
      "password: (sensitive value) -> (sensitive value)",
      "id: null -> (known after apply)",
    ]);
  });

  it("is read from an old acceptance test too", () => {
    const [plan] = plansOf(
      'After applying this step, the plan was not empty:\n\nDIFF:\n\nUPDATE: acme_thing.a\n  size: "1" => "2"\n',
    );
    expect([plan.afterApply, plan.changes[0].action]).toEqual([true, "update"]);
  });
});

describe("a plan as JSON", () => {
  const entry = (name, change, rest = {}) => ({ address: `acme_thing.${name}`, change, ...rest });
  const SHOWN = {
    format_version: "1.2",
    resource_drift: [entry("a", { actions: ["update"], before: { size: 0 }, after: { size: 1 } })],
    resource_changes: [
      entry("a", {
        actions: ["delete", "create"],
        before: { id: "t-1", same: 1, zones: ["a", "b"], pin: "1234", policy: '{"a":1}', rule: [{ port: 1 }] },
        after: { same: 1, zones: ["b", "c"], pin: "4321", policy: '{"a":2}', rule: [{ port: 2 }], note: null },
        after_unknown: { id: true, zones: [false, false] },
        before_sensitive: { pin: true },
        after_sensitive: { pin: true },
        replace_paths: [["rule", 0, "port"]],
      }),
      entry("b", { actions: ["no-op"] }),
      entry("c", { actions: ["no-op"], importing: { id: "t-3" } }),
      entry("d", { actions: ["no-op"] }, { previous_address: "acme_thing.e" }),
    ],
  };

  it.each([0, 2])("is read with an indentation of %i", (indent) => {
    const text = `$ terraform show -json p\n${JSON.stringify(SHOWN, null, indent)}\n${small("acme_thing.z")}`;
    expect(heads(text)).toEqual([
      ["replace acme_thing.a", "import acme_thing.c", "move acme_thing.d"],
      ["update acme_thing.z"],
    ]);
    expect(plansOf(text)[0].drift).toHaveLength(1);
    expect(edits(text).slice(0, -1)).toEqual([
      'id: "t-1" -> (known after apply)',
      "pin: (sensitive value) -> (sensitive value)",
      "policy.a: 1 -> 2",
      "rule.port: 1 -> 2 !",
      'zones: ["a", "b"] -> ["b", "c"]',
    ]);
  });

  it("is printed without what is unchanged or sensitive", () => {
    const text = printChange(plansOf(JSON.stringify(SHOWN))[0].changes[0])
      .map((line) => line.text)
      .join("\n");
    expect(text).toContain("# (1 unchanged attribute hidden)");
    expect(text).not.toMatch(/same|1234/);
  });

  it("is read from the events of -json", () => {
    const event = (type, rest) =>
      JSON.stringify({ "@level": "info", "@message": "m", "@module": "terraform.ui", type, ...rest });
    const change = (addr, action) => ({ change: { resource: { addr }, action } });
    const text = [
      event("resource_drift", change("acme_thing.a", "update")),
      event("planned_change", change("acme_thing.a", "replace")),
      event("planned_change", change("acme_thing.b", "remove")),
      event("planned_change", change("acme_thing.c", "noop")),
      event("change_summary", { changes: { add: 1, change: 0, remove: 1, operation: "plan" } }),
    ].join("\n");
    expect(heads(text)).toEqual([["replace acme_thing.a", "forget acme_thing.b"]]);
  });
});

describe("a value that changes its type", () => {
  // Printed by Terraform 1.15.5.
  const text = readFileSync(new URL("fixtures/changed-types.txt", import.meta.url), "utf8");

  it("has both whole values, and the plan goes on after it", () => {
    expect(heads(text)).toEqual([["update terraform_data.a", "replace terraform_data.b", "replace terraform_data.c"]]);
    expect(edits(text).slice(0, 12)).toEqual([
      "input.e: {} -> [1]",
      "input.größe: 1 -> 2",
      'input.h: "one\\ntwo" -> ["one"]',
      'input.h2: "a\\nb" -> "{\\"q\\":1}"',
      'input.j: "{\\"a\\":1}" -> { a = 1 }',
      'input.j3: "{\\"z\\":1}" -> "a\\nb"',
      'input.j4: [1] -> "text"',
      "input.jj.a: { b = 1 } -> [1]",
      'input.l: ["x"] -> "x"',
      "input.m: { k = 1 } -> [1]",
      'input.n: 1 -> "1"',
      'input.s: "t" -> { k = 1 }',
    ]);
  });

  it("is printed again as it was read", () => {
    const lines = printChange(plansOf(text)[0].changes[0]).map((it) => it.text.trim());
    for (const line of ["EOT -> jsonencode(", ") -> {", ") -> <<-EOT", "} -> [", '] -> "x"', "~ größe = 1 -> 2"]) {
      expect(lines).toContain(line);
    }
  });

  it("may force a replacement on the line between the two", () => {
    const diff = ['-/+ resource "acme_thing" "a" {', "~ v = {", "- k = 1", "} -> [ # forces replacement", "+ 1,", "]"];
    expect(edits([...diff, "~ w = 1 -> 2", "}"].join("\n"))).toEqual(["v: { k = 1 } -> [1] !", "w: 1 -> 2"]);
  });
});

describe("the rarer forms of a plan", () => {
  const first = (text) => plansOf(text)[0].changes[0];
  const replaced = (sign, ...notes) =>
    ["  # acme_thing.a must be replaced", ...notes, `${sign} resource "acme_thing" "a" {`, "    }"].join("\n");
  const asJson = (change) =>
    JSON.stringify({ format_version: "1.2", resource_changes: [{ address: "acme_thing.a", change }] });

  it("sees white space force a replacement", () => {
    const text = '-/+ resource "acme_thing" "a" {\n ~ doc = jsonencode([]) # whitespace changes force replacement\n}';
    expect(first(text).attributes[0]).toMatchObject({ reformatted: true, forcesReplacement: true });
    expect(printChange(first(text))[2].text).toMatch(/ # whitespace changes force replacement$/);
  });

  it.each([
    replaced("-/+", "  # (will be imported first)"),
    replaced("-/+", "  # imported using resource identity: {", '  #   "name": "a"', "  # }"),
    asJson({ actions: ["no-op"], importing: { identity: { name: "a" } } }),
  ])("knows an import by identity", (text) => {
    expect(first(text).importId).toBe("");
  });

  it("keeps an import's id under the warning", () => {
    const notes = ['  # (imported from "t-1")', "  # Warning: this will destroy the imported resource"];
    expect(first(replaced("-/+", ...notes)).importId).toBe("t-1");
  });

  it.each([
    [replaced("+/."), true],
    [replaced("./+"), true],
    ["  # acme_thing.a must be replaced, but the existing object will not be destroyed", true],
    [asJson({ actions: ["create", "forget"] }), true],
    [asJson({ actions: ["create", "delete"] }), undefined],
  ])("tells whether a replacement keeps the old object", (text, keepsOld) => {
    expect([first(text).action, first(text).keepsOld]).toEqual(["replace", keepsOld]);
  });

  it.each([
    ["No changes. No objects need to be destroyed.", 1],
    ["**No changes.** Your infrastructure matches the configuration.", 1],
    ["No current changes. This plan requires another plan to be applied first.", 1],
    ["Changes to Outputs:\n  + a = 1\n\nYou can apply this plan to save these new output values to the state", 1],
    ["No changes.", 0],
  ])("counts %j as %i plans", (text, count) => {
    expect(heads(text)).toEqual(Array(count).fill([]));
  });

  it.each([
    ['resource "acme_thing" "a" {\n  name = "a"\n  ~ size = 1 -> 2\n}', "update"],
    ['resource "acme_thing" "a" {\n  + zone = "b" # forces replacement\n}', "replace"],
    ['/+ resource "acme_thing" "a" {\n  ~ size = 1 -> 2\n}', "replace"],
    ['resource "acme_thing" "a" {\n  + id = (known after apply)\n}', "create"],
    ['resource "acme_thing" "a" {\n  - id = "t-1" -> null\n}', "delete"],
    ['resource "acme_thing" "a" {\n  size = 1 # forces replacement\n}', undefined],
    [' resource "acme_thing" "a" {\n-  size = 1\n+  size = 2\n }', undefined],
  ])("takes the action of %j from its attributes", (text, action) => {
    expect(heads(text)).toEqual(action ? [[`${action} acme_thing.a`]] : []);
  });

  it("reads on past a resource's actions", () => {
    const action =
      '    # action.acme_ping.a\n    action "acme_ping" "a" {\n        config {\n            n = 1\n        }\n    }';
    const text = [replaced("-/+"), "    # Actions to be invoked after this change in order:", action, CHANGE].join(
      "\n",
    );
    expect(heads(text)).toEqual([["replace acme_thing.a", 'replace module.a["x y"].acme_thing.web']]);
  });

  it("takes an ephemeral resource that will be opened for no change", () => {
    const opened =
      '  # ephemeral.acme_key.a will be opened during apply\n <= ephemeral "acme_key" "a" {\n      + value = (known after apply)\n    }';
    expect(heads([opened, replaced("-/+")].join("\n\n"))).toEqual([["replace acme_thing.a"]]);
  });

  it("reads the plan of a test's run", () => {
    const test_plan = JSON.parse(asJson({ actions: ["update"], before: { size: 1 }, after: { size: 2 } }));
    const event = { "@level": "info", "@message": "plan", "@module": "terraform.ui", test_plan, type: "test_plan" };
    expect(edits(JSON.stringify(event))).toEqual(["size: 1 -> 2"]);
  });
});
