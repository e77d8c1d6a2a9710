import { expect, test } from "vitest";
import { log, times } from "../../testing/drawn-log";
import { finish, viewsOf } from "../../testing/views";
import { lineOwners } from "../log/line-owners";
import { endpointOf } from "./endpoint";
import { exchangeDetail } from "./exchange-detail";

const ALL = { text: "", inBodies: false, method: "", status: "", host: "", provider: "", resource: "", endpoint: "" };

const { requests, catalog, messages } = await viewsOf(log`
  acme_thing.a: Refreshing state... [id=thing-17]
  > GET /things/thing-17?view=full%20size
  < 200 {"id":"thing-17","colour":"mauve"}
  acme_other.b: Creating...
  > POST /others {"name":"b"}
    Content-Type: application/json
  after 2s
  < 409 {"error":"taken"}
  acme_thing.a: Refreshing state... [id=thing-17]
  > GET /things/thing-17?view=full%20size
  after 1s
  < 200 {"id":"thing-17","colour":"teal"}
  > DELETE /others/9
`);

function listed(change, column = "index", descending = false) {
  const filter = { ...ALL, ...change };
  finish(requests.filtered(filter));
  return requests.rows(filter, { column, descending }, 0, 9).map(({ index }) => index);
}

test("requests are filtered by each of their facts", () => {
  expect(listed({ method: "GET" })).toEqual([0, 2]);
  expect(listed({ status: "409" })).toEqual([1]);
  expect(listed({ status: "failed" })).toEqual([1, 3]);
  expect(listed({ resource: "acme_thing.a" })).toEqual([0, 2]);
  expect(listed({ host: "api.acme.dev", provider: "acme", text: "OTHERS" })).toEqual([1, 3]);
  expect(listed({ host: "elsewhere.dev" })).toEqual([]);
});

test("bodies are searched only when asked, and as they were sent rather than as they were logged", () => {
  expect(listed({ text: '"colour":"teal"' })).toEqual([]);
  expect(listed({ text: '"colour":"teal"', inBodies: true })).toEqual([2]);
});

test("a sort is stable, and leaves rows without a value at the end", () => {
  expect(listed({}, "duration", true)).toEqual([1, 2, 0, 3]);
  expect(listed({}, "status")).toEqual([0, 2, 1, 3]);
  expect(listed({}, "index", true)).toEqual([3, 2, 1, 0]);
  expect(requests.rowOf(ALL, { column: "status", descending: false }, 1)).toBe(2);
});

test("the waterfall counts from the run's first request", () => {
  const [first, second] = requests.rows(ALL, { column: "index", descending: false }, 0, 2);
  expect([first.waterfall.start, second.waterfall.start, second.duration]).toEqual([0, 60, 2040]);
});

test("time is added up by resource and by endpoint, the costliest first", () => {
  finish(requests.filtered(ALL));
  const { byResource, byEndpoint } = requests.timeSpent(ALL);
  expect(byResource.groups[1]).toMatchObject({ name: "acme_thing.a", calls: 2, waiting: 1040, slowest: 1020 });
  expect(byEndpoint.groups.map(({ name, waiting, failed }) => [name, waiting, failed])).toEqual([
    ["POST api.acme.dev/others", 2040, 1],
    ["GET api.acme.dev/things/{id}", 1040, 0],
    ["DELETE api.acme.dev/others/{id}", undefined, 1],
  ]);
  expect(listed({ endpoint: byEndpoint.groups[1].name })).toEqual([0, 2]);
});

test("an endpoint keeps versions and words, and an operation names it", () => {
  const call = { method: "GET", host: "h", path: "/v1beta2/2013-04-01/oauth2/zones/Z1D633/ec2", operation: undefined };
  expect(endpointOf(call)).toBe("GET h/v1beta2/2013-04-01/oauth2/zones/{id}/ec2");
  expect(endpointOf({ ...call, operation: "DescribeVpcs" })).toBe("DescribeVpcs h");
});

test("a read is compared with the other read of its address, and a write with its answer", () => {
  const read = exchangeDetail(catalog, messages, 2);
  expect(read.query).toEqual([{ name: "view", value: "full size" }]);
  expect(
    requests
      .difference(...read.comparison)
      .rows(0, 2)
      .map(({ text }) => text),
  ).toEqual(['colour: "mauve"', 'colour: "teal"']);
  expect(exchangeDetail(catalog, messages, 1).comparison).toEqual([
    { exchange: 1, side: "request" },
    { exchange: 1, side: "response" },
  ]);
});

test("a response that never came cannot be compared, and the message says so", () => {
  expect(exchangeDetail(catalog, messages, 3).response).toBeUndefined();
  expect(() => requests.difference({ exchange: 0, side: "response" }, { exchange: 3, side: "response" })).toThrow(
    "The log has no response number 4.",
  );
});

test("a request is copied with its headers and body", () => {
  expect(requests.curl(1)).toBe(
    `curl --url https://api.acme.dev/others \\\n  --header 'content-type: application/json' \\\n  --data-raw '{"name":"b"}'`,
  );
});

test("attempts are numbered, and a filter keeps only the first", async () => {
  const retried = await viewsOf(log`${times(3, () => "> GET /things\n< 503")}`);
  const sort = { column: "index", descending: false };
  const positions = (filter) => {
    finish(retried.requests.filtered(filter));
    return retried.requests.rows(filter, sort, 0, 9).map(({ series }) => `${series.position}/${series.length}`);
  };
  expect(positions(ALL)).toEqual(["1/3", "2/3", "3/3"]);
  expect(positions({ ...ALL, hideRepeats: true })).toEqual(["1/3"]);
});

test("a line belongs to the request or response that it is part of", () => {
  expect([1, 2, 3].map((line) => lineOwners(catalog, 0, line).message?.side)).toEqual([
    undefined,
    "request",
    "response",
  ]);
});
