import { describe, expect, it } from "vitest";
import { log, printedError, times } from "../../testing/drawn-log";
import {
  block,
  CREATED,
  CREATING,
  call,
  creation,
  diff,
  THING_ID as id,
  list,
  plan,
  REFRESHING,
  read,
  replacement,
  THING,
  update,
  updating,
  write,
} from "../../testing/plans";
import { rulesRaised } from "../../testing/rules";

// One kind of bug in the shapes that many APIs give it, and the healthy runs that look like it.

const NO_CHANGES = "No changes. Your infrastructure matches the configuration.";
const raisedBy = (...lines) => rulesRaised(log`${lines.join("\n")}`);
const changing = (name, old, planned) =>
  rulesRaised(update(`~ ${name} = ${JSON.stringify(old)} -> ${JSON.stringify(planned)}`));
const items = (count) => Array.from({ length: count }, (_, index) => ({ id: `x-${index}`, name: `n${index}` }));

describe("a changed text", () => {
  it.each([
    ["cosmetic-diff", "source_ip", "10.0.0.1/32", "10.0.0.1"],
    ["cosmetic-diff", "memory", "1Gi", "1024Mi"],
    ["cosmetic-diff", "cpu", "0.5", "500m"],
    ["cosmetic-diff", "location", "West Europe", "westeurope"],
    ["cosmetic-diff", "url", "https://a.example:443/x", "https://a.example/x"],
    ["cosmetic-diff", "start_time", "09:00:00", "09:00"],
    ["cosmetic-diff", "query", "a \\u003c b", "a < b"],
    ["cosmetic-diff", "port", "80-80", "80"],
    ["cosmetic-diff", "statement", "SELECT 1;", "SELECT 1"],
    ["order-only-diff", "methods", "read,write", "write,read"],
    ["order-only-diff", "scope", "openid email", "email openid"],
    ["order-only-diff", "members", '["a","b"]', '["b","a"]'],
    ["masked-secret-diff", "api_token", "sk-...abcd", "s3cr3t-Value-abcd"],
    ["empty-vs-null-diff", "settings", "", "{}"],
  ])("is a %s: %s from %s to %s", (rule, name, old, planned) => expect(changing(name, old, planned)).toEqual([rule]));

  it.each([
    ["python", "3.10", "3.1"],
    ["interval", "1M", "1m"],
    ["name", "007", "7"],
    ["title", "West Europe", "westeurope"],
    ["title", "red car", "car red"],
    ["base_dn", "ou=a,ou=b", "ou=b,ou=a"],
  ])("is real: %s from %s to %s", (name, old, planned) => expect(changing(name, old, planned)).toEqual([]));

  it.each([
    block("~ headers =", '+ "Content-Type" = "a"', '- "content-type" = "a" -> null'),
    '~ policy = jsonencode(\n    ~ {\n        ~ Action = "get" -> [\n            + "get",\n          ]\n      }\n  )',
  ])("is cosmetic in %s", (change) => expect(rulesRaised(update(change))).toContain("cosmetic-diff"));

  it("forces no replacement if it is an id with and without its zone", () => {
    const forcing = (name) => rulesRaised(replacement(`~ ${name} = "par-1/1111" -> "1111" # forces replacement`));
    expect([forcing("vpc_id"), forcing("image")]).toEqual([["needless-replacement"], []]);
  });
});

describe("a list with more pages", () => {
  const page = items(20);
  const lookup = (body, ...headers) =>
    raisedBy(
      "data.acme_thing.a: Reading...",
      call("GET /things", body),
      ...headers,
      printedError("no such thing", "data.acme_thing.a"),
    );

  it.each([
    { things: page, things_links: [{ rel: "next", href: "https://a.example/things?marker=x" }] },
    { data: { org: { id: "o", things: { edges: page, pageInfo: { hasNextPage: true } } } } },
    { values: page, isLast: false },
    { values: page, nextPageStart: 20 },
    { Items: page, LastEvaluatedKey: { id: "x" } },
    { Items: page, Marker: "abc" },
    { results: page, result_count: 45 },
    { data: page, meta: { after: "abc" } },
  ])("is told by body %#", (body) => expect(lookup(body)).toContain("unfollowed-pagination"));

  it.each([
    "X-Total-Count: 45",
    "X-Total-Pages: 3",
    "Content-Range: items 0-19/45",
    "Next-Range: ]x..",
    "X-Next-Cursor: abc",
  ])("is told by %s", (header) => expect(lookup(page, `  ${header}`)).toContain("unfollowed-pagination"));

  it("is not told by a last page, or by a total of something else", () => {
    const answers = [
      lookup({ values: page, isLast: true, Marker: "a" }),
      lookup({ total: 500, plans: items(6) }),
      lookup(page, "  X-Total-Count: 20"),
    ];
    expect(answers.flat()).toEqual([]);
  });
});

describe("a filter", () => {
  const listing = (query, item) => raisedBy(REFRESHING, call(`GET /things?${query}`, { value: [item] }), NO_CHANGES);

  it.each([
    ["$filter=displayName+eq+'web'", { displayName: "db" }],
    ["filter=name%3Dweb", { name: "db" }],
    ["site_id=11", { site: { id: 22 } }],
    ["vlan=10", { vlan: 100 }],
    ["include_deleted=false", { deleted_at: "2024-01-01T00:00:00Z" }],
    ["names=web", { name: "db" }],
  ])("%s is contradicted by %j", (query, item) => expect(listing(query, item)).toEqual(["filter-ignored"]));

  it.each([
    ["detail=true", { detail: "" }],
    ["parent_id=12&recursive=true", { parent_id: 13 }],
    ["$filter=name+eq+'web'+or+name+eq+'db'", { name: "db" }],
  ])("%s allows %j", (query, item) => expect(listing(query, item)).toEqual([]));
});

describe("a create that is answered 200", () => {
  const creating = (body) =>
    raisedBy(creation('+ name = "a"'), CREATING, call('POST /things {"name":"a"}', body), CREATED);

  it.each([
    { code: 500, msg: "no room", data: null },
    { RetCode: 171, Message: "Signature is invalid" },
    { success: 0, message: "no" },
    { status: false, message: "no" },
    { error: true, message: "no" },
    { status: "KO", message: "no" },
    { hasErrors: true, messages: ["no"] },
    { errorMessage: "no" },
    { id: "call-1", success: false, errors: [{ message: "no" }] },
    { meta: { rc: "error", msg: "no" }, data: [] },
    { status: { code: -3, message: "no" } },
    { results: [{ status: "error", message: "no" }] },
    { succeeded: [], failed: [{ name: "a", reason: "no" }] },
  ])("failed with %j", (body) => expect(creating(body)).toEqual(["error-in-success-body"]));

  it.each([
    { code: 1000, msg: "done", data: { id } },
    { code: 0, message: "no error" },
    { status: { code: 0, message: "OK" } },
    { id, code: 404, message: "Page not found" },
    { succeeded: [{ id }], failed: [] },
    { metadata: { name: "a" }, status: { state: "error", message: "pulling" } },
  ])("went well with %j", (body) => expect(creating(body)).toEqual([]));
});

describe("an update", () => {
  const renaming = (before, sent, after) =>
    raisedBy(
      updating(
        read({ id, name: "a", ...before }),
        update('~ name = "a" -> "b"'),
        write("PUT", { name: "b", ...sent }),
        read({ id, name: "b", ...after }),
      ),
    );

  it.each([
    [{ rate_limit: 500 }, {}, { rate_limit: 100 }],
    [{ node_count: 5 }, { node_count: 1 }, { node_count: 1 }],
    [{ session_duration: "8h" }, {}, { session_duration: null }],
    [{ expires_at: "2030-01-01T00:00:00Z" }, { expires_at: null }, { expires_at: null }],
  ])("loses %j", (before, sent, after) => expect(renaming(before, sent, after)).toEqual(["unplanned-change"]));

  it.each([
    [{ v: 1 }, { v: 2 }],
    [{ deployment_id: "d-1" }, { deployment_id: "d-2" }],
    [{ next_run: "today" }, { next_run: "tomorrow" }],
    [{ slug: "a" }, { slug: "b" }],
  ])("may move %j", (before, after) => expect(renaming(before, {}, after)).toEqual([]));

  it("resets a field that a PATCH leaves out only if that replaces the part around it", () => {
    const patching = (sent) =>
      raisedBy(
        updating(
          read({ id, opts: { size: 1, tls: true } }),
          update("~ size = 1 -> 2"),
          write("PATCH", sent),
          read({ id, opts: { size: 2, tls: false } }),
        ),
      );
    expect([patching({ size: 2 }), patching({ opts: { size: 2 } })]).toEqual([[], ["unplanned-change"]]);
  });

  it("may be answered with the old value while it is under way", () => {
    const upgrade = write("PUT", { release: "15" }, { id, release: "14", status: "upgrading" });
    expect(raisedBy(updating(read({ id, release: "14" }), update('~ release = "14" -> "15"'), upgrade))).toEqual([]);
  });

  it("may clear a field by a JSON Patch", () => {
    const patch = write("PATCH", [{ op: "remove", path: "/note" }]);
    expect(raisedBy(updating(read({ id, note: "draft" }), update('- note = "draft" -> null'), patch))).toEqual([]);
  });

  it("may take its address from what it stops", () => {
    const stop = call(`POST /things/${id}/stop`, "", 204);
    expect(
      raisedBy(
        updating(
          read({ id, on: true, ip: "10.0.0.1" }),
          update("~ on = true -> false"),
          stop,
          read({ id, on: false, ip: null }),
        ),
      ),
    ).toEqual([]);
  });

  it.each([
    [
      "~ backups_enabled = true -> false",
      { backups_enabled: true, backup_window: "02:00" },
      { backups_enabled: false, backup_window: null },
    ],
    [
      '~ visibility = "private" -> "public"',
      { visibility: "private", private: true },
      { visibility: "public", private: false },
    ],
    [
      '~ wiki_access = "open" -> "shut"',
      { wiki_access: "open", wiki_enabled: true },
      { wiki_access: "shut", wiki_enabled: false },
    ],
    [
      '~ role = "admin" -> "viewer"',
      { role: "admin", grants: ["read", "write"] },
      { role: "viewer", grants: ["read"] },
    ],
    ["~ token_ttl = 3600 -> 600", { token_ttl: 3600, lease: 3600 }, { token_ttl: 600, lease: 600 }],
    ["~ data_json = (sensitive value)", { data: { a: "one", b: "two" } }, { data: { a: "three" } }],
    ["~ delay = 5 -> 0", { list: [{ Name: "Delay", Value: "5" }] }, { list: [{ Name: "Delay", Value: "0" }] }],
    ['~ host = "alpha" -> "omega"', { host: "alpha", verified: true }, { host: "omega", verified: false }],
    [
      '~ email = "a@x.example" -> "b@x.example"',
      { email: "a@x.example" },
      { email: "a@x.example", unconfirmed_email: "b@x.example" },
    ],
    [list("members", '"u-111"', '+ "u-222"'), [{ id: "u-111" }], [{ id: "u-111" }, { id: "u-222" }]],
  ])("of %s may turn %j into %j", (change, before, after) => {
    expect(raisedBy(updating(read(before), update(change), write("PUT", after), read(after)))).toEqual([]);
  });

  it.each([`POST /things/${id}/disable`, `DELETE /things/${id}/alerts`])(
    "may throw a switch with %s, after its write was answered",
    (request) => {
      const calls = [write("PUT", { name: "a" }, { id, alerts: true }), call(request, "", 204)];
      expect(raisedBy(updating(read({ id, alerts: true }), update("~ alerts = true -> false"), ...calls))).toEqual([]);
    },
  );

  it.each([
    ["force_ssl", { force_ssl: true }],
    ["deletion_protection", { deletionProtection: true }],
    ["enabled", { settings: { isEnabled: true } }],
  ])("drops %s = false, which the API has as %j", (name, object) => {
    const run = updating(
      read(object),
      update(`~ ${name} = true -> false`),
      write("PATCH", { name: "a" }),
      read(object),
    );
    expect(raisedBy(run)).toContain("zero-value-dropped");
  });

  it("never sends a description that the API leaves out while it is empty", () => {
    const run = updating(read({ id }), update('+ description = "new text"'), write("PUT", { name: "a" }), read({ id }));
    expect(raisedBy(run)).toEqual(["planned-change-not-applied"]);
  });

  it.each([
    [`~ id = "${id}"`, `"things/${id}"`],
    ['~ slug = "shop"', '"shop"'],
  ])("lets %s turn unknown, and replaces what refers to it as %s", (source, reference) => {
    const changes = [
      diff("update", THING, `${source} -> (known after apply)`, "~ size = 1 -> 2"),
      diff("replace", "acme_part.b", `~ parent = ${reference} -> (known after apply) # forces replacement`),
    ];
    expect(rulesRaised(plan(...changes))).toEqual(["unknown-cascade"]);
  });
});

describe("a read", () => {
  it.each([
    [
      [
        { id: "11", profile: { name: "admin-old" } },
        { id: "12", profile: { name: "admin" } },
      ],
    ],
    [
      [
        { pk: 11, name: "admin-old" },
        { pk: 12, name: "admin" },
      ],
    ],
  ])("takes a partial match from %j", (list) => {
    const lookup = [
      "data.acme_group.a: Reading...",
      call("GET /groups?q=admin", list),
      "data.acme_group.a: Read complete after 0s [id=11]",
    ];
    expect(raisedBy(...lookup, NO_CHANGES)).toEqual(["wrong-object-read"]);
  });

  it.each([
    ["a list that the resource does not manage", call(`GET /things/${id}/events`, { events: items(10), next: "2" })],
    ["an old job that failed", call(`GET /things/${id}/jobs/last`, { id: "j1", status: "failed" })],
  ])("may meet %s", (_, other) => expect(raisedBy(REFRESHING, read({ id }), other, NO_CHANGES)).toEqual([]));

  it.each([
    [{ image: { id: "123456", slug: "debian-12" } }, '~ image = "123456" -> "debian-12"'],
    [{ cores: 2 }, "~ cores = 0 -> 2"],
  ])("of %j shows that %s needs no replacement", (object, change) => {
    expect(raisedBy(REFRESHING, read({ id, ...object }), replacement(`${change} # forces replacement`))).toContain(
      "needless-replacement",
    );
  });

  it("fails with only a line in the log, and the object is dropped", () => {
    const run = [REFRESHING, `P [WARN] Error reading thing ${id}: 401 Unauthorized`, creation('+ name = "a"')];
    expect(raisedBy(...run)).toEqual(["dropped-from-state"]);
  });

  it("takes an unknown key for a missing object", () => {
    expect(raisedBy(REFRESHING, read({ message: "API key not found" }, 401), creation('+ name = "a"'))).toEqual([
      "dropped-from-state",
    ]);
  });
});

it("a create loses a value, which Terraform tolerates", () => {
  const tolerated = `[WARN] Provider "acme" produced an unexpected new value for ${THING}, but we are tolerating it
      - .retention: was cty.NumberIntVal(30), but now cty.NumberIntVal(7)`;
  const created = call('POST /things {"name":"a"}', { id, retention: 7 }, 201);
  expect(raisedBy(creation("+ retention = 30"), CREATING, created, tolerated, CREATED)).toEqual([
    "planned-change-not-applied",
  ]);
});

it("attempts that are each signed anew are one retry loop", () => {
  const attempts = times(4, (index) => call(`GET /api?command=addThing&expires=${index}&signature=s${index}`, "", 500));
  expect(raisedBy(CREATING, attempts, printedError("gave up", THING))).toContain("retry-loop");
});

it.each([
  [
    "gone-after-create",
    `thing ${id} not found`,
    `${call("POST /things {}", { id }, 201)}\n${call("GET /things", items(2))}`,
  ],
  ["wait-timeout", "max attempts reached", times(5, () => read({ id, status: "pending" }))],
  ["success-treated-as-error", "unexpected response from API", call("POST /things {}", { id }, 201)],
  ["decode-error", "EOF", call("POST /things {}", "", 204)],
])("the traffic shows a %s where the error says only %s", (rule, words, calls) => {
  expect(raisedBy(CREATING, calls, printedError("Error creating thing", THING, words))).toEqual([rule]);
});
