import { expect, test } from "vitest";
import { callsOf, exchangesOf, structured as log, printed, received, sent } from "../../../../testing/http";

const [url, body, answer] = ["https://h.example/a", '{"a":1}', '{"id":7}'];

test.each<[string, string[]]>([
  [
    "plain names",
    [
      log("Sending request", { method: "PUT", path: "/a", body }),
      log("Received response", { status: "201 Created", body: answer }),
    ],
  ],
  [
    "prefixed names",
    [
      log("HTTP", { http_method: "put", request_url: url, request_body: body }),
      log("HTTP", { statusCode: 201, responseBody: answer }),
    ],
  ],
  [
    "OpenTelemetry's names",
    [
      log("out", { "http.request.method": "PUT", "url.full": url, "http.request.body": body }),
      log("in", { "http.response.status_code": 201, "http.response.body": answer }),
    ],
  ],
  [
    "one record",
    [log("API call", { req_method: "PUT", req_url: url, resp_status: 201, request: body, response: answer })],
  ],
  [
    "a record for each body",
    [
      log("HTTP Request", { method: "PUT", url }),
      log("Request Body", { body }),
      log("HTTP Response", { status_code: 201 }),
      log("Response Body", { body: answer }),
    ],
  ],
  ["the call in the message", [log(`PUT ${url}`, { payload: body }), log("Response 201", { body: answer })]],
  [
    "a request in fields and a response in words",
    [log("Calling API", { method: "PUT", endpoint: "/a", data: body }), log(`Response (201): ${answer}`)],
  ],
  [
    "fields that stay on every record of the call",
    [
      log("Preparing", { method: "PUT", url }),
      log("Sending", { method: "PUT", url, body }),
      log("Got response", { method: "PUT", url, status: 201 }),
      log("Read response body", { method: "PUT", url, status: 201, body: answer }),
      log("Saving state", { method: "PUT", url }),
    ],
  ],
  [
    "a JSON logger",
    [
      printed(
        `{"level":"debug","msg":"request","method":"PUT","url":"${url}","body":${body}}`,
        `{"level":"debug","msg":"response","status":201,"body":${answer}}`,
      ),
    ],
  ],
  [
    "a logfmt logger",
    [
      printed(
        `time="2024-03-04T09:10:11Z" level=debug msg="sending request" body=${JSON.stringify(body)} method=PUT url="${url}"`,
        `time="2024-03-04T09:10:11Z" level=debug msg="request completed" body=${JSON.stringify(answer)} method=PUT status_code=201 url="${url}"`,
      ),
    ],
  ],
])("reads %s", (_, records) => {
  expect(callsOf(...records)).toEqual(['PUT /a {"a":1} → 201 {"id":7}']);
});

test("pairs by a field that holds an id", () => {
  const requests = ["a", "b"].map((id) => log("request", { method: "GET", path: `/${id}`, request_id: id }));
  expect(callsOf(...requests, log("response", { status: 200, request_id: "a" }))).toEqual([
    "GET /a → 200",
    "GET /b → none",
  ]);
});

test("a record that names its call and its status is a whole exchange, each time", () => {
  const summary = log("API response", { method: "GET", path: "/a", status: 200, body_excerpt: "[1," });
  expect(callsOf(summary, summary)).toEqual(["GET /a → 200 [1,", "GET /a → 200 [1,"]);
  expect(exchangesOf(summary)[0].request.body.state).toBe("unlogged");
});

test("an error after the response is the same attempt, and an error alone is an answer", () => {
  const [request, error] = [
    log("API request", { method: "GET", url }),
    log("API request failed", { method: "GET", url, status: 500 }),
  ];
  expect(callsOf(request, log("API response", { status: 500 }), error)).toEqual(["GET /a → 500"]);
  expect(callsOf(request, error)).toEqual(["GET /a → 500"]);
});

test("a request that failed on the network stays unanswered", () => {
  const failure = log("API request failed", { method: "GET", url, error: `Get "${url}": EOF` });
  expect(callsOf(log("API request", { method: "GET", url }), failure)).toEqual(["GET /a → none"]);
});

test("beside a dump of the same call, the fields lend it their RPC", () => {
  const context = { tf_req_id: "r", tf_resource_type: "acme_thing" };
  const [request, response] = [
    log("Sending request", { method: "GET", path: "/a", ...context }),
    log("Got response", { status: 200, ...context }),
  ];
  expect(exchangesOf(request, sent("GET /v1/a"), received(200), response)).toMatchObject([
    { path: "/v1/a", resourceType: "acme_thing" },
  ]);
});

test.each([
  ["a monitor's attributes", log("Created monitor", { method: "GET", url, status_code: 200 })],
  ["requests whose answers are never logged", log("API request", { method: "GET", url })],
  ["a file's path", log("Reading request template", { path: "/etc/a", method: "file" })],
])("%s are no exchange", (_, record) => {
  expect(callsOf(record)).toEqual([]);
});
