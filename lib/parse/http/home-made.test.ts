import { expect, test } from "vitest";
import { callsOf, printed, requestDump, responseDump, structured } from "../../testing/http";

// Ways in which providers and their clients log one call, beyond those that each dialect's own test has.

const [url, body, answer] = ["https://h.example/a", '{"a":1}', '{"id":7}'];
const [request, response] = [requestDump("POST /a", body), responseDump(201, answer)];
const quoted = JSON.stringify;
const escaped = (dump) => dump.replaceAll("\n", "\\r\\n");
/** A logger of the client's own writes no date, so its lines reach the log as one record. */
const undated = (...lines) => printed(lines.join("\n")).replace(/2024\/03\/04 09:10:11 \[DEBUG\] /, "");

test.each([
  ["brackets", [printed(`[POST] ${url} - ${body}`, `[201] ${url} - ${answer}`)]],
  ["tags", [printed(`[REQ] POST ${url} ${body}`, `[RES] [201] ${answer}`)]],
  ["lower case", [printed(`post ${url} ${body}`, `received 201 from ${url}: ${answer}`)]],
  [
    "arrows after labels",
    [printed(`POST ${url} payload ${body}`, "Response Code --> 201", `Response Body --> ${answer}`)],
  ],
  [
    "a length before the body",
    [printed(`POST ${url}`, `Request data: [7]\n${body}`, "Result: 201", `Response text: ${answer}`)],
  ],
  [
    "JSON after words",
    [
      printed(
        `API request: {"method":"POST","url":"${url}","body":${body}}`,
        `API response: {"status":201,"body":${answer}}`,
      ),
    ],
  ],
  [
    "a Go map after words",
    [printed(`API request map[body:${body} method:POST url:${url}]`, `API response map[body:${answer} status:201]`)],
  ],
  [
    "one object",
    [printed(`{"method":"POST","url":"${url}","status":201,"request_body":${body},"response_body":${answer}}`)],
  ],
  [
    "logfmt at two levels",
    [
      undated(
        `level=debug msg="performing request" method=POST url="${url}"`,
        `level=trace msg="request details" body=${quoted(body)}`,
        `level=debug msg="request completed" method=POST status_code=201 url="${url}"`,
        `level=trace msg="request completed" body=${quoted(answer)} method=POST status_code=201 url="${url}"`,
      ),
    ],
  ],
  [
    "fields under a prefix",
    [
      structured("API call", {
        acme_method: "POST",
        acme_url: url,
        acme_status: 201,
        request_body: body,
        response_body: answer,
      }),
    ],
  ],
  [
    "start lines in fields",
    [
      structured("Making request", { request: `POST ${url}`, body }),
      structured("Got response", { response: "201 Created", body: answer }),
    ],
  ],
  [
    "escaped dumps in fields",
    [structured("HTTP request", { dump: escaped(request) }), structured("HTTP response", { dump: escaped(response) })],
  ],
  ["dumps with a margin", [printed(request.replace(/^/gm, "[acme] >> "), response.replace(/^/gm, "[acme] << "))]],
  [
    "resty 1",
    [
      printed(
        `\n${"-".repeat(22)} REQUEST LOG ${"-".repeat(23)}\nPOST  /a  HTTP/1.1\nHOST   : h.example\nBODY   :\n${body}\n${"-".repeat(58)}`,
        `\n${"-".repeat(22)} RESPONSE LOG ${"-".repeat(23)}\nSTATUS \t\t: 201 Created\nBODY   :\n${answer}\n${"-".repeat(58)}`,
      ),
    ],
  ],
])("reads %s", (_, records) => {
  expect(callsOf(...records)).toEqual(['POST /a {"a":1} → 201 {"id":7}']);
});

test.each([
  [printed(`GET '${url}' returned '200'`)],
  [printed(`GET ${url} in 120ms: 200`)],
  [printed("Request: GET h.example/a", "HTTP status code - 200")],
  [structured("completed", { method: "GET", path: "/a", status: 200 })],
])("reads the summary %s", (record) => expect(callsOf(record)).toEqual(["GET /a → 200"]));

test.each([
  ["numbers", [printed("req#1 GET /a", "req#2 GET /b", "resp#2 200", "resp#1 404")]],
  ["an id in words", [printed("id=1 GET /a", "id=2 GET /b", "id=2 status=200", "id=1 status=404")]],
  ["an id in parentheses", [printed("(a1) --> GET /a", "(b2) --> GET /b", "(b2) <-- 200", "(a1) <-- 404")]],
  ["URLs", [printed("--> GET /a", "--> GET /b", "<-- 200 /b (3ms)", "<-- 404 /a (4ms)")]],
  [
    "an id in a field",
    [
      structured("request", { id: 1, method: "GET", path: "/a" }),
      structured("request", { id: 2, method: "GET", path: "/b" }),
      structured("response", { id: 2, status: 200 }),
      structured("response", { id: 1, status: 404 }),
    ],
  ],
])("pairs parallel calls by %s", (_, records) => {
  expect(callsOf(...records)).toEqual(["GET /a → 404", "GET /b → 200"]);
});

test.each([
  [[`GET ${url} 500 Internal Server Error in 12 milliseconds`]],
  [[`GET ${url} returned 500, retrying`]],
  [[`GET ${url}`, "Response: 500 Internal Server Error"]],
  [[`doWithRetry: GET ${url}`, "Server replied with 500"]],
  [[`Request: GET ${url}, expected status: 200`, "acme client: 500"]],
])("takes %j for a call, and not for a complaint about one", (messages) => {
  expect(callsOf(printed(...messages))).toEqual(["GET /a → 500"]);
});

test("an id or URL that is the server's own keeps no answer from its request", () => {
  const byId = [
    structured("request", { request_id: "c1", method: "GET", path: "/a" }),
    structured("response", { request_id: "s9", status: 200 }),
  ];
  expect(callsOf(...byId)).toEqual(["GET /a → 200"]);
  expect(callsOf(printed("Request: POST /a", "Response: 201 Created at /a/7"))).toEqual(["POST /a → 201"]);
});

test("a count or a stack frame after a request is no status, and a body is no record of a logger", () => {
  expect(callsOf(printed("Request: GET /a", "\tacme/thing.go:404 +0x147", "thing.go:404"))).toEqual([]);
  expect(callsOf(printed("Request: GET /a", "got 200 users"))).toEqual([]);
  expect(callsOf(printed("Request: GET /a", "Status: 200", 'Response: {"status":404,"message":"no"}'))).toEqual([
    'GET /a → 200 {"status":404,"message":"no"}',
  ]);
});
