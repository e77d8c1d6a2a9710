import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed, received, responseDump, sent } from "../../../../testing/http";

test("reads the URL, headers, bodies and lines of a framed pair", () => {
  const [exchange] = exchangesOf(sent("POST /v1/things?a=1", '{\n "name": "web"\n}'), received(201, '{"id":7}'));
  expect(exchange).toMatchObject({
    dialect: "sdk-transport",
    url: "https://api.acme.example/v1/things?a=1",
    status: 201,
  });
  expect(exchange.request.headers[0]).toEqual({ name: "host", value: "api.acme.example" });
  expect([exchange.request.place.lines, exchange.response?.place.lines]).toEqual([
    [1, 10],
    [11, 17],
  ]);
  expect(exchange.response?.body.tree?.children[0].text).toBe("7");
});

test("a dump inside a body is part of that body", () => {
  const batch = "--b\nGET /inner HTTP/1.1\nHost: x\n\n--b--";
  expect(callsOf(sent("POST /batch", batch), received(200))).toEqual([
    "POST /batch --bGET/innerHTTP/1.1Host:x--b-- → 200",
  ]);
});

test("an error that repeats a response answers nothing", () => {
  const error = printed(`Stopping retries, got HTTP response code 404 with body: ${responseDump(404, "{}")}`);
  expect(callsOf(sent("GET /a"), sent("GET /b"), received(404, '{"name":"a"}'), error)).toEqual([
    'GET /a → 404 {"name":"a"}',
    "GET /b → none",
  ]);
});

test("keeps what there is of a log that ends inside a response", () => {
  const [exchange] = exchangesOf(
    sent("GET /a"),
    received(200, '{"id":7,\n"name":"x"}').split("\n").slice(0, -2).join("\n"),
  );
  expect(exchange.response?.body).toMatchObject({ text: '{"id":7,', state: "cut" });
});

test("pairs by an id before the heading", () => {
  const marked = (id, record) => record.replace("Acme API", `[${id}] Acme API`);
  const log = [
    marked("a1", sent("GET /a")),
    marked("b2", sent("GET /b")),
    marked("b2", received(200)),
    marked("a1", received(403)),
  ];
  expect(callsOf(...log)).toEqual(["GET /a → 403", "GET /b → 200"]);
});

test.each([
  "c3d-17; path=/; Secure\nVary: Accept-Encoding",
  "c3d-17; path=/\nmax-age=60, private\nX-Trace-Id: 7",
  "c3d-17; path=/\nEtag: 5\nX-Trace-Id: 7\nlate tail",
])("the torn headers %j do not become the body", (torn) => {
  const dump = `---[ RESPONSE ]-----\nHTTP/1.1 200 OK\nContent-Type: application/json\n${torn}\n\n{"id":7}\n${"-".repeat(53)}`;
  const [{ response }] = exchangesOf(sent("GET /a"), printed(dump));
  expect(response?.body).toMatchObject({ text: '{"id":7}', state: "whole" });
});
