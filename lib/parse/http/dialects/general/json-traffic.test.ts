import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed } from "../../../../testing/http";

const traffic = (status: number, body: unknown) =>
  JSON.stringify({
    request: { headers: { Accept: "a/b" }, method: "PUT", url: "https://h.example/a", body },
    response: { statusCode: status, headers: {}, body },
  });

test("reads both halves, with a body as a string or as an object", () => {
  expect(callsOf(printed(`Live traffic: ${traffic(200, '{"a":1}')}`, traffic(201, { b: 2 })))).toEqual([
    'PUT /a {"a":1} → 200 {"a":1}',
    'PUT /a {"b":2} → 201 {"b":2}',
  ]);
});

test("status 0 is no answer, and a masked body is said to be", () => {
  const [exchange] = exchangesOf(printed(`Live traffic: ${traffic(0, "REDACTED")}`));
  expect([exchange.status, exchange.request.body.state]).toEqual([null, "masked"]);
});

test("a body that describes a call is none", () => {
  expect(callsOf(printed(`Monitor payload: ${traffic(200, "")}`))).toEqual([]);
});
