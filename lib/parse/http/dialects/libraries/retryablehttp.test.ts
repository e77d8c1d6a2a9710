import { expect, test } from "vitest";
import { callsOf, printed, received, sent, structured } from "../../../../testing/http";

const URL = "https://api.acme.example/v1/a";

test("its one-liners alone are no exchanges", () => {
  const log = [
    printed(
      `GET ${URL}`,
      `GET ${URL} (status: 503): retrying in 2s (3 left)`,
      `GET ${URL} request failed: Get "${URL}": EOF`,
    ),
    printed(`GET ${URL} giving up after 5 attempt(s)`, "Error reading thing: unexpected status code 503"),
    structured("performing request", { method: "GET", url: URL }),
    structured("retrying request", { request: `GET ${URL} (status: 503)`, timeout: "2s", remaining: 3 }),
    structured("request failed", { error: "EOF", method: "GET", url: URL }),
  ];
  expect(callsOf(...log)).toEqual([]);
});

test("beside dumps they add nothing", () => {
  const retry = printed(`GET ${URL} (status: 503): retrying in 2s (3 left)`);
  expect(
    callsOf(printed(`GET ${URL}`), sent("GET /v1/a"), received(503), retry, sent("GET /v1/a"), received(200)),
  ).toEqual(["GET /v1/a → 503", "GET /v1/a → 200"]);
});

test("such a line is a request when the provider logs the answer", () => {
  expect(callsOf(printed(`PUT ${URL}`, 'Body: {"a":1}', "Response status: 204"))).toEqual(['PUT /v1/a {"a":1} → 204']);
});
