import { expect, test } from "vitest";
import { callsOf, exchangesOf, printed } from "../../../../testing/http";

test.each([
  [
    "%v",
    "&{GET https://h.example/a HTTP/1.1 1 1 map[Accept:[a/b]] <nil>}",
    "&{200 OK 200 HTTP/2.0 2 0 map[Etag:[1]] 0xc0} Err: <nil>",
  ],
  [
    "%+v",
    "&{Method:GET URL:https://h.example/a Proto:HTTP/1.1 ProtoMajor:1 Header:map[Accept:[a/b]] Body:<nil>}",
    "&{Status:200 OK StatusCode:200 Proto:HTTP/2.0 ProtoMajor:2 Header:map[Etag:[1]] Body:0xc0}",
  ],
])("reads a request and a response printed with %s", (_, request, response) => {
  const [exchange] = exchangesOf(printed(`Req: ${request}`, `Resp: ${response}`));
  expect(exchange).toMatchObject({
    url: "https://h.example/a",
    status: 200,
    response: { headers: [{ name: "etag", value: "1" }] },
  });
});

test("a struct answers a request that was told in words", () => {
  const log = printed(
    "Sending request to GET https://h.example/a",
    'Response: &http.Response{Status:"404 Not Found", StatusCode:404, Proto:"HTTP/1.1"}',
  );
  expect(callsOf(log)).toEqual(["GET /a → 404"]);
});
