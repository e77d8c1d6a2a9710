import fc from "fast-check";
import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed, RUN_START, received, sent } from "../../testing/http";

const pairingsOf = (...records: string[]) => exchangesOf(...records).map((it) => it.pairing);

test("one call at a time pairs by order", () => {
  expect(pairingsOf(sent("GET /a"), received(200), sent("GET /b"), received(404))).toEqual(["order", "order"]);
});

test("parallel calls pair by what the response echoes", () => {
  const log = [
    sent("GET /things/1"),
    sent("POST /things", '{"name":"b"}'),
    received(200, '{"id":2,"name":"b"}'),
    received(200, '{"id":1}'),
  ];
  expect(callsOf(...log)).toEqual([
    'GET /things/1 → 200 {"id":1}',
    'POST /things {"name":"b"} → 200 {"id":2,"name":"b"}',
  ]);
  expect(pairingsOf(...log)).toEqual(["echo", "echo"]);
});

test("a response that echoes nothing leaves a request to the later one that names it", () => {
  const log = [sent("GET /things/1"), sent("GET /things/2"), received(404), received(200, '{"id":1}')];
  expect(callsOf(...log)).toEqual(['GET /things/1 → 200 {"id":1}', "GET /things/2 → 404"]);
  expect(pairingsOf(...log)).toEqual(["echo", "echo"]);
});

test("an object's own response is told from a list that holds it", () => {
  const list = '[{"id":1},{"id":2}]';
  expect(callsOf(sent("GET /things/1"), sent("GET /things"), received(200, list), received(200, '{"id":1}'))).toEqual([
    'GET /things/1 → 200 {"id":1}',
    `GET /things → 200 ${list}`,
  ]);
});

test("an envelope that is named like the end of a path is an echo", () => {
  const log = [
    sent("GET /things/1/policy"),
    sent("GET /things/1/port-rules"),
    received(200, '{"portRules":[]}'),
    received(404),
  ];
  expect(callsOf(...log)).toEqual(["GET /things/1/policy → 404", 'GET /things/1/port-rules → 200 {"portRules":[]}']);
});

test("without an echo, a status goes to a method that it suits, and both pairs are guesses", () => {
  const log = [sent("GET /a"), sent("DELETE /b"), received(204), received(200, "{}")];
  expect(callsOf(...log)).toEqual(["GET /a → 200 {}", "DELETE /b → 204"]);
  expect(pairingsOf(...log)).toEqual(["guess", "guess"]);
});

test("an unanswered request does not shift the pairs after it", () => {
  const log = [sent("GET /a"), sent("GET /b"), received(404), sent("GET /c"), received(403)];
  expect(callsOf(...log)).toEqual(["GET /a → none", "GET /b → 404", "GET /c → 403"]);
});

test("a request that an error names is the unanswered one", () => {
  const error = printed('Get "https://api.acme.example/b": connection reset by peer');
  expect(callsOf(sent("GET /a"), sent("GET /b"), error, received(404))).toEqual(["GET /a → 404", "GET /b → none"]);
});

test("nothing pairs across runs or providers", () => {
  expect(callsOf(sent("GET /a"), RUN_START, received(200))).toEqual(["GET /a → none"]);
  expect(callsOf(sent("GET /a"), received(200).replaceAll("provider-acme", "provider-other"))).toEqual([
    "GET /a → none",
  ]);
});

test("any interleaving of calls whose responses name them is paired rightly", () => {
  const turns = fc.shuffledSubarray([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7], { minLength: 2 });
  const property = fc.property(turns, (ids) => {
    const log = ids.map((id, at) =>
      ids.indexOf(id) === at ? sent(`GET /things/t${id}`) : received(200, `{"id":"t${id}"}`),
    );
    const answer = (id: number) => (ids.indexOf(id) === ids.lastIndexOf(id) ? "none" : `200 {"id":"t${id}"}`);
    expect(callsOf(...log)).toEqual([...new Set(ids)].map((id) => `GET /things/t${id} → ${answer(id)}`));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  ["POST /oauth/token", '{"access_token":"a","expires_in":60}'],
  ["POST /api/sessions", '{"data":{"authToken":"a"}}'],
  ["PUT /v1/auth/approle/login", '{"auth":{"client_token":"a"}}'],
  ["POST /login", '{"token":"a"}'],
])("a token that overtakes a read answers %s", (call, token) => {
  expect(callsOf(sent("GET /info"), sent(call), received(200, token), received(200, '{"shard":1}'))).toEqual([
    'GET /info → 200 {"shard":1}',
    `${call} → 200 ${token}`,
  ]);
});

test.each([
  ["Preparing request", "Sending request"],
  ["Sending request", "Sending request"],
])("a request that is printed before the sign-in and after it is one: %s, %s", (first, again) => {
  const signIn = ["Sending request POST https://h.example/login", "Response status: 200"];
  const call = "GET https://h.example/a";
  expect(callsOf(printed(`${first} ${call}`, ...signIn, `${again} ${call}`, "Response status: 404"))).toEqual([
    "POST /login → 200",
    "GET /a → 404",
  ]);
});

test("two equal requests that are both answered are two", () => {
  const call = "GET https://h.example/a";
  const lines = [`Reading ${call}`, "Sending request POST https://h.example/login", "Response status: 200"];
  expect(callsOf(printed(...lines, `Sending ${call}`, "Response status: 200", "Response status: 200"))).toHaveLength(3);
});
