import { describe, expect, it } from "vitest";
import { descend } from "../../parse/values/tree";
import { log } from "../../testing/drawn-log";
import { pictureOf } from "../../testing/picture";
import { block, call, list, REFRESHING, read, THING_ID, update, updating, write } from "../../testing/plans";
import { trailsOf } from "./trails";

function trail(attribute, ...texts) {
  const picture = pictureOf(...texts);
  const found = trailsOf(picture, picture.plans[0].changes[0]).find((it) => it.attribute === attribute);
  return { picture, ...found };
}

const told = ({ stops }) => stops.map(({ kind, value, agrees }) => `${kind} ${value} ${agrees}`);

describe("trailsOf", () => {
  it("follows an attribute from the configuration to the next plan", () => {
    const printed = update("~ max_age = 60 -> 90");
    const applied = log`${updating(read({ maxAge: 60 }), printed, write("PUT", { maxAge: 90 }, { maxAge: 90 }), read({ maxAge: 60 }))}`;
    expect(
      told(
        trail(
          "max_age",
          `${applied}$ terraform plan\n${printed}`,
          'resource "acme_thing" "main" {\n  max_age = var.age\n}\n',
        ),
      ),
    ).toEqual([
      "configured var.age undefined",
      "read 60 old",
      "old 60 old",
      "planned 90 planned",
      "sent 90 planned",
      "returned 90 planned",
      "reread 60 old",
      "replanned 60 -> 90 old",
    ]);
  });

  it("gives a trail to a field that only the traffic shows", () => {
    const text = log`${updating(read({ size: 1, backupPlan: "daily" }), update("~ size = 1 -> 2"), write("PUT", { size: 2 }), read({ size: 2 }))}`;
    expect(told(trail("backup_plan", text))).toEqual([
      'read "daily" both',
      "sent undefined undefined",
      "reread undefined neither",
    ]);
  });

  it.each([
    ["camel case", '~ dns_name = "old-value" -> "x"', { DNSName: "old-value" }],
    ["kebab case", '~ dns_name = "old-value" -> "x"', { data: { attributes: { "dns-name": "old-value" } } }],
    ["the plural", block("~ rule", '~ host = "old-value" -> "x"'), { host: "other", rules: [{ host: "old-value" }] }],
    ["a flat name for a nested one", '~ owner_id = "old-value" -> "x"', { id: THING_ID, owner: { id: "old-value" } }],
    ["a nested name for a flat one", block("~ backup", '~ window = "old-value" -> "x"'), { backupWindow: "old-value" }],
    [
      "a relationship",
      '~ cert_id = "old-value" -> "x"',
      { relationships: { tls_certificate: { data: { id: "old-value" } } } },
    ],
    [
      "the item with the object's id",
      '~ host = "old-value" -> "x"',
      [
        { id: "t-1", host: "x" },
        { id: THING_ID, host: "old-value" },
      ],
    ],
    [
      "the block whose other values fit",
      block("~ rule", '  name = "b"', '~ host = "y" -> "x"'),
      {
        rules: [
          { name: "a", host: "z" },
          { name: "b", host: "old-value" },
        ],
      },
    ],
    [
      "repeated XML elements",
      '~ host = "old-value" -> "x"',
      `<R><T><Id>t-1</Id><Host>x</Host></T><T><Id>${THING_ID}</Id><Host>old-value</Host></T></R>`,
    ],
    ["the value alone", '~ label = "old-value" -> "x"', { caption: "old-value" }],
  ])("finds the very field by %s", (_, attribute, body) => {
    const picture = pictureOf(log`${[REFRESHING, read(body), update(attribute)].join("\n")}`);
    const { field, exchange } = trailsOf(picture, picture.plans[0].changes[0]).find(({ changed }) => changed).stops[0];
    expect(descend(picture.exchanges[exchange].response.body.tree, field).text).toBe("old-value");
  });

  it.each([
    ["numbered keys of a form", "Zones.member.1=east&Zones.member.2=west"],
    ["brackets of a form", "thing[zones][]=east&thing[zones][]=west"],
    ["a JSON Patch", [{ op: "replace", path: "/zones", value: ["east", "west"] }]],
    ["JSON inside a string", { settings: JSON.stringify({ zones: ["east", "west"] }) }],
  ])("finds what is sent in %s", (_, body) => {
    const text = log`${updating(read({}), update(list("zones", '"east"', '+ "west"')), write("PATCH", body))}`;
    expect(told(trail("zones", text))).toContain('sent ["east", "west"] planned');
  });

  it("does not take an operation's record for the object", () => {
    const operation = { name: "projects/p/operations/op-1", done: true };
    const text = log`${updating(call(`GET /things/${THING_ID}`, { name: "a" }), update('~ name = "a" -> "b"'), write("PATCH", { name: "b" }, operation))}`;
    expect(trail("name", text).stops.map(({ kind }) => kind)).toEqual(["read", "old", "planned", "sent"]);
  });
});
