import { expect, it } from "vitest";
import { log } from "../../testing/drawn-log";
import { structured } from "../../testing/http";
import {
  block,
  CREATED,
  CREATING,
  call,
  creation,
  THING_ID as id,
  REFRESHING,
  read,
  update,
} from "../../testing/plans";
import { rulesRaised } from "../../testing/rules";

// Healthy runs that come close to a rule. No rule at all may raise an alarm on them.

const raisedBy = (...lines) => rulesRaised(log`${lines.join("\n")}`);
const NO_CHANGES = "No changes. Your infrastructure matches the configuration.";
const swap = (from, to) => block("~ target", `~ weight = ${from} -> ${to}`, "# (1 unchanged attribute hidden)");

it.each([
  [{ namespace: { id: "g", description: "shared words" } }, '+ description = "shared words"'],
  [{ region: "eu-west" }, block("+ labels =", '+ "region" = "eu-west"')],
  [{ enabled: true }, block("+ logging", "+ enabled = true")],
  [{}, `${swap(100, 0)}\n${swap(0, 100)}`],
])("a read of %j does not make a false diff of %s", (object, change) => {
  expect(raisedBy(REFRESHING, read({ id, ...object }), update(change))).toEqual([]);
});

const items = [
  { id: "11", size: 100 },
  { id: "12", size: 10 },
];

it.each([
  ["per_page=10", items],
  ["limit=2&sort=-created", { items: [{ id: "a" }], next: "abc" }],
  ["page=1", { items: [{ id: "a" }], links: { next: "https://a.example/things?page=1" } }],
  ["cursor=a1", { items: [], cursor: "a2" }],
  ["limit=100", { items: [{ id: "a" }], total: 1, meta: { cursor: "a1" } }],
  ["zone=geneva", [{ zone: "1128bd56-b4d9-4ac6-a7b9-c715b187ce11" }]],
  ["address=10.0.0.0/24", [{ address: "10.0.0.5" }]],
  ["email=old@x.example", [{ email: "new@x.example", aliases: ["old@x.example"] }]],
])("a lookup with %s may be answered %j", (query, answer) => {
  const lookup = [
    "data.acme_thing.a: Reading...",
    call(`GET /things?${query}`, answer),
    "data.acme_thing.a: Read complete after 0s [id=11]",
  ];
  expect(raisedBy(...lookup, NO_CHANGES)).toEqual([]);
});

const created = call('POST /things {"name":"a"}', { id }, 201);

it.each([
  [
    "a look whether it exists",
    call('POST /api {"op":"show"}', { success: false, message: "Object does not exist" }),
    created,
  ],
  [
    "a step that is taken already",
    created,
    call(`POST /things/${id}/join {}`, { ok: false, error: "already_in_channel" }),
  ],
  [
    "the user's own status and message",
    call('POST /pages {"status":503,"message":"Closed"}', { status: 503, message: "Closed" }),
  ],
  ["a warning among the errors", call("POST /things {}", { errors: [{ level: "warning", message: "deprecated" }] })],
  [
    "a GET whose parameters are logged as data",
    structured("Sending request", { method: "GET", path: "/things", data: '{"name":"a"}' }),
    structured("Response", { status: 200 }),
  ],
])("a create may have %s", (_, ...calls) => {
  expect(raisedBy(creation('+ name = "a"'), CREATING, ...calls, CREATED)).toEqual([]);
});

it("two callers may read a list and then each add to it", () => {
  const listing = (...members) => call("GET /groups/g/members", { members });
  const adding = (member) => call(`POST /groups/g/members {"members":["${member}"]}`, "{}");
  expect(raisedBy(listing(), listing(), adding("alice"), adding("robert"), listing("alice", "robert"))).toEqual([]);
});
