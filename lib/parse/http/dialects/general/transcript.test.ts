import { expect, test } from "vitest";
import { callsOf, exchangesOf, structured } from "../../../../testing/http";

test("pairs Cloudflare's records by RPC", () => {
  const request = (id: string) =>
    structured(`\nPUT /${id} HTTP/1.1\n> accept: a/b\n>\n\n{"ttl":1}\n\n`, { tf_req_id: id });
  const response = structured('\n< HTTP/2.0 200 OK\n< content-type: a/b\n<\n\n{"ok":true}\n\n', { tf_req_id: "a" });
  expect(callsOf(request("a"), request("b"), response)).toEqual([
    'PUT /a {"ttl":1} → 200 {"ok":true}',
    'PUT /b {"ttl":1} → none',
  ]);
});

test("reads both halves in one record, with marked bodies and a request line that has no version", () => {
  const log = structured(
    'POST /api/a?x=1\n> * Accept: a/b\n> {\n>   "a": 1\n> }\n< HTTP/2.0 200 OK\n< * Etag: 1\n< {\n<   "id": 7\n< }',
  );
  expect(callsOf(log)).toEqual(['POST /api/a?x=1 {"a":1} → 200 {"id":7}']);
  expect(exchangesOf(log)[0].response?.headers).toEqual([{ name: "etag", value: "1" }]);
  expect(callsOf(structured("GET /api/a\n< HTTP/2.0 404 Not Found\n< {}"))).toEqual(["GET /api/a → 404 {}"]);
});

test("such a call that failed stays unanswered", () => {
  expect(callsOf(structured('GET /api/a\n< Error: Get "https://h.example/api/a": EOF'))).toEqual(["GET /api/a → none"]);
});

test("the output of curl -v is a person's call", () => {
  const output =
    "* Connected\n> GET /a HTTP/2\n> Host: h.example\n> user-agent: curl/8.4.0\n>\n* note\n< HTTP/2 200\n< etag: 1\n<\n<a>1</a>";
  const [exchange] = exchangesOf(output);
  expect(exchange).toMatchObject({ url: "https://h.example/a", status: 200, pasted: { statusAssumed: false } });
  expect(exchange.response?.body.text).toBe("<a>1</a>");
});

test("escapes again what Databricks unescaped", () => {
  const record = structured('GET /api/2.0/Groups?filter=name eq "a b"\n< HTTP/2.0 200 OK\n< {}');
  expect(callsOf(record)).toEqual(["GET /api/2.0/Groups?filter=name%20eq%20%22a%20b%22 → 200 {}"]);
});

test("reads a status that Databricks follows with its error", () => {
  const record = structured("DELETE /api/2.0/My files/a\n< HTTP/2.0 403 Forbidden (Error: denied: no [access])");
  expect(callsOf(record)).toEqual(["DELETE /api/2.0/My%20files/a → 403"]);
});
