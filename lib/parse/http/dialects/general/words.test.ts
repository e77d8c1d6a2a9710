import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed, received, sent, structured } from "../../../../testing/http";

const [url, body, answer] = ["https://h.example/a", '{"a":1}', '{"id":7}'];

test.each([
  [[`Sending PUT to /a`, `Request body: ${body}`, "Response: 201 Created", `Response body: ${answer}`]],
  [
    [
      `Request body: ${body}`,
      `Performing PUT request to ${url}...`,
      `Response body: ${answer}`,
      "Response status: 201",
    ],
  ],
  [
    [
      `client.go: method='PUT', path='/a', data='${body}'`,
      "client.go: Response code: 201",
      `client.go: BODY:\n${answer}`,
    ],
  ],
  [
    [
      `Sending request:\nMethod: PUT\nURL: ${url}\nBody: ${body}`,
      `Received response:\nStatus: 201 Created\nHeaders: map[Etag:[1]]\nBody: ${answer}`,
    ],
  ],
  [
    [
      `Request URL: ${url}`,
      "Request Method: PUT",
      `Request Payload: ${body}`,
      "Status Code:  201",
      `Response:  ${answer}`,
    ],
  ],
  [[`Request URL:  PUT ${url}`, `Parameters:  ${body}`, "HTTP status 201", `Raw Response Body: ${answer}`]],
  [[`HTTP Request: PUT, ${url}, ${body}`, `HTTP Response: 201, ${answer}`]],
  [[`HTTP PUT Req (/a)\nBody: ${body}`, `HTTP Resp (201): ${answer}`]],
  [[`--> PUT ${url} ${body}`, `<-- 201 ${url} (12ms) ${answer}`]],
  [[`> PUT ${url}`, "> Accept: a/b", `> ${body}`, "< 201", "< Etag: 1", `< ${answer}`]],
  [[`PUT /a ${body}`, `201 Created ${answer} <- PUT /a`]],
  [
    [
      `[req-1f] PUT ${url}`,
      `[req-1f] Request Body: ${body}`,
      "[req-1f] Response Status: 201",
      `[req-1f] Response Body: ${answer}`,
    ],
  ],
  [[`Acme: making request [PUT] ${url} with body: ${body}`, `Acme: API returned 201 with body ${answer}`]],
  [
    [
      `calling api method=PUT url=${url} body=${JSON.stringify(body)}`,
      `api responded status=201 body=${JSON.stringify(answer)}`,
    ],
  ],
  [
    [
      "---------- HTTP Request ----------",
      `PUT ${url}`,
      "Accept: a/b",
      `Body: ${body}`,
      "---------- HTTP Response ----------",
      "201 Created",
      `Body: ${answer}`,
    ],
  ],
  [[`Request to ${url} (PUT): ${body}`, `Response from ${url}: status 201, body: ${answer}`]],
  [[`PUT ${url}\nRequest: ${body}\nResponse [201]: ${answer}`]],
  [[`PUT ${url} request body: ${body} response status: 201 response body: ${answer}`]],
  [
    [
      `Begin call PUT ${url}`,
      `HTTP Request: PUT ${url}`,
      `Request data: ${body}`,
      "Response status 201 Created",
      `Response text: ${answer}`,
      `Exit from call: PUT ${url}`,
    ],
  ],
  [[`Put request to ${url}, payload: ${body}`, `Got status code 201`, `Response JSON: ${answer}`]],
])("reads %j", (messages) => {
  expect(callsOf(printed(...messages))).toEqual(['PUT /a {"a":1} → 201 {"id":7}']);
});

test.each([
  `GET ${url} 200 OK in 12 milliseconds`,
  `GET ${url} -> 200 (35ms)`,
  "GET /a [200] 3ms",
  `200 GET ${url}`,
  `API call GET ${url} returned 200`,
  `Network Request Complete: GET ${url} - Status: 200 (Success) - Duration: 112ms`,
  `"Response" verb="GET" url="${url}" status="200 OK" milliseconds=301`,
  `HTTP 200 for GET ${url}`,
  `GET /a | 200 | 1.2s`,
  `Response for GET ${url}: 200`,
])("%s is a whole exchange", (message) => {
  expect(callsOf(printed(message, message))).toEqual(["GET /a → 200", "GET /a → 200"]);
});

test("a path may lack its first slash, and a word of a URL is no complaint", () => {
  expect(callsOf(printed("Calling GET v2/failovers/404", "Response code: 200"))).toEqual([
    "GET v2/failovers/404 → 200",
  ]);
});

test("takes headers from a map, from a list and from records of their own", () => {
  const log = printed(
    `Request: GET ${url}`,
    "Request headers: map[Accept:[a/b] X-Key:[k 1]]",
    "Response code: 200",
    "client.go: Response headers:",
    "client.go:   Content-Type: text/plain",
    "client.go:   Etag: 1",
    "client.go: BODY:\nall\nwell",
  );
  const [{ request, response }] = exchangesOf(log);
  expect(request.headers).toEqual([
    { name: "accept", value: "a/b" },
    { name: "x-key", value: "k 1" },
  ]);
  expect([response?.headers.length, response?.body.text]).toEqual([2, "all\nwell"]);
});

test("pairs parallel calls by the URL that a response names, or by their RPC", () => {
  const byUrl = printed(
    "Request: GET /a",
    "Request: GET /b",
    "Response for /b: status 404",
    "Response for /a: status 200",
  );
  const byRpc = [
    ["Request: GET /a", "a"],
    ["Request: GET /b", "b"],
    ["Status: 404", "b"],
    ["Status: 200", "a"],
  ];
  for (const records of [[byUrl], byRpc.map(([message, id]) => structured(message, { tf_req_id: id }))]) {
    expect(callsOf(...records)).toEqual(["GET /a → 200", "GET /b → 404"]);
  }
});

test("a body that the provider prints for its next call does not go to a read that is under way", () => {
  expect(callsOf(sent("GET /a"), printed(`Create request: ${body}`), received(200))).toEqual(["GET /a → 200"]);
});

test("a summary beside a dump is the same attempt", () => {
  const attempt = [
    printed("Request Start: GET /a"),
    sent("GET /a"),
    received(200, "{}"),
    printed("Request Complete: GET /a - Status: 200"),
  ];
  expect(callsOf(...attempt, ...attempt)).toEqual(["GET /a → 200 {}", "GET /a → 200 {}"]);
});

test("a remark between a request and its answer is not taken for a request", () => {
  const call = ["Request: GET /a", "Response: 200 OK"];
  expect(callsOf(printed(...call, "Route key is GET /pets", ...call))).toEqual(["GET /a → 200", "GET /a → 200"]);
});

test.each([
  `Error reading thing: GET ${url}: 404 Not Found`,
  `GET ${url} failed with status 500`,
  `Removing thing from state: GET ${url}: 404 {message: Not Found}`,
  "Creating route GET /pets",
  "Creating health check: &{Method:GET Path:/health Status:200}",
  'Creating check: {"method":"GET","url":"https://h.example","status":200}',
  `Check will expect status 200 from GET ${url}`,
  "HTTP 401 :: denied",
  `GET ${url} took 200 ms`,
])("%s is no exchange", (message) => {
  expect(callsOf(printed(message))).toEqual([]);
});
