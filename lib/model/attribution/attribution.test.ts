import { expect, test } from "vitest";
import { printedError } from "../../testing/drawn-log";
import { RUN_START, received, sent, structured } from "../../testing/http";
import { pictureOf } from "../../testing/picture";

const resourcesOf = (...records: string[]) =>
  pictureOf([RUN_START, ...records].join("\n")).exchanges.map((it) => it.resource);
const addressesOf = (...records: string[]) => resourcesOf(...records).map((it) => it?.address);
const call = (line: string, answer = "{}", body = "") => `${sent(line, body)}\n${received(200, answer)}`;
const refreshing = (address: string, id: string) => `${address}: Refreshing state... [id=${id}]`;
const creating = (address: string) => `${address}: Creating...`;
const created = (address: string, id: string) => `${address}: Creation complete after 1s [id=${id}]`;

function rpcCall(rpcId: string, path: string, rpc = "ReadResource"): string {
  const context = { tf_req_id: rpcId, tf_rpc: rpc, tf_resource_type: "acme_thing" };
  return structured("API response", { method: "GET", path, status: 200, ...context });
}

function planOf(names: Record<string, string>): string {
  const changes = Object.entries(names).map(
    ([key, name]) =>
      `  # acme_thing.${key} will be created\n  + resource "acme_thing" "${key}" {\n      + name = "${name}"\n      + size = 1\n    }\n`,
  );
  return `Terraform will perform the following actions:\n\n${changes.join("\n")}\nPlan: ${changes.length} to add, 0 to change, 0 to destroy.`;
}

test("a refresh is known by the id in its path, and the grounds say so", () => {
  const [resource] = resourcesOf(
    refreshing("acme_thing.a", "t1"),
    refreshing("acme_thing.b", "t2"),
    call("GET /v1/t1"),
  );
  expect(resource).toEqual({
    address: "acme_thing.a",
    grade: "stated",
    grounds: "its id ends the path; it was being refreshed at the time",
  });
});

test("a path that holds a parent's id and a child's is the child's", () => {
  const steps = [refreshing("acme_zone.a", "z1"), refreshing("acme_record.b", "z1/r1")];
  expect(addressesOf(...steps, call("GET /zones/z1"), call("GET /zones/z1/records/r1/tags"))).toEqual([
    "acme_zone.a",
    "acme_record.b",
  ]);
});

test("parallel creates are known by the id that comes back", () => {
  const log = [
    creating("acme_thing.a"),
    creating("acme_thing.b"),
    call("POST /things", '{"id":"t2"}'),
    call("POST /things", '{"id":"t1"}'),
  ];
  expect(addressesOf(...log, created("acme_thing.a", "t1"), created("acme_thing.b", "t2"))).toEqual([
    "acme_thing.b",
    "acme_thing.a",
  ]);
});

test("creates that never complete are known by their planned values, and a poll by what the create returned", () => {
  const log = [planOf({ a: "web", b: "db" }), creating("acme_thing.a"), creating("acme_thing.b")];
  const calls = [
    call("POST /things", '{"job":"j2"}', '{"name":"db","size":1}'),
    call("POST /things", '{"job":"j1"}', '{"name":"web","size":1}'),
  ];
  expect(addressesOf(...log, ...calls, call("GET /jobs/j2"))).toEqual(["acme_thing.b", "acme_thing.a", "acme_thing.b"]);
});

test("a call that names a finished parent belongs to the child under way", () => {
  const log = [creating("acme_zone.a"), created("acme_zone.a", "z1"), creating("acme_record.b"), call("GET /zones/z1")];
  expect(addressesOf(...log, created("acme_record.b", "r1"))).toEqual(["acme_record.b"]);
});

test("a call that the completion line overtook still goes to its resource", () => {
  const log = [creating("acme_zone.a"), creating("acme_record.b"), created("acme_zone.a", "z1"), call("GET /zones/z1")];
  expect(addressesOf(...log, created("acme_record.b", "r1"))).toEqual(["acme_zone.a"]);
});

test("with no ids and no plan, the last noun of the path decides", () => {
  const log = [
    creating("acme_zone.a"),
    creating("acme_dns_record.b"),
    call("POST /zones"),
    call("POST /zones/z1/dnsRecords"),
  ];
  expect(addressesOf(...log)).toEqual(["acme_zone.a", "acme_dns_record.b"]);
});

test("all calls of an RPC go to one resource", () => {
  const steps = [refreshing("acme_thing.a", "t1"), refreshing("acme_thing.b", "t2")];
  expect(addressesOf(...steps, rpcCall("r", "/settings"), rpcCall("r", "/things/t2"))).toEqual([
    "acme_thing.b",
    "acme_thing.b",
  ]);
});

test("an RPC that shows nothing goes to the one resource that is left", () => {
  const steps = [refreshing("acme_thing.a", "t1"), refreshing("acme_thing.b", "t2")];
  expect(addressesOf(...steps, rpcCall("q", "/things"), rpcCall("r", "/things/t2"))).toEqual([
    "acme_thing.a",
    "acme_thing.b",
  ]);
});

test("a refusal is the call of the one resource whose error quotes it, unless another call got the same", () => {
  const refused = (size, message) =>
    `${sent("POST /things", `{"size":${size}}`)}\n${received(400, `{"message":"${message}"}`)}`;
  const failing = (...messages) => [
    creating("acme_thing.a"),
    creating("acme_thing.b"),
    ...messages.map((message, at) => refused(at, message)),
    printedError(`400: ${messages[1]}`, "acme_thing.a"),
  ];
  expect(addressesOf(...failing("size is too small", "size must be even"))).toEqual([undefined, "acme_thing.a"]);
  expect(addressesOf(...failing("size is invalid", "size is invalid"))).toEqual([undefined, undefined]);
});

test("a lookup whose progress lines are another input is known by its type", () => {
  const output = "data.acme_vendor.a: Reading...\ndata.acme_vendor.a: Read complete after 0s [id=v2]";
  const { exchanges } = pictureOf(`${RUN_START}\n${call("GET /vendors?q=x")}\n${call("GET /status")}`, output);
  expect(exchanges.map((it) => it.resource?.address)).toEqual(["data.acme_vendor.a", undefined]);
});

test("progress lines given as another input still give the ids", () => {
  const console = [refreshing("acme_thing.a", "t1"), refreshing("acme_thing.b", "t2"), planOf({ c: "new" })].join("\n");
  const { exchanges } = pictureOf([RUN_START, call("GET /things/t2")].join("\n"), console);
  expect(exchanges[0].resource?.address).toBe("acme_thing.b");
});

test.each([
  [
    "a list that either could have asked for",
    [
      refreshing("acme_thing.a", "t1"),
      refreshing("acme_thing.b", "t2"),
      call("GET /things", '[{"id":"t1"},{"id":"t2"}]'),
    ],
  ],
  ["signing in", [creating("acme_thing.a"), call("POST /oauth/token")]],
  ["a call beside another provider's resource", [creating("random_id.a"), call("GET /things")]],
  ["a write during a refresh", [refreshing("acme_thing.a", "t1"), call("DELETE /sessions/s1")]],
])("%s stays unknown", (_, records) => {
  expect(addressesOf(...records)).toEqual([undefined]);
});

test("without a plan or ids, instances are told apart by the keys that their names are made from", () => {
  const [app, database, web] = ["app", "app-db", "web"].map((key) => `module.site["${key}"].acme_thing.main`);
  const create = (name: string) => call("POST /things", "{}", `{"name":"${name}"}`);
  const calls = ["shop_app_db", "shop-web", "shop-app", "shop-webhook"].map(create);
  expect(addressesOf(...[app, database, web].map(creating), ...calls)).toEqual([database, web, app, undefined]);
});
